#include "src/maths/affine.h"

#include "src/maths/maths.h"

struct linear linear_transposed(const struct linear *map)
{
    struct linear flipped;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            flipped.columns[column].at[row] = map->columns[row].at[column];
    return flipped;
}

struct linear linear_scaled(const struct linear *map, struct vec3 by)
{
    return (struct linear){{vec3_scale(map->columns[0], by.x), vec3_scale(map->columns[1], by.y),
                            vec3_scale(map->columns[2], by.z)}};
}

struct vec3 linear_sizes(const struct linear *map)
{
    return vec3(vec3_length(map->columns[0]), vec3_length(map->columns[1]),
                vec3_length(map->columns[2]));
}

static struct linear rotation_by(struct vec3 axis, struct sine_cosine angle)
{
    struct linear map = linear_identity();
    for (int i = 0; i < 3; i++) {
        const struct vec3 along = vec3_scale(axis, axis.at[i]);
        const struct vec3 across = vec3_subtract(map.columns[i], along);
        map.columns[i] = vec3_step(vec3_step(along, across, angle.cosine),
                                   vec3_cross(axis, map.columns[i]), angle.sine);
    }
    return map;
}

struct linear linear_rotation(struct vec3 axis, double degrees)
{
    return rotation_by(axis, maths_sine_cosine(degrees));
}

struct linear linear_arc(struct vec3 from, struct vec3 to)
{
    const struct vec3 normal = vec3_cross(from, to);
    const struct sine_cosine angle = {vec3_length(normal), vec3_dot(from, to)};
    return rotation_by(angle.sine > 1e-12 ? vec3_unit(normal) : vec3_level_across(from), angle);
}

struct linear linear_inverse(const struct linear *map)
{
    const double determinant = linear_determinant(map);
    struct linear cofactors = linear_cofactors(map);
    for (int i = 0; i < 3; i++)
        cofactors.columns[i] = vec3_divide(cofactors.columns[i], determinant);
    return linear_transposed(&cofactors);
}

struct affine affine_inverse(const struct affine *map)
{
    const struct linear inverse = linear_inverse(&map->linear);
    return (struct affine){inverse, vec3_scale(linear_apply(&inverse, map->move), -1)};
}

bool affine_is_finite(const struct affine *map)
{
    const struct vec3 *c = map->linear.columns;
    return vec3_is_finite(c[0]) && vec3_is_finite(c[1]) && vec3_is_finite(c[2]) &&
           vec3_is_finite(map->move);
}

struct vec3 vec3_level_across(struct vec3 direction)
{
    /* What leans by less than this is vertical: its lean is only rounding. */
    const double least_lean = 1e-12;
    const struct vec3 level = vec3_cross(vec3(0, 0, 1), direction);
    return vec3_length(level) > least_lean ? vec3_unit(level) : vec3(1, 0, 0);
}
