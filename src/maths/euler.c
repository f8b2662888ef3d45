#include "src/maths/euler.h"

#include "src/maths/angles.h"

/* Blender's thresholds for turning an angle, which are 5.1, 3.2 and 1.6 radians. */
#define FAR_DEGREES (5.1 * 180 / MATHS_PI)
#define OVER_HALF_DEGREES (3.2 * 180 / MATHS_PI)
#define NEAR_DEGREES (1.6 * 180 / MATHS_PI)

const char *const euler_order_names[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", NULL};

static const struct axes {
    int i;
    int j;
    int k;
    double sign; /* negative unless they come in the cyclic order */
} orders[] = {{0, 1, 2, 1}, {0, 2, 1, -1}, {1, 0, 2, -1},
              {1, 2, 0, 1}, {2, 0, 1, 1},  {2, 1, 0, -1}};

struct linear euler_rotation(struct vec3 angles, enum euler_order order)
{
    const struct axes at = orders[order];
    const struct sine_cosine a = quick_sine_cosine(at.sign * angles.at[at.i]);
    const struct sine_cosine b = quick_sine_cosine(at.sign * angles.at[at.j]);
    const struct sine_cosine c = quick_sine_cosine(at.sign * angles.at[at.k]);
    struct linear map;
    map.columns[at.i].at[at.i] = b.cosine * c.cosine;
    map.columns[at.i].at[at.j] = b.cosine * c.sine;
    map.columns[at.i].at[at.k] = 0 - b.sine;
    map.columns[at.j].at[at.i] = a.sine * b.sine * c.cosine - a.cosine * c.sine;
    map.columns[at.j].at[at.j] = a.sine * b.sine * c.sine + a.cosine * c.cosine;
    map.columns[at.j].at[at.k] = a.sine * b.cosine;
    map.columns[at.k].at[at.i] = a.cosine * b.sine * c.cosine + a.sine * c.sine;
    map.columns[at.k].at[at.j] = a.cosine * b.sine * c.sine - a.sine * c.cosine;
    map.columns[at.k].at[at.k] = a.cosine * b.cosine;
    return map;
}

static void find_candidates(const struct linear *map, enum euler_order order, struct vec3 found[2])
{
    const struct axes at = orders[order];
    const double *first = map->columns[at.i].at;
    const double *second = map->columns[at.j].at;
    const double *third = map->columns[at.k].at;
    const double level = sqrt(first[at.i] * first[at.i] + first[at.j] * first[at.j]);
    /* In gimbal lock the first angle takes all of the turn. */
    const bool is_locked = level < 1e-9;
    found[0].at[at.i] = at.sign * (is_locked ? quick_atan2(-third[at.j], second[at.j])
                                             : quick_atan2(second[at.k], third[at.k]));
    found[0].at[at.j] = at.sign * quick_atan2(-first[at.k], level);
    found[0].at[at.k] = is_locked ? 0 : at.sign * quick_atan2(first[at.j], first[at.i]);
    for (int axis = 0; axis < 3; axis++)
        found[1].at[axis] = found[0].at[axis] - copysign(180, found[0].at[axis]);
    found[1].at[at.j] = -found[1].at[at.j];
}

static double sum_of_sizes(struct vec3 angles)
{
    return fabs(angles.x) + fabs(angles.y) + fabs(angles.z);
}

struct vec3 euler_angles(const struct linear *map, enum euler_order order)
{
    struct vec3 found[2];
    find_candidates(map, order, found);
    return found[sum_of_sizes(found[0]) > sum_of_sizes(found[1])];
}

static struct vec3 brought_near(struct vec3 angles, struct vec3 near)
{
    for (int i = 0; i < 3; i++)
        if (fabs(angles.at[i] - near.at[i]) > FAR_DEGREES)
            angles.at[i] -= copysign(360, angles.at[i] - near.at[i]);
    const struct vec3 off = vec3_abs(vec3_subtract(angles, near));
    for (int i = 0; i < 3; i++)
        if (off.at[i] > OVER_HALF_DEGREES && off.at[(i + 1) % 3] < NEAR_DEGREES &&
            off.at[(i + 2) % 3] < NEAR_DEGREES)
            angles.at[i] -= copysign(360, angles.at[i] - near.at[i]);
    return angles;
}

struct vec3 euler_angles_near(const struct linear *map, enum euler_order order, struct vec3 near)
{
    struct vec3 found[2];
    find_candidates(map, order, found);
    for (int i = 0; i < 2; i++)
        found[i] = brought_near(found[i], near);
    return found[sum_of_sizes(vec3_subtract(found[0], near)) >
                 sum_of_sizes(vec3_subtract(found[1], near))];
}
