/* Hashes of what nodes and procedures compute, by which work is reused after an edit. */
#ifndef CORBEL_GRAPH_FINGERPRINT_H
#define CORBEL_GRAPH_FINGERPRINT_H

#include "src/graph/program.h"

/* Nodes get the same hash if they compute the same from the inputs and items that they read, in
 * this program or another. Those that read files never match another program's. */
void fingerprint_program(struct program *program);

#endif
