#include "src/maths/constraint.h"

#include "src/maths/blend.h"

/* Unit vectors that differ by less than this are parallel. */
#define LEAST_SINE 1e-9

const char *const constraint_names[CONSTRAINT_KINDS] = {
    "copy_location",  "copy_rotation", "copy_scale",     "copy_transforms", "track_to",
    "damped_track",   "locked_track",  "limit_location", "limit_rotation",  "limit_scale",
    "limit_distance", "limit_floor",   "child_of"};

/* As vec3_unit, with one division. */
static struct vec3 unit(struct vec3 v)
{
    const double length = vec3_length(v);
    return length > 0 ? vec3_scale(v, 1 / length) : v;
}

static struct vec3 across(struct vec3 v, struct vec3 normal)
{
    return vec3_step(v, normal, -vec3_dot(v, normal));
}

/* Keeps the direction of Y, and moves X and Z by equal angles. The sizes keep the volume. */
static struct linear without_shear(const struct linear *map, struct vec3 *sizes)
{
    const struct vec3 y = unit(map->columns[1]);
    const struct vec3 whole_x = across(map->columns[0], y);
    const struct vec3 whole_z = across(map->columns[2], y);
    const struct vec3 x = unit(whole_x);
    const struct vec3 z = unit(whole_z);
    const struct vec3 middle = vec3_scale(unit(vec3_add(x, z)), M_SQRT1_2);
    const struct vec3 half = vec3_scale(unit(vec3_subtract(x, z)), M_SQRT1_2);
    if (sizes) {
        const double share = sqrt(vec3_length(vec3_cross(x, z)));
        *sizes = vec3(share * vec3_length(whole_x), vec3_length(map->columns[1]),
                      share * vec3_length(whole_z));
    }
    return (struct linear){{vec3_add(middle, half), y, vec3_subtract(middle, half)}};
}

static struct vec3 clamped(struct vec3 v, const struct vec3 limits[2])
{
    return vec3_min(vec3_max(v, limits[0]), limits[1]);
}

static void set_sizes(struct linear *map, struct vec3 sizes)
{
    for (int i = 0; i < 3; i++)
        map->columns[i] = vec3_scale(unit(map->columns[i]), sizes.at[i]);
}

static void copy_location(const struct constraint *constraint, struct vec3 target, struct vec3 *own)
{
    for (int i = 0; i < 3; i++)
        if (constraint->signs[i])
            own->at[i] = constraint->signs[i] * target.at[i] + (constraint->mode ? own->at[i] : 0);
}

static void copy_rotation(const struct constraint *constraint, const struct linear *target,
                          enum euler_order order, struct linear *map)
{
    const int8_t *signs = constraint->signs;
    struct linear rotation = without_shear(target, NULL);
    /* Unless some angle is changed, the angles would only give the same rotation back. */
    if (signs[0] != 1 || signs[1] != 1 || signs[2] != 1 || linear_determinant(&rotation) < 0.5) {
        const struct linear directions = {
            {unit(map->columns[0]), unit(map->columns[1]), unit(map->columns[2])}};
        const struct vec3 own = euler_angles(&directions, order);
        struct vec3 angles = euler_angles_near(&rotation, order, own);
        for (int i = 0; i < 3; i++)
            angles.at[i] =
                signs[i] || constraint->mode != MIX_REPLACE ? signs[i] * angles.at[i] : own.at[i];
        rotation = euler_rotation(angles, order);
    }
    if (constraint->mode == MIX_BEFORE) {
        *map = linear_multiply(&rotation, map);
        return;
    }
    const struct vec3 sizes = vec3_scale(linear_sizes(map), linear_determinant(map) < 0 ? -1 : 1);
    if (constraint->mode == MIX_AFTER) {
        set_sizes(map, vec3(copysign(1, sizes.x), copysign(1, sizes.y), copysign(1, sizes.z)));
        rotation = linear_multiply(map, &rotation);
    }
    *map = linear_scaled(&rotation, sizes);
}

static void copy_scale(const struct constraint *constraint, const struct linear *target,
                       struct linear *map)
{
    struct vec3 sizes = linear_sizes(map);
    for (int i = 0; i < 3; i++)
        if (constraint->signs[i])
            sizes.at[i] = vec3_length(target->columns[i]) * (constraint->mode ? sizes.at[i] : 1);
    set_sizes(map, sizes);
}

static struct vec3 aim_of(const struct constraint *constraint, const struct affine *target,
                          const struct affine *placement)
{
    return vec3_scale(unit(vec3_subtract(target->move, placement->move)),
                      constraint->signs[constraint->axis]);
}

