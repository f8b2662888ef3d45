/* Linear maps of space, and those that also move it. */
#ifndef CORBEL_MATHS_AFFINE_H
#define CORBEL_MATHS_AFFINE_H

#include "src/maths/vec3.h"

struct linear {
    struct vec3 columns[3];
};

struct affine {
    struct linear linear;
    struct vec3 move;
};

static inline struct linear linear_scaling(struct vec3 by)
{
    return (struct linear){{vec3(by.x, 0, 0), vec3(0, by.y, 0), vec3(0, 0, by.z)}};
}

static inline struct linear linear_identity(void)
{
    return linear_scaling(vec3(1, 1, 1));
}

static inline struct vec3 linear_apply(const struct linear *map, struct vec3 v)
{
    return vec3_step(vec3_step(vec3_scale(map->columns[0], v.x), map->columns[1], v.y),
                     map->columns[2], v.z);
}

/* Applies `inner` first. */
static inline struct linear linear_multiply(const struct linear *outer, const struct linear *inner)
{
    return (struct linear){{linear_apply(outer, inner->columns[0]),
                            linear_apply(outer, inner->columns[1]),
                            linear_apply(outer, inner->columns[2])}};
}

/* Negative if the map mirrors. */
static inline double linear_determinant(const struct linear *map)
{
    return vec3_dot(map->columns[0], vec3_cross(map->columns[1], map->columns[2]));
}

/* Takes the cross product of two vectors to that of their images. */
static inline struct linear linear_cofactors(const struct linear *map)
{
    const struct vec3 *c = map->columns;
    return (struct linear){
        {vec3_cross(c[1], c[2]), vec3_cross(c[2], c[0]), vec3_cross(c[0], c[1])}};
}

static inline struct affine affine_moving(struct vec3 by)
{
    return (struct affine){linear_identity(), by};
}

/* The linear map with its centre at a point. */
static inline struct affine affine_about(struct linear map, struct vec3 centre)
{
    return (struct affine){map, vec3_subtract(centre, linear_apply(&map, centre))};
}

static inline struct vec3 affine_apply(const struct affine *map, struct vec3 point)
{
    return vec3_add(linear_apply(&map->linear, point), map->move);
}

static inline struct affine affine_multiply(const struct affine *outer, const struct affine *inner)
{
    return (struct affine){linear_multiply(&outer->linear, &inner->linear),
                           affine_apply(outer, inner->move)};
}

struct linear linear_transposed(const struct linear *map);

/* Scales each column. */
struct linear linear_scaled(const struct linear *map, struct vec3 by);

/* The lengths of the columns. */
struct vec3 linear_sizes(const struct linear *map);

/* Right-handed, about an axis of length 1. */
struct linear linear_rotation(struct vec3 axis, double degrees);

/* The least rotation that takes one direction to another; both have length 1. */
struct linear linear_arc(struct vec3 from, struct vec3 to);

/* These are not finite if the map flattens space. */
struct linear linear_inverse(const struct linear *map);
struct affine affine_inverse(const struct affine *map);

bool affine_is_finite(const struct affine *map);

/* Some direction of length 1 at right angles to one of length 1: a level one, or X. */
struct vec3 vec3_level_across(struct vec3 direction);

#endif
