/* Walking down a model, carrying the placement and look of the parts above. */
#ifndef CORBEL_MODEL_VISIT_H
#define CORBEL_MODEL_VISIT_H

#include "src/base/array.h"
#include "src/model/part.h"

/* One appearance of a part in a model. */
struct placed_part {
    const struct part *part; /* a run, a pair, or a detail that is still suspended */
    uint64_t first;          /* how many primitives come before it in the model */
    uint32_t maker;          /* if not 0, it stands in for the primitives' */
    struct look look;        /* of all the parts above */
    bool is_turned;          /* otherwise the map only moves */
    struct affine map;
};

/* One appearance of a primitive, with its final origin, look and maker. */
struct placed_primitive {
    struct primitive primitive;
    struct linear linear; /* of a patch's points; other shapes have it in their edges */
};

typedef ARRAY(struct placed_part) placed_parts;

/* Places a whole model, which must have primitives. */
struct placed_part place_model(const struct part *root);

/* The part under a map, or with NULL as it stands. Its own wrappers are still on. */
struct placed_part place_wrapped(const struct part *part, const struct affine *map);

/* Takes off one part that has a single child. False if it is no such part. */
bool placed_unwrap_one(struct placed_part *placed);
void placed_unwrap(struct placed_part *placed);

/* If it is turned, these are looser than its geometry. */
static inline struct bounds placed_bounds(const struct placed_part *placed)
{
    return placed->is_turned ? bounds_mapped(&placed->part->bounds, &placed->map)
                             : bounds_moved(&placed->part->bounds, placed->map.move);
}

void place_primitive(const struct placed_part *run, uint64_t index,
                     struct placed_primitive *placed);

struct bounds placed_primitive_bounds(const struct placed_primitive *placed);

/* Quicker, but for a turned patch they are looser than its geometry. */
struct bounds placed_primitive_loose_bounds(const struct placed_primitive *placed);

/* Places those halves of a pair that have primitives, and returns their number. */
int place_halves(const struct placed_part *pair, struct placed_part halves[2]);

/* The final look of one of a run's primitives. */
ALWAYS_INLINE struct look placed_look(const struct placed_part *run,
                                      const struct primitive *primitive)
{
    return look_within(primitive->look, run->look);
}

bool placed_has_opaque(const struct placed_part *placed);
bool placed_has_translucent(const struct placed_part *placed);

/* The primitive at a place in the model, which has that many. */
struct placed_primitive primitive_at(const struct part *root, uint64_t order);

/* Yields the runs, and any suspended details, in order: push a placed part on `pending`, then call
 * this until it is false. `pending` grows on the heap; entries below `floor` are left alone. */
bool next_run(placed_parts *pending, size_t floor, struct placed_part *run);

#endif
