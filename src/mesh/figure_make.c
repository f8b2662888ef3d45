#include "src/mesh/figure_make.h"

#include "src/base/memory.h"
#include "src/maths/bounds.h"
#include "src/mesh/figure_inside.h"
#include "src/mesh/figure_sweep.h"

#include <assert.h>

static void add_loop(struct figure *figure, strand_list *strands, const struct outline_loop *loop,
                     uint32_t number, bool flattens)
{
    const uint32_t first = (uint32_t)figure->corners.count;
    if (first + loop->count >= INT32_MAX)
        memory_fail();
    for (uint32_t i = 0; i < loop->count; i++) {
        struct vec3 point = loop->points[i];
        if (flattens && figure->corners.count > 0)
            point = vec3_step(
                point, figure->normal,
                vec3_dot(vec3_subtract(figure->corners.items[0].point, point), figure->normal));
        ARRAY_PUSH(figure->arena, &figure->corners,
                   (struct figure_corner){point, .source = first + i});
        ARRAY_PUSH(figure->arena, strands,
                   (struct strand){first + i, first + (i + 1) % (uint32_t)loop->count, number,
                                   .winding = 1});
    }
}

static void lay_grid(struct figure *figure)
{
    const struct vec3 across = vec3_level_across(figure->normal);
    const struct linear axes = {{across, vec3_cross(figure->normal, across), vec3(0, 0, 0)}};
    const struct linear to_plane = linear_transposed(&axes);
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < figure->corners.count; i++)
        bounds_include(&bounds, linear_apply(&to_plane, figure->corners.items[i].point));
    const struct vec3 size = bounds_size(&bounds);
    figure->grid = (struct figure_grid){to_plane, bounds.low,
                                        fmax(fmax(size.x, size.y) / FIGURE_GRID_STEPS, 1e-300)};
    for (size_t i = 0; i < figure->corners.count; i++)
        figure_snap(figure, &figure->corners.items[i]);
}

/* As in struct loop_set. NULL if it was stopped. */
static const uint32_t *edges_under(const struct figure *figure)
{
    uint32_t *under = ARENA_ARRAY(figure->arena, uint32_t, figure->edges.count);
    struct figure_sweep sweep = figure_sweep_start(figure);
    for (uint32_t corner = 0; corner < figure->corners.count; corner++) {
        if (figure_is_stopped(figure, corner))
            return NULL;
        figure_sweep_arrive(&sweep, corner);
        uint32_t below = sweep.below == FIGURE_NONE ? (uint32_t)figure->edges.count : sweep.below;
        for (uint32_t edge = sweep.first; edge < sweep.end; below = edge++)
            under[edge] = below;
        figure_sweep_leave(&sweep);
    }
    return under;
}

static bool is_inside(enum figure_rule rule, bool in_first, bool in_second)
{
    if (rule == FIGURE_UNION)
        return in_first || in_second;
    return in_first && (rule == FIGURE_INTERSECTION) == in_second;
}

/* `inside` is as figure_inside gives it. */
static void keep_borders(struct figure *figure, const uint32_t *under, const bool *inside)
{
    struct figure_edge *edges = figure->edges.items;
    size_t kept = 0;
    for (size_t i = 0; i < figure->edges.count; i++) {
        edges[i].inside_above = inside[i];
        if (inside[i] != inside[under[i]])
            edges[kept++] = edges[i];
    }
    figure->edges.count = kept;
}

/* False if it was stopped. */
static bool keep_boundary(struct figure *figure, const strand_list *strands, uint32_t first_count,
                          uint32_t second_count, enum figure_rule rule)
{
    const uint32_t *under = edges_under(figure);
    if (!under)
        return false;
    const bool *first = figure_inside(&(struct loop_set){figure, strands, under, 0, first_count});
    const bool *second =
        figure_inside(&(struct loop_set){figure, strands, under, first_count, second_count});
    if (!first || !second)
        return false;
    bool *inside = ARENA_ARRAY(figure->arena, bool, figure->edges.count + 1);
    for (size_t i = 0; i < figure->edges.count; i++)
        inside[i] = is_inside(rule, first[i], second[i]);
    keep_borders(figure, under, inside);
    return true;
}

bool figure_make(struct figure *figure, const outline_loops *first, const outline_loops *second,
                 enum figure_rule rule)
{
    assert(figure->corners.count == 0 && figure->edges.count == 0);
    if (first->count + second->count > INT32_MAX / 2)
        memory_fail();
    strand_list strands = {0};
    for (uint32_t i = 0; i < first->count; i++)
        add_loop(figure, &strands, &first->items[i], i, false);
    for (uint32_t i = 0; i < second->count; i++)
        add_loop(figure, &strands, &second->items[i], (uint32_t)first->count + i, true);
    if (figure->corners.count == 0)
        return true;
    lay_grid(figure);
    if (!figure_untangle(figure, &strands))
        return false;
    return figure->edges.count == 0 ||
           keep_boundary(figure, &strands, (uint32_t)first->count, (uint32_t)second->count, rule);
}

void figure_add_edge(struct figure *figure, strand_list *strands, struct vec3 from, struct vec3 to,
                     int32_t times)
{
    if (times == 0)
        return;
    if (figure->corners.count + 2 >= INT32_MAX)
        memory_fail();
    if (figure->corners.count == 0 || !vec3_equal(ARRAY_LAST(&figure->corners).point, from))
        ARRAY_PUSH(figure->arena, &figure->corners,
                   (struct figure_corner){from, .source = FIGURE_NONE});
    const uint32_t end = (uint32_t)figure->corners.count;
    ARRAY_PUSH(figure->arena, &figure->corners, (struct figure_corner){to, .source = FIGURE_NONE});
    ARRAY_PUSH(figure->arena, strands, (struct strand){end - 1, end, .winding = times});
}

void figure_add_loop(struct figure *figure, strand_list *strands, const struct outline_loop *loop,
                     struct vec3 by)
{
    for (size_t i = 0; i < loop->count; i++)
        figure_add_edge(figure, strands, vec3_add(loop->points[i], by),
                        vec3_add(loop->points[(i + 1) % loop->count], by), 1);
}

static bool strands_join_up(const struct figure *figure, const strand_list *strands)
{
    int64_t *arrivals = ARENA_ARRAY(figure->arena, int64_t, figure->corners.count);
    for (size_t i = 0; i < strands->count; i++) {
        arrivals[strands->items[i].low] -= strands->items[i].winding;
        arrivals[strands->items[i].high] += strands->items[i].winding;
    }
    for (size_t i = 0; i < figure->corners.count; i++)
        if (arrivals[i] != 0)
            return false;
    return true;
}

enum winding_outcome figure_wind(struct figure *figure, strand_list *strands)
{
    if (figure->corners.count == 0)
        return WINDING_DONE;
    lay_grid(figure);
    if (!figure_untangle(figure, strands))
        return WINDING_FAILED;
    if (!strands_join_up(figure, strands))
        return WINDING_OPEN;
    const uint32_t *under = edges_under(figure);
    if (!under)
        return WINDING_FAILED;
    assert(strands->count == figure->edges.count);
    int32_t *windings = ARENA_ARRAY(figure->arena, int32_t, figure->edges.count + 1);
    bool *inside = ARENA_ARRAY(figure->arena, bool, figure->edges.count + 1);
    for (size_t i = 0; i < figure->edges.count; i++) {
        windings[i] = windings[under[i]] + strands->items[i].winding;
        inside[i] = windings[i] > 0;
    }
    keep_borders(figure, under, inside);
    return WINDING_DONE;
}
