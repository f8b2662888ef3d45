/* Values by their content: telling equal ones, and copying one to keep.
 *
 * This is stricter than `==`: numbers count by their bits, and models by their makers too. */
#ifndef CORBEL_OPS_LIKENESS_H
#define CORBEL_OPS_LIKENESS_H

#include "src/base/digest.h"
#include "src/ops/value.h"

/* Equal for values that are the same. It reads a sample of a long list. */
uint64_t value_digest(uint64_t digest, struct type type, const void *value);

/* `effort` is as for models_are_same. Parts of scenes are never the same. */
bool values_are_same(struct type type, const void *a, const void *b, int64_t *effort);

/* Takes the bytes that a copy would need from `*room`. False if they are more, or if it holds
 * something that lasts only as long as its run: a part of a scene, or a detail still to be built.
 */
bool value_can_be_kept(struct type type, const void *value, int64_t *room);

/* Makes it point to copies of its lists and runs of primitives. Parts never change, and stay
 * shared. */
void value_detach(struct arena *arena, struct type type, void *value);

#endif
