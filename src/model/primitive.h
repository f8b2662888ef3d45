/* Primitives: a shape and its placement. They become triangles only on demand. */
#ifndef CORBEL_MODEL_PRIMITIVE_H
#define CORBEL_MODEL_PRIMITIVE_H

#include "src/model/decal.h"
#include "src/model/frame.h"
#include "src/model/look.h"

enum shape { SHAPE_BOX, SHAPE_CYLINDER, SHAPE_LINE, SHAPE_PATCH };

enum { BOX_TRIANGLES = 12, CYLINDER_MAX_SIDES = 1000000, LEAST_ROUND_SIDES = 12 };

/* Geometry stays within this many metres of the origin, which keeps its floats finite. */
#define GEOMETRY_MAX_REACH 1e30

static inline bool is_within_reach(struct vec3 point)
{
    return fabs(point.x) < GEOMETRY_MAX_REACH && fabs(point.y) < GEOMETRY_MAX_REACH &&
           fabs(point.z) < GEOMETRY_MAX_REACH;
}

enum { PATCH_MAX_TRIANGLES = 64, PATCH_MAX_POINTS = 3 * PATCH_MAX_TRIANGLES };

/* A mesh's triangles are stored by where they are, not in the order of their making. For the nth:
 * how much later the one that is stored nth was made, and the one that was made nth is stored. */
struct triangle_shift {
    int32_t to_made;
    int32_t to_stored;
};

/* Some neighbouring triangles of a mesh. All its patches have one origin, so that a point which
 * they share has the same bits in each. */
struct patch {
    uint8_t point_count;
    uint8_t triangle_count;
    bool two_sided;
    bool starts_mesh;
    bool starts_stretch;       /* of patches with one look and one maker, and normals or none */
    bool is_resolved;          /* a boolean made it, so no part of its mesh is inside out */
    const float *points;       /* every x, then every y, then every z */
    const float (*normals)[3]; /* by point; NULL if each triangle is flat */
    const uint32_t *colours;   /* by triangle, and opaque; or NULL */
    const uint8_t (*triangles)[3];
    const struct triangle_shift *shifts; /* by triangle; or NULL */
    /* By triangle, and all with the same image or none. All of a stretch has them, or none of it.
     */
    const struct decal *decals;
};

struct primitive {
    /* The only doubles: the rest is relative to it, so distance costs no precision. */
    struct vec3 origin;
    union {
        /* The frame's axes times its sizes. A line uses only the first. */
        float edges[3][3];
        struct __attribute__((packed, aligned(4))) {
            float low[3]; /* a patch's box */
            float high[3];
            const struct patch *patch;
            uint32_t from_afar; /* see mesh/box_patch.h */
        };
    };
    unsigned shape : 2;  /* an enum shape */
    unsigned maker : 30; /* the operator in the graph that made it, or 0 */
    struct look look;
    /* A bit for each edge of length zero. It is stored as a hair's length to keep its direction. */
    unsigned flat : 3;
    unsigned sides : 20; /* of a cylinder */
};

_Static_assert(sizeof(struct primitive) == 72, "large models are mostly primitives");

enum { MOST_MAKER = 0x3fffffff };

static inline void primitive_set_maker(struct primitive *primitive, uint32_t maker)
{
    primitive->maker = maker & MOST_MAKER;
}

/* These set all of it: it has no look of its own, and no maker. */
void primitive_fill_frame(struct primitive *primitive, enum shape shape, const struct frame *frame);
void primitive_join_points(struct primitive *primitive, struct vec3 from, struct vec3 to);

/* An edge as it was given, so zero if it is flat. */
struct vec3 primitive_edge(const struct primitive *primitive, int axis);

static inline uint32_t primitive_triangle_count(const struct primitive *primitive)
{
    if (primitive->shape == SHAPE_BOX)
        return BOX_TRIANGLES;
    if (primitive->shape == SHAPE_PATCH)
        return primitive->patch->triangle_count;
    return primitive->shape == SHAPE_CYLINDER ? 4U * primitive->sides - 4 : 0;
}

/* A line of no length, which is how a point of a cloud is kept. */
static inline bool primitive_is_dot(const struct primitive *primitive)
{
    const float *edge = primitive->edges[0];
    return primitive->shape == SHAPE_LINE && edge[0] == 0 && edge[1] == 0 && edge[2] == 0;
}

static inline bool primitive_starts_solid(const struct primitive *primitive)
{
    return primitive->shape != SHAPE_PATCH || primitive->patch->starts_mesh;
}

/* Those that show in a look, or NULL. */
static inline const struct decal *patch_decals(const struct patch *patch, struct look look)
{
    return look_coat(look) == COAT_TRIANGLES ? patch->decals : NULL;
}

/* The image that shows on it, or NULL. */
static inline const struct bitmap *primitive_bitmap(const struct primitive *primitive)
{
    if (primitive->shape != SHAPE_PATCH || !patch_decals(primitive->patch, primitive->look))
        return NULL;
    return primitive->patch->decals->bitmap;
}

static inline struct vec3 patch_point(const struct patch *patch, size_t index)
{
    const float *x = patch->points + index;
    return vec3(x[0], x[patch->point_count], x[2 * (size_t)patch->point_count]);
}

/* Maps the edges of anything but a patch. Its origin moves only to keep it right-handed. */
void primitive_turn(struct primitive *primitive, const struct linear *map);

/* Of anything but a patch. */
struct bounds primitive_bounds(const struct primitive *primitive);

/* A corner of the regular polygon in the unit circle; corner 0 is on +X. z is 0. */
struct vec3 ring_point(uint32_t sides, uint32_t corner);

struct bounds cylinder_bounds(const struct frame *frame, uint32_t sides);

#endif
