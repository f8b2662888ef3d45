/* Hashes of what nodes and procedures compute, by which work is reused after an edit. Comments,
 * layout, the names and order of rows, and rows that no output needs do not count. */
#ifndef CORBEL_CHECK_FINGERPRINT_H
#define CORBEL_CHECK_FINGERPRINT_H

#include "src/check/program.h"

/* Gives each procedure its `code` and each operator its `maker`.
 *
 * If anything is left for later, each node gets its `hash` too. Nodes have the same one if they
 * compute the same from the inputs and items that they read, in this program or another. Those that
 * read files or leave notes never match another program's. */
void fingerprint_program(struct program *program);

#endif
