/* What the operators that make models share. */
#ifndef CORBEL_OPS_MODELLING_H
#define CORBEL_OPS_MODELLING_H

#include "src/mesh/mesh.h"
#include "src/ops/spatial.h"
#include "src/solid/boolean.h"

/* More than this many of anything along one side is surely a mistake. */
enum { MOST_DIVISIONS = 1000000 };

static inline bool fail_for_reach(struct op_call *call)
{
    return op_fail(call, "geometry must stay within %g m of the origin", GEOMETRY_MAX_REACH);
}

static inline bool check_reach(struct op_call *call, const struct bounds *bounds)
{
    const struct vec3 spread = vec3_add(vec3_abs(bounds->low), vec3_abs(bounds->high));
    return spread.x + spread.y + spread.z < GEOMETRY_MAX_REACH ||
           (is_within_reach(bounds->low) && is_within_reach(bounds->high)) ||
           bounds_is_empty(bounds) || fail_for_reach(call);
}

static inline uint32_t maker_of(const struct op_call *call)
{
    return call->stamp ? call->stamp : call->use->maker;
}

static inline struct model *give_model(struct op_call *call, const struct model *model)
{
    struct model *result = op_result(call);
    copy_words(result, model, sizeof *model);
    return result;
}

/* A Model's part, or NULL, with its details built as for an export, whatever the camera. */
bool pin_built_part(struct op_call *call, uint32_t index, const struct part **part);

/* As give_model, for new geometry, which counts as the call's own. */
bool give_new_model(struct op_call *call, const struct model *model);

/* A part that others may share, placed as a new model. It may be NULL. */
bool give_placed_part(struct op_call *call, struct part *part, const struct affine *map);

/* A welded mesh in the call's scratch memory, which this frees. */
bool give_mesh(struct op_call *call, struct mesh *mesh, double crease);

/* The same, in a look. */
bool give_mesh_in_look(struct op_call *call, struct mesh *mesh, double crease, struct look look);

/* The Model on the first pin, made again. */
bool give_remade(struct op_call *call, const struct recipe *recipe);

static inline const struct bitmap *pin_image(const struct op_call *call, uint32_t index)
{
    return value_bitmap(pin(call, index));
}

/* Returns false. */
bool fail_for_solid(struct op_call *call, const struct solid_fault *fault);

bool make_line(struct op_call *call, struct vec3 from, struct vec3 to, struct model *model);

/* Takes one frame onto another. Unless it stretches, it only turns and moves, and the middles of
 * their bottoms meet. */
struct affine map_between(const struct frame *from, const struct frame *to, bool stretch);

/* The largest frame of a size's proportions inside another, with the anchor in common. */
struct frame frame_fitted(struct vec3 size, const struct frame *into, struct vec3 anchor);

#endif
