/* Primitives: a shape and its placement. They become triangles only on demand. */
#ifndef CORBEL_GEOM_PRIMITIVE_H
#define CORBEL_GEOM_PRIMITIVE_H

#include "src/geom/frame.h"

enum shape { SHAPE_BOX, SHAPE_CYLINDER, SHAPE_LINE };

enum { CYLINDER_MAX_SIDES = 1000000 };

/* Geometry stays within this many metres of the origin, which keeps its floats finite. */
#define GEOMETRY_MAX_REACH 1e30

struct primitive {
    /* The only doubles: the rest is relative to it, so distance costs no precision. */
    struct vec3 origin;
    /* The frame's axes times its sizes. A line uses only the first. */
    float edges[3][3];
    uint32_t rgba;
    uint32_t maker; /* the operator in the graph that made it */
    unsigned shape : 2;
    unsigned painted : 1;
    /* A bit for each edge of length zero. It is stored as a hair's length to keep its direction. */
    unsigned flat : 3;
    unsigned sides : 26;
};

void primitive_fill_frame(struct primitive *primitive, enum shape shape, const struct frame *frame);
void primitive_join_points(struct primitive *primitive, struct vec3 from, struct vec3 to);

/* An edge as it was given, so zero if it is flat. */
struct vec3 primitive_edge(const struct primitive *primitive, int axis);

static inline uint32_t primitive_triangle_count(const struct primitive *primitive)
{
    if (primitive->shape == SHAPE_BOX)
        return 12;
    return primitive->shape == SHAPE_CYLINDER ? 4U * primitive->sides - 4 : 0;
}

/* One of the primitive's triangles, wound outward, relative to its origin. */
void primitive_triangle(const struct primitive *primitive, uint32_t index, struct vec3 corners[3]);

/* A corner of the regular polygon in the unit circle; corner 0 is on +X. z is 0. */
struct vec3 ring_point(uint32_t sides, uint32_t corner);

struct bounds cylinder_bounds(const struct frame *frame, uint32_t sides);

#endif
