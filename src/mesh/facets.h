/* Any solid primitive as triangles, a few at a time. */
#ifndef CORBEL_MESH_FACETS_H
#define CORBEL_MESH_FACETS_H

#include "src/model/visit.h"

struct facets {
    uint32_t point_count;
    uint32_t triangle_count;
    bool has_normals; /* otherwise each triangle is flat */
    bool two_sided;
    bool is_mirrored;
    const struct decal *decals; /* those that show, by triangle and not mirrored; or NULL */
    const uint32_t *colours;    /* by triangle, or NULL */
    struct vec3 points[PATCH_MAX_POINTS]; /* from the primitive's origin */
    struct vec3 normals[PATCH_MAX_POINTS];
    uint8_t triangles[PATCH_MAX_TRIANGLES][3]; /* wound outward */
    /* By point, once facets with decals are separate. */
    float coordinates[PATCH_MAX_POINTS][2];
    uint32_t tints[PATCH_MAX_POINTS];
};

/* Two for each face, from -X and +X to +Z. A corner has a bit for each edge that leads to it. */
static const uint8_t box_triangles[BOX_TRIANGLES][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                                        {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                                        {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};

/* How many sets of facets a primitive has; none for a line. */
uint32_t facets_count(const struct primitive *primitive);

/* How many of a primitive's triangles come before a set, and the set that one is in. A cylinder's
 * first side has no triangles of the ends. */
static inline uint32_t facets_before(uint32_t set)
{
    return set > 0 ? set * PATCH_MAX_TRIANGLES - 2 : 0;
}

static inline uint32_t facets_set_of(const struct primitive *primitive, uint32_t triangle)
{
    return primitive->shape == SHAPE_CYLINDER ? (triangle + 2) / PATCH_MAX_TRIANGLES : 0;
}

void facets_of(const struct placed_primitive *placed, uint32_t index, struct facets *facets);

/* Of length 1, even for a triangle without area. */
struct vec3 facets_normal(const struct facets *facets, uint32_t triangle);

/* What a triangle shows, even if it is plain. Its corners are in the order that its patch has. */
struct decal placed_decal(const struct placed_primitive *placed, uint32_t triangle);

/* Gives every point one normal, one colour and one place in an image. */
void facets_separate(struct facets *facets);

#endif
