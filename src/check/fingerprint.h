/* Hashes of what nodes and procedures compute, by which work is reused after an edit. */
#ifndef CORBEL_CHECK_FINGERPRINT_H
#define CORBEL_CHECK_FINGERPRINT_H

#include "src/check/program.h"

/* Nodes get the same hash if they compute the same from the inputs and items that they read, in
 * this program or another. Those that read files never match another program's. */
void fingerprint_program(struct program *program);

#endif
