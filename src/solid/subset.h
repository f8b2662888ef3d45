/* Some of a model's primitives, as a model that shares all it can with the whole. */
#ifndef CORBEL_SOLID_SUBSET_H
#define CORBEL_SOLID_SUBSET_H

#include "src/model/model.h"

/* `kept_before[i]` is how many of the first i primitives are kept, plus any one number. The model
 * has no details left to choose. NULL if none is kept. */
struct part *part_subset(struct geometry *geometry, struct arena *scratch, const struct part *whole,
                         const uint32_t *kept_before);

#endif
