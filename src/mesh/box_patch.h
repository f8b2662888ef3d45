/* A box that has been given a texture is a patch, but it can still be drawn as a box. Its triangles
 * are those of facets_of, in their order, and its points are numbered as those first use them. */
#ifndef CORBEL_MESH_BOX_PATCH_H
#define CORBEL_MESH_BOX_PATCH_H

#include "src/model/primitive.h"

/* As such a patch's `sides`. Any other has 0. */
enum { BOX_PATCH_SIDES = 4 };

static inline bool patch_is_box(const struct primitive *primitive)
{
    return primitive->sides == BOX_PATCH_SIDES;
}

/* From its point 0. */
static inline struct vec3 box_patch_edge(const struct patch *patch, int axis)
{
    static const uint8_t ends[3] = {4, 3, 1};
    return vec3_subtract(patch_point(patch, ends[axis]), patch_point(patch, 0));
}

/* One of the two that make a face. */
static inline int box_patch_triangle(int axis, bool is_high)
{
    return 4 * axis + 2 * is_high;
}

#endif
