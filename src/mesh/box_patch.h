/* A box that has been given a texture is a patch, but it can still be drawn as a box. Its triangles
 * are those of facets_of, in their order, and its points are numbered as those first use them. */
#ifndef CORBEL_MESH_BOX_PATCH_H
#define CORBEL_MESH_BOX_PATCH_H

#include "src/model/primitive.h"

#include <string.h>

/* As such a patch's `sides`. Any other has 0. An upright one's edges are those of its bounds. */
enum { BOX_PATCH_TURNED = 1, BOX_PATCH_UPRIGHT = 2 };

static inline bool patch_is_box(const struct primitive *primitive)
{
    return primitive->sides != 0;
}

/* The square's exponent, as a float stores it. */
static inline uint32_t size_class(double size)
{
    const float square = (float)MIN(size * size, 1e38);
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    return bits >> 23;
}

/* Its `from_afar`, which spares a picture from reading the patch of a distant box: the image's mean
 * colour, with the class of a repeat's size in place of the opacity. */
static inline uint32_t box_patch_from_afar(uint32_t mean, double repeat)
{
    return (mean & 0xffffff) | size_class(repeat) << 24;
}

/* Whether its image repeats within a length. */
static inline bool box_patch_repeats_within(const struct primitive *primitive, double length)
{
    return primitive->from_afar >> 24 < size_class(length);
}

static inline uint32_t box_patch_mean(const struct primitive *primitive)
{
    return primitive->from_afar | rgba_pack(0, 0, 0, RGBA_OPAQUE);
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
