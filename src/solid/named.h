/* Booleans that keep the names in their first operand. */
#ifndef CORBEL_SOLID_NAMED_H
#define CORBEL_SOLID_NAMED_H

#include "src/solid/boolean.h"

/* As solid_combine, but a difference or an intersection works on each named part of `a` by itself,
 * and a difference leaves those that `b` does not reach as they are. A union keeps the names that
 * are around all of `a`. */
bool solid_combine_by_name(const struct geometry_pool *pool, const struct part *a,
                           const struct part *b, enum boolean_rule rule, struct model *result,
                           struct solid_fault *fault);

#endif
