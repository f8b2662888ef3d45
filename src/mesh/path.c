#include "src/mesh/path.h"

#include "src/maths/maths.h"

#include <assert.h>

static struct linear carried(const struct linear *axes, struct vec3 heading)
{
    const struct linear turn = linear_arc(axes->columns[2], heading);
    const struct vec3 x = linear_apply(&turn, axes->columns[0]);
    const struct vec3 y = vec3_unit(vec3_cross(heading, x));
    return (struct linear){{vec3_cross(y, heading), y, heading}};
}

/* Axes that go round a loop come back rolled. Each leg takes its share of undoing that. */
static void undo_roll(struct path *path)
{
    const struct linear *first = &path->legs[0].axes;
    const struct linear back = carried(&path->legs[path->count - 1].axes, first->columns[2]);
    const double roll = maths_atan2(vec3_dot(back.columns[0], first->columns[1]),
                                    vec3_dot(back.columns[0], first->columns[0]));
    path->roll = -roll;
    for (size_t i = 1; i < path->count; i++) {
        struct path_leg *leg = &path->legs[i];
        const struct linear turn =
            linear_rotation(vec3(0, 0, 1), -roll * leg->distance / path->length);
        leg->axes = linear_multiply(&leg->axes, &turn);
    }
}

struct path path_through(struct arena *arena, const struct vec3 *points, size_t count, bool closed)
{
    struct path path = {ARENA_ARRAY(arena, struct path_leg, count), .closed = closed};
    for (size_t i = 0; i + !closed < count; i++) {
        const struct vec3 run = vec3_subtract(points[(i + 1) % count], points[i]);
        const double length = vec3_length(run);
        if (length <= 1e-14 * vec3_length(points[i]))
            continue;
        const struct vec3 heading = vec3_divide(run, length);
        const struct vec3 level = vec3_level_across(heading);
        const struct linear axes =
            path.count ? carried(&path.legs[path.count - 1].axes, heading)
                       : (struct linear){{level, vec3_cross(heading, level), heading}};
        path.legs[path.count++] = (struct path_leg){points[i], path.length, length, axes};
        path.length += length;
    }
    if (closed && path.count > 0)
        undo_roll(&path);
    return path;
}

bool path_is_sharp(const struct path *path, size_t leg)
{
    if (!path->closed && (leg == 0 || leg == path->count))
        return false;
    const struct vec3 before = path->legs[(leg + path->count - 1) % path->count].axes.columns[2];
    const double cosine = vec3_dot(before, path->legs[leg % path->count].axes.columns[2]);
    /* The square of the tangent of half the turn, without dividing. */
    return 1 - cosine > STEEPEST_MITRE * STEEPEST_MITRE * (1 + cosine);
}

struct affine path_section(const struct path *path, size_t leg)
{
    assert(leg < path->count + !path->closed && !path_is_sharp(path, leg));
    const struct path_leg *after = &path->legs[MIN(leg, path->count - 1)];
    const struct vec3 heading = after->axes.columns[2];
    struct affine section = {
        after->axes, vec3_step(after->start, heading, leg == path->count ? after->length : 0)};
    if (leg == path->count || (leg == 0 && !path->closed))
        return section;
    const struct path_leg *before = &path->legs[(leg + path->count - 1) % path->count];
    const struct vec3 mitre = vec3_unit(vec3_add(before->axes.columns[2], heading));
    const double cosine = vec3_dot(mitre, heading);
    for (int i = 0; i < 2; i++) {
        struct vec3 *axis = &section.linear.columns[i];
        *axis = vec3_step(*axis, heading, -vec3_dot(*axis, mitre) / cosine);
    }
    return section;
}
