#include "src/mesh/outline.h"

#include "src/mesh/figure_fill.h"

#include <stdlib.h>

/* A corner that is off a straight line by less than this share of a figure's width is none. */
#define STRAIGHT (2.0 * FIGURE_NEAR / FIGURE_GRID_STEPS)

/* Not counting any distance along a direction, which has length 1 or 0. */
static size_t farthest_from(const struct vec3 *points, size_t count, struct vec3 from,
                            struct vec3 ignored)
{
    size_t best = 0;
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const struct vec3 offset = vec3_subtract(points[i], from);
        const double distance = vec3_length(vec3_step(offset, ignored, -vec3_dot(offset, ignored)));
        if (distance > most) {
            most = distance;
            best = i;
        }
    }
    return best;
}

/* The last point up to `end` that a straight line reaches from `start`, passing near all between.
 */
static size_t straight_until(const struct outline_loop *loop, size_t start, size_t end,
                             struct vec3 normal, double slack)
{
    const struct vec3 heading = vec3_unit(outline_edge(loop, start));
    double least = -INFINITY; /* the slopes from that heading that are still open */
    double most = INFINITY;
    double reached = 0;
    for (size_t i = start + 1; i <= end; i++) {
        const struct vec3 offset =
            vec3_subtract(outline_point(loop, i), outline_point(loop, start));
        const double along = vec3_dot(offset, heading);
        const double aside = cross_in_plane(heading, offset, normal);
        if (along <= reached || aside < least * along || aside > most * along)
            return MAX(i - 1, start + 1);
        least = fmax(least, (aside - slack) / along);
        most = fmin(most, (aside + slack) / along);
        reached = along;
    }
    return end;
}

static struct outline_loop straightened(struct arena *arena, const struct outline_loop *loop,
                                        struct vec3 normal, double slack)
{
    struct vec3 *kept = ARENA_ARRAY(arena, struct vec3, loop->count);
    size_t count = 0;
    /* The farthest from anywhere is a true corner. */
    const size_t first = farthest_from(loop->points, loop->count, loop->points[0], vec3(0, 0, 0));
    const size_t end = first + loop->count;
    for (size_t i = first; i < end; i = straight_until(loop, i, end, normal, slack))
        kept[count++] = outline_point(loop, i);
    return (struct outline_loop){kept, count < 3 ? 0 : count};
}

outline_loops figure_plain_outlines(const struct figure *figure)
{
    outline_loops loops = figure_outlines(figure);
    const double slack = STRAIGHT * figure->grid.step * FIGURE_GRID_STEPS;
    size_t kept = 0;
    for (size_t i = 0; i < loops.count; i++) {
        loops.items[kept] = straightened(figure->arena, &loops.items[i], figure->normal, slack);
        kept += loops.items[kept].count > 0;
    }
    loops.count = kept;
    return loops;
}

struct flat_point {
    int64_t x; /* on a grid */
    int64_t y;
    size_t source;
};

static int compare_points(const void *first, const void *second)
{
    const struct flat_point *a = first;
    const struct flat_point *b = second;
    if (a->x != b->x)
        return order_of(a->x, b->x);
    return a->y != b->y ? order_of(a->y, b->y) : order_of((int64_t)a->source, (int64_t)b->source);
}

static bool turns_left(const struct flat_point *a, const struct flat_point *b,
                       const struct flat_point *c)
{
    return grid_cross(b->x - a->x, b->y - a->y, c->x - a->x, c->y - a->y) > 0;
}

struct outline_loop outline_around(struct arena *arena, const struct vec3 *points, size_t count,
                                   struct vec3 normal)
{
    if (count < 3)
        return (struct outline_loop){0};
    const struct vec3 far = points[farthest_from(points, count, points[0], vec3(0, 0, 0))];
    const double reach = vec3_length(vec3_subtract(far, points[0]));
    const double step = fmax(reach * 0x1p-29, 1e-300);
    const struct vec3 across = vec3_level_across(normal);
    struct flat_point *sorted = ARENA_ARRAY(arena, struct flat_point, count);
    for (size_t i = 0; i < count; i++) {
        const struct vec3 offset = vec3_divide(vec3_subtract(points[i], points[0]), step);
        sorted[i] = (struct flat_point){llround(vec3_dot(offset, across)),
                                        llround(cross_in_plane(across, offset, normal)), i};
    }
    qsort(sorted, count, sizeof *sorted, compare_points);
    /* Andrew's chain: along the bottom, and back along the top. */
    struct flat_point *chain = ARENA_ARRAY(arena, struct flat_point, 2 * count);
    size_t length = 0;
    for (size_t i = 0, floor = 1; i < 2 * count - 1; i++) {
        const struct flat_point *next = &sorted[i < count ? i : 2 * count - 2 - i];
        floor = i == count ? length : floor;
        while (length > floor && !turns_left(&chain[length - 2], &chain[length - 1], next))
            length--;
        chain[length++] = *next;
    }
    struct vec3 *corners = ARENA_ARRAY(arena, struct vec3, length);
    for (size_t i = 0; i < length; i++)
        corners[i] = points[chain[i].source];
    return straightened(arena, &(struct outline_loop){corners, length - 1}, normal,
                        STRAIGHT * reach);
}

struct vec3 plane_of_points(const struct vec3 *points, size_t count, struct vec3 facing,
                            double *unevenness)
{
    *unevenness = 0;
    if (count < 3)
        return facing;
    const struct vec3 start = points[farthest_from(points, count, points[0], vec3(0, 0, 0))];
    const struct vec3 span =
        vec3_subtract(points[farthest_from(points, count, start, vec3(0, 0, 0))], start);
    const struct vec3 aside =
        vec3_subtract(points[farthest_from(points, count, start, vec3_unit(span))], start);
    const struct vec3 area = vec3_cross(span, aside);
    if (vec3_length(area) <= 1e-9 * vec3_dot(span, span))
        return facing;
    const struct vec3 normal = vec3_scale(vec3_unit(area), vec3_dot(area, facing) < 0 ? -1 : 1);
    for (size_t i = 0; i < count; i++)
        *unevenness = fmax(*unevenness, fabs(vec3_dot(vec3_subtract(points[i], start), normal)));
    *unevenness /= vec3_length(span);
    return normal;
}
