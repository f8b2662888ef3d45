/* Whether two models are so alike that nothing made from them could differ, makers included. */
#ifndef CORBEL_MODEL_COMPARE_H
#define CORBEL_MODEL_COMPARE_H

#include "src/model/model.h"

/* Equal for models that are the same. It reads little of them. */
uint64_t model_digest(uint64_t digest, const struct model *model);

/* It takes about one from `*effort` for each primitive and few triangles that the two do not share,
 * and says no once that has run out. Models with details still to be built are never the same. */
bool models_are_same(const struct model *a, const struct model *b, int64_t *effort);

#endif
