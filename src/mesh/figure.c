#include "src/mesh/figure.h"

#include "src/maths/bounds.h"
#include "src/mesh/figure_sweep.h"

#include <stdlib.h>

#define GRID_STEPS 0x1p24

/* A corner this many steps from another, or from an edge, is on it. */
enum { NEAR = 2 };

/* Cutting edges at rounded points can make them cross others, so it takes a few rounds. */
enum { MOST_ROUNDS = 40 };

struct cut {
    uint32_t edge;
    uint32_t corner;
    int64_t along;
};

typedef ARRAY(struct cut) cut_list;

struct vec3 outlines_normal(const outline_loops *outlines)
{
    struct vec3 widest = vec3(0, 0, 0);
    struct vec3 total = widest;
    for (const struct outline_loop *loop = outlines->items;
         loop && loop < outlines->items + outlines->count; loop++) {
        for (size_t i = 2; i < loop->count; i++) {
            const struct vec3 area = vec3_cross(vec3_subtract(loop->points[i - 1], loop->points[0]),
                                                vec3_subtract(loop->points[i], loop->points[0]));
            widest = vec3_dot(area, area) > vec3_dot(widest, widest) ? area : widest;
            total = vec3_add(total, area);
        }
    }
    /* The two halves of a figure of eight cancel. */
    const struct vec3 normal = vec3_length(total) > 1e-3 * vec3_length(widest) ? total : widest;
    return vec3_length(normal) > 0 ? vec3_unit(normal) : vec3(0, 0, 1);
}