/* Turns the map so that two of its axes have these directions, which are at right angles. */
static void set_axes(const struct constraint *constraint, struct vec3 aimed, struct vec3 kept,
                     struct linear *map)
{
    const int third = 3 - constraint->axis - constraint->kept_axis;
    struct linear frame;
    frame.columns[constraint->axis] = aimed;
    frame.columns[constraint->kept_axis] = kept;
    frame.columns[third] =
        vec3_cross(frame.columns[(third + 1) % 3], frame.columns[(third + 2) % 3]);
    *map = linear_scaled(&frame, linear_sizes(map));
}

static void track(const struct constraint *constraint, struct vec3 aim, struct linear *map)
{
    if (vec3_dot(aim, aim) == 0)
        return;
    if (constraint->kind == TRACK_TO) {
        const bool is_vertical = fabs(aim.x) + fabs(aim.y) < LEAST_SINE;
        set_axes(constraint, aim, unit(across(vec3(0, is_vertical, !is_vertical), aim)), map);
    } else if (constraint->kind == LOCKED_TRACK) {
        const struct vec3 locked = unit(map->columns[constraint->kept_axis]);
        if (vec3_length(vec3_cross(aim, locked)) > LEAST_SINE)
            set_axes(constraint, unit(across(aim, locked)), locked, map);
    } else if (vec3_length(map->columns[constraint->axis]) > 0) {
        const struct linear arc = linear_arc(unit(map->columns[constraint->axis]), aim);
        *map = linear_multiply(&arc, map);
    }
}

static void limit_rotation(const struct constraint *constraint, enum euler_order order,
                           struct linear *map)
{
    struct vec3 sizes;
    const struct linear square = without_shear(map, &sizes);
    const struct linear rotation =
        euler_rotation(clamped(euler_angles(&square, order), constraint->limits), order);
    *map = linear_scaled(&rotation, sizes);
}

static void limit_distance(const struct constraint *constraint, struct vec3 target,
                           struct vec3 *own)
{
    const struct vec3 away = vec3_subtract(*own, target);
    const bool is_beyond = vec3_length(away) > constraint->distance;
    if (constraint->mode == KEEP_ON_SURFACE || is_beyond == (constraint->mode == KEEP_INSIDE))
        *own = vec3_step(target, unit(away), constraint->distance);
}

static void limit_floor(const struct constraint *constraint, const struct affine *target,
                        struct vec3 *own)
{
    const int axis = constraint->axis;
    const bool is_turned = constraint->mode && linear_determinant(&target->linear) != 0;
    const struct affine floor = is_turned ? *target : affine_moving(target->move);
    const struct affine inverse = affine_inverse(&floor);
    struct vec3 point = affine_apply(&inverse, *own);
    if (constraint->signs[axis] * (point.at[axis] - constraint->distance) >= 0)
        return;
    point.at[axis] = constraint->distance;
    *own = affine_apply(&floor, point);
}

static void apply_in_full(const struct constraint *constraint, const struct affine *target,
                          enum euler_order order, struct affine *placement)
{
    struct linear *map = &placement->linear;
    switch (constraint->kind) {
    case COPY_LOCATION:
        copy_location(constraint, target->move, &placement->move);
        break;
    case COPY_ROTATION:
        copy_rotation(constraint, &target->linear, order, map);
        break;
    case COPY_SCALE:
        copy_scale(constraint, &target->linear, map);
        break;
    case COPY_TRANSFORMS:
        *placement = constraint->mode == MIX_REPLACE  ? *target
                     : constraint->mode == MIX_BEFORE ? affine_multiply(target, placement)
                                                      : affine_multiply(placement, target);
        break;
    case LIMIT_LOCATION:
        placement->move = clamped(placement->move, constraint->limits);
        break;
    case LIMIT_ROTATION:
        limit_rotation(constraint, order, map);
        break;
    case LIMIT_SCALE:
        set_sizes(map, clamped(linear_sizes(map), constraint->limits));
        break;
    case LIMIT_DISTANCE:
        limit_distance(constraint, target->move, &placement->move);
        break;
    case LIMIT_FLOOR:
        limit_floor(constraint, target, &placement->move);
        break;
    case CHILD_OF:
        *placement = affine_multiply(&constraint->inverse, placement);
        *placement = affine_multiply(target, placement);
        break;
    default:
        track(constraint, aim_of(constraint, target, placement), map);
    }
}

void constraint_apply(const struct constraint *constraint, const struct affine *target,
                      enum euler_order order, struct affine *placement)
{
    if (constraint->influence >= 1) {
        apply_in_full(constraint, target, order, placement);
    } else if (constraint->influence > 0) {
        struct affine full = *placement;
        apply_in_full(constraint, target, order, &full);
        *placement = affine_between(placement, &full, constraint->influence);
    }
}
