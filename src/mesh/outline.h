/* Work on single outlines, in a plane that is seen from its normal. */
#ifndef CORBEL_MESH_OUTLINE_H
#define CORBEL_MESH_OUTLINE_H

#include "src/mesh/figure.h"

/* The figure's outlines, without the corners at which they run straight on. */
outline_loops figure_plain_outlines(const struct figure *figure);

/* The convex outline around some points, anticlockwise. It is empty if they lie on a line. */
struct outline_loop outline_around(struct arena *arena, const struct vec3 *points, size_t count,
                                   struct vec3 normal);

/* The normal of the plane that some points spread over most, on the side of `facing`. Sets how far
 * they are off that plane, as a share of their spread. */
struct vec3 plane_of_points(const struct vec3 *points, size_t count, struct vec3 facing,
                            double *unevenness);

/* The point so many places on, going round. */
static inline struct vec3 outline_point(const struct outline_loop *loop, size_t index)
{
    return loop->points[index % loop->count];
}

/* From that point to the next. */
static inline struct vec3 outline_edge(const struct outline_loop *loop, size_t index)
{
    return vec3_subtract(outline_point(loop, index + 1), outline_point(loop, index));
}

/* Positive if the second leads to the left of the first. */
static inline double cross_in_plane(struct vec3 a, struct vec3 b, struct vec3 normal)
{
    return vec3_dot(vec3_cross(a, b), normal);
}

#endif
