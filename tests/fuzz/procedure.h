/* Fuzzing a procedure file, from its text through to its picture. */
#ifndef CORBEL_TESTS_FUZZ_PROCEDURE_H
#define CORBEL_TESTS_FUZZ_PROCEDURE_H

#include "src/base/text.h"

void fuzz_procedure(const struct text *input);

#endif
