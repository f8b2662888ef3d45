/* What follows from a finished placement: which models are unshared, and what can run in parallel.
 */
#ifndef CORBEL_COMPILE_SURVEY_H
#define CORBEL_COMPILE_SURVEY_H

#include "src/compile/variant.h"

void survey_variant(struct variant *variant);

/* Whether every model that travels along `wire` goes nowhere else. */
bool wire_is_unshared(const struct variant *variant, struct node *wire);
bool operands_are_unshared(const struct variant *variant, const struct node *node);

#endif
