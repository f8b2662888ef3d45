/* Walking down a model, carrying the moves and paint of the parts above. */
#ifndef CORBEL_GEOM_VISIT_H
#define CORBEL_GEOM_VISIT_H

#include "src/base/array.h"
#include "src/geom/model.h"

/* The colour of what was never painted. */
#define UNPAINTED_RGBA 0xffbec3c6U

enum coat { COAT_NONE, COAT_PAINT, COAT_REPAINT };

/* One appearance of a part in a model. */
struct placed_part {
    const struct part *part; /* a run or a pair */
    struct vec3 move;
    uint64_t first; /* how many primitives come before it in the model */
    uint32_t rgba;  /* of the coat */
    enum coat coat;
};

typedef ARRAY(struct placed_part) placed_parts;

/* Places a whole model, which must have primitives. */
struct placed_part place_model(const struct part *root);

/* Places those halves of a pair that have primitives, and returns their number. */
int place_halves(const struct placed_part *pair, struct placed_part halves[2]);

static inline uint32_t placed_rgba(const struct placed_part *run, const struct primitive *primitive)
{
    return primitive->painted && run->coat != COAT_REPAINT ? primitive->rgba : run->rgba;
}

bool placed_has_opaque(const struct placed_part *placed);
bool placed_has_translucent(const struct placed_part *placed);

/* The primitive at a place in the model, which has that many. */
const struct primitive *primitive_at(const struct part *root, uint64_t order);

/* Yields the runs in order: push a placed part on `pending`, then call this until it is false.
 * `pending` grows on the heap; entries below `floor` are left alone. */
bool next_run(placed_parts *pending, size_t floor, struct placed_part *run);

#endif
