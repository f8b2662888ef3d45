/* Shortcuts through finished code. No instruction moves, so every index into it stays good. */
#ifndef CORBEL_COMPILE_SHORTEN_H
#define CORBEL_COMPILE_SHORTEN_H

#include "src/compile/tape.h"

void shorten_code(struct instruction *code, size_t length, const struct text *constants);

#endif
