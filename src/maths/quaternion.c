#include "src/maths/quaternion.h"

#include "src/maths/angles.h"

struct linear quaternion_rotation(struct quaternion q)
{
    const double square = q.w * q.w + vec3_dot(q.v, q.v);
    struct linear map = linear_identity();
    for (int i = 0; square > 0 && i < 3; i++) {
        const struct vec3 across = vec3_cross(q.v, map.columns[i]);
        map.columns[i] =
            vec3_step(map.columns[i], vec3_step(vec3_cross(q.v, across), across, q.w), 2 / square);
    }
    return map;
}

/* It starts from the largest of the four, which the diagonal tells, and so divides by no small one.
 */
struct quaternion quaternion_of(const struct linear *rotation)
{
    const struct vec3 *c = rotation->columns;
    const double trace = c[0].x + c[1].y + c[2].z;
    const int i = c[0].x >= c[1].y && c[0].x >= c[2].z ? 0 : c[1].y >= c[2].z ? 1 : 2;
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    struct quaternion q = {1 + trace, vec3(c[1].z - c[2].y, c[2].x - c[0].z, c[0].y - c[1].x)};
    if (c[i].at[i] > trace) {
        q.w = q.v.at[i];
        q.v.at[i] = 1 + 2 * c[i].at[i] - trace;
        q.v.at[j] = c[i].at[j] + c[j].at[i];
        q.v.at[k] = c[i].at[k] + c[k].at[i];
    }
    const double length = sqrt(q.w * q.w + vec3_dot(q.v, q.v));
    return (struct quaternion){q.w / length, vec3_divide(q.v, length)};
}

struct quaternion linear_decompose(const struct linear *map, struct vec3 *scale)
{
    *scale = linear_sizes(map);
    scale->x *= linear_determinant(map) < 0 ? -1 : 1;
    const struct linear rotation = {{vec3_scale(vec3_unit(map->columns[0]), scale->x < 0 ? -1 : 1),
                                     vec3_unit(map->columns[1]), vec3_unit(map->columns[2])}};
    return quaternion_of(&rotation);
}

struct quaternion quaternion_between(struct quaternion from, struct quaternion to, double share)
{
    const double cosine = from.w * to.w + vec3_dot(from.v, to.v);
    const double sine = sqrt(fmax(1 - cosine * cosine, 0));
    const double degrees = quick_atan2(sine, fabs(cosine));
    const bool is_small = sine < 1e-6;
    const double a = is_small ? 1 - share : quick_sine_cosine((1 - share) * degrees).sine / sine;
    const double b =
        (cosine < 0 ? -1 : 1) * (is_small ? share : quick_sine_cosine(share * degrees).sine / sine);
    return (struct quaternion){a * from.w + b * to.w, vec3_step(vec3_scale(from.v, a), to.v, b)};
}

bool linear_shears(const struct linear *map)
{
    for (int i = 0; i < 3; i++)
        if (fabs(vec3_dot(vec3_unit(map->columns[i]), vec3_unit(map->columns[(i + 1) % 3]))) > 1e-6)
            return true;
    return false;
}