static void add_outlines(struct figure *figure, const outline_loops *outlines, int set)
{
    for (size_t l = 0; l < outlines->count; l++) {
        const struct outline_loop loop = outlines->items[l];
        const uint32_t first = (uint32_t)figure->corners.count;
        for (uint32_t i = 0; i < loop.count; i++) {
            struct vec3 point = loop.points[i];
            if (set > 0 && figure->corners.count > 0)
                point = vec3_step(
                    point, figure->normal,
                    vec3_dot(vec3_subtract(figure->corners.items[0].point, point), figure->normal));
            ARRAY_PUSH(figure->arena, &figure->corners,
                       (struct figure_corner){point, .source = first + i});
            ARRAY_PUSH(figure->arena, &figure->edges,
                       (struct figure_edge){first + i, first + (i + 1) % (uint32_t)loop.count,
                                            .windings = {set == 0, set == 1}});
        }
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
    const double step = fmax(fmax(size.x, size.y) / GRID_STEPS, 1e-300);
    for (size_t i = 0; i < figure->corners.count; i++) {
        struct figure_corner *corner = &figure->corners.items[i];
        const struct vec3 flat = vec3_subtract(linear_apply(&to_plane, corner->point), bounds.low);
        corner->x = llround(flat.x / step);
        corner->y = llround(flat.y / step);
    }
}

static int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int compare_corners(const void *first, const void *second)
{
    const struct figure_corner *a = *(const struct figure_corner *const *)first;
    const struct figure_corner *b = *(const struct figure_corner *const *)second;
    if (a->x != b->x)
        return order_of(a->x, b->x);
    return a->y != b->y ? order_of(a->y, b->y) : order_of(a->source, b->source);
}

/* Sorts the corners and merges those that are near. Returns the new number of each. */
static uint32_t *sort_corners(struct figure *figure)
{
    const size_t count = figure->corners.count;
    struct figure_corner *kept = figure->corners.items;
    const struct figure_corner *before = arena_copy(figure->arena, kept, count * sizeof *kept);
    const struct figure_corner **sorted =
        ARENA_ARRAY(figure->arena, const struct figure_corner *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &before[i];
    qsort(sorted, count, sizeof *sorted, compare_corners);
    uint32_t *numbers = ARENA_ARRAY(figure->arena, uint32_t, count);
    uint32_t kept_count = 0;
    for (uint32_t i = 0, first_near = 0; i < count; i++) {
        while (first_near < kept_count && kept[first_near].x < sorted[i]->x - NEAR)
            first_near++;
        uint32_t same = first_near;
        while (same < kept_count && llabs(kept[same].y - sorted[i]->y) > NEAR)
            same++;
        if (same == kept_count)
            kept[kept_count++] = *sorted[i];
        numbers[sorted[i] - before] = same;
    }
    figure->corners.count = kept_count;
    return numbers;
}

static int compare_edges(const void *first, const void *second)
{
    const struct figure_edge *a = first;
    const struct figure_edge *b = second;
    const int by_slope = order_of((int64_t)a->rise * b->run, (int64_t)b->rise * a->run);
    if (a->low != b->low)
        return order_of(a->low, b->low);
    return by_slope ? by_slope : order_of(a->high, b->high);
}

/* Also merges the edges between the same corners, and drops those that change no winding. */
static void sort_edges(struct figure *figure, const uint32_t *numbers)
{
    struct figure_edge *edges = figure->edges.items;
    const struct figure_corner *corners = figure->corners.items;
    size_t kept = 0;
    for (size_t i = 0; i < figure->edges.count; i++) {
        const uint32_t from = numbers[edges[i].low];
        const uint32_t to = numbers[edges[i].high];
        const uint32_t low = MIN(from, to);
        const uint32_t high = MAX(from, to);
        const int32_t sign = from < to ? 1 : -1;
        if (from != to)
            edges[kept++] = (struct figure_edge){
                low, high, (int32_t)(corners[high].x - corners[low].x),
                (int32_t)(corners[high].y - corners[low].y),
                .windings = {sign * edges[i].windings[0], sign * edges[i].windings[1]}};
    }
    qsort(edges, kept, sizeof *edges, compare_edges);
    figure->edges.count = 0;
    for (size_t i = 0; i < kept; i++) {
        if (i + 1 < kept && compare_edges(&edges[i], &edges[i + 1]) == 0) {
            edges[i + 1].windings[0] += edges[i].windings[0];
            edges[i + 1].windings[1] += edges[i].windings[1];
        } else if (edges[i].windings[0] || edges[i].windings[1]) {
            edges[figure->edges.count++] = edges[i];
        }
    }
}

static struct cut cut_at(const struct figure *figure, uint32_t edge, uint32_t corner)
{
    const struct figure_edge *e = &figure->edges.items[edge];
    const struct figure_corner *at = figure->corners.items;
    return (struct cut){edge, corner,
                        (at[corner].x - at[e->low].x) * e->run +
                            (at[corner].y - at[e->low].y) * e->rise};
}

static bool cut_if_touched(const struct figure *figure, cut_list *cuts, uint32_t edge,
                           uint32_t corner)
{
    const struct figure_edge *e = &figure->edges.items[edge];
    const int64_t square = (int64_t)e->run * e->run + (int64_t)e->rise * e->rise;
    const double aside = (double)figure_turn(figure, e->low, e->high, corner);
    const struct cut cut = cut_at(figure, edge, corner);
    if (cut.along <= 0 || cut.along >= square || aside * aside > (double)square)
        return false;
    ARRAY_PUSH(figure->arena, cuts, cut);
    return true;
}

static void cut_pair(struct figure *figure, cut_list *cuts, uint32_t first, uint32_t second)
{
    const struct figure_edge a = figure->edges.items[first];
    const struct figure_edge b = figure->edges.items[second];
    bool touch = cut_if_touched(figure, cuts, first, b.low);
    touch |= cut_if_touched(figure, cuts, first, b.high);
    touch |= cut_if_touched(figure, cuts, second, a.low);
    touch |= cut_if_touched(figure, cuts, second, a.high);
    const double start = (double)figure_turn(figure, b.low, b.high, a.low);
    const double end = (double)figure_turn(figure, b.low, b.high, a.high);
    if (touch || start * end >= 0 ||
        (double)figure_turn(figure, a.low, a.high, b.low) *
                (double)figure_turn(figure, a.low, a.high, b.high) >=
            0)
        return;
    const double share = start / (start - end);
    const struct figure_corner from = figure->corners.items[a.low];
    const struct vec3 run = vec3_subtract(figure->corners.items[a.high].point, from.point);
    const uint32_t corner = (uint32_t)figure->corners.count;
    ARRAY_PUSH(figure->arena, &figure->corners,
               (struct figure_corner){vec3_step(from.point, run, share),
                                      from.x + llround(a.run * share),
                                      from.y + llround(a.rise * share), UINT32_MAX / 2 + corner});
    ARRAY_PUSH(figure->arena, cuts, cut_at(figure, first, corner));
    ARRAY_PUSH(figure->arena, cuts, cut_at(figure, second, corner));
}

static bool find_cuts(struct figure *figure, cut_list *cuts)
{
    const struct figure_edge *edges = figure->edges.items;
    for (uint32_t i = 0; i < figure->edges.count; i++) {
        const struct figure_corner a = figure->corners.items[edges[i].low];
        if (i % 64 == 63 && stop_requested(figure->stop))
            return false;
        for (uint32_t j = i + 1; j < figure->edges.count; j++) {
            const struct figure_corner *b = &figure->corners.items[edges[j].low];
            if (b->x > a.x + edges[i].run + NEAR)
                break;
            if (b->y + MIN(edges[j].rise, 0) <= a.y + MAX(edges[i].rise, 0) + NEAR &&
                a.y + MIN(edges[i].rise, 0) <= b->y + MAX(edges[j].rise, 0) + NEAR)
                cut_pair(figure, cuts, i, j);
        }
    }
    return true;
}

static int compare_cuts(const void *first, const void *second)
{
    const struct cut *a = first;
    const struct cut *b = second;
    if (a->edge != b->edge)
        return order_of(a->edge, b->edge);
    return a->along != b->along ? order_of(a->along, b->along) : order_of(a->corner, b->corner);
}

static void make_cuts(struct figure *figure, const cut_list *cuts)
{
    qsort(cuts->items, cuts->count, sizeof *cuts->items, compare_cuts);
    for (const struct cut *cut = cuts->items; cut < cuts->items + cuts->count; cut++) {
        struct figure_edge piece = figure->edges.items[cut->edge];
        piece.high = cut->corner;
        figure->edges.items[cut->edge].low = cut->corner;
        ARRAY_PUSH(figure->arena, &figure->edges, piece);
    }
}

static bool is_inside(const int32_t windings[2], enum figure_rule rule)
{
    if (rule == FIGURE_UNION)
        return windings[0] || windings[1];
    return windings[0] && (rule == FIGURE_INTERSECTION) == (windings[1] != 0);
}

static void keep_boundary(struct figure *figure, enum figure_rule rule)
{
    struct figure_edge *edges = figure->edges.items;
    bool *is_boundary = ARENA_ARRAY(figure->arena, bool, figure->edges.count);
    int32_t(*above)[2] = arena_zeroed(figure->arena, figure->edges.count + 1, sizeof *above);
    struct figure_sweep sweep = {.figure = figure};
    for (uint32_t corner = 0; corner < figure->corners.count; corner++) {
        figure_sweep_arrive(&sweep, corner);
        const int32_t *below =
            above[sweep.position ? sweep.crossing.items[sweep.position - 1] : figure->edges.count];
        for (uint32_t i = sweep.first; i < sweep.end; below = above[i++]) {
            above[i][0] = below[0] + edges[i].windings[0];
            above[i][1] = below[1] + edges[i].windings[1];
            edges[i].inside_above = is_inside(above[i], rule);
            is_boundary[i] = edges[i].inside_above != is_inside(below, rule);
        }
        figure_sweep_leave(&sweep);
    }
    size_t kept = 0;
    for (size_t i = 0; i < figure->edges.count; i++)
        if (is_boundary[i])
            edges[kept++] = edges[i];
    figure->edges.count = kept;
}

bool figure_make(struct figure *figure, const outline_loops *first, const outline_loops *second,
                 enum figure_rule rule)
{
    add_outlines(figure, first, 0);
    add_outlines(figure, second, 1);
    if (figure->corners.count == 0)
        return true;
    lay_grid(figure);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        cut_list cuts = {0};
        sort_edges(figure, sort_corners(figure));
        if (!find_cuts(figure, &cuts))
            return false;
        if (cuts.count == 0) {
            keep_boundary(figure, rule);
            return true;
        }
        make_cuts(figure, &cuts);
    }
    return false;
}
