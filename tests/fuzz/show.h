/* What a fuzzed model goes through. */
#ifndef CORBEL_TESTS_FUZZ_SHOW_H
#define CORBEL_TESTS_FUZZ_SHOW_H

#include "src/model/model.h"

/* Draws it and writes it as a mesh, if it is small enough for that to be quick. */
void fuzz_show(const struct part *model);

#endif
