#include "src/mesh/figure_untangle.h"

#include "src/base/memory.h"
#include "src/mesh/figure_pairs.h"

#include <stdlib.h>

/* Cutting edges at rounded points can make them cross others, so it takes a few rounds. */
enum { MOST_ROUNDS = 40 };

struct cut {
    uint32_t edge;
    uint32_t corner;
    int64_t along;
};

typedef ARRAY(struct cut) cut_list;

struct place {
    int32_t x;
    int32_t y;
    uint32_t corner;
};

static int compare_places(const void *first, const void *second)
{
    const struct place *a = first;
    const struct place *b = second;
    if (a->x != b->x)
        return order_of(a->x, b->x);
    return a->y != b->y ? order_of(a->y, b->y) : order_of(a->corner, b->corner);
}

/* Sorts the corners and merges those that are near. Returns the new number of each. */
static uint32_t *sort_corners(struct figure *figure)
{
    const size_t count = figure->corners.count;
    struct figure_corner *kept = figure->corners.items;
    const struct figure_corner *before = arena_copy(figure->arena, kept, count * sizeof *kept);
    struct place *sorted = ARENA_ARRAY(figure->arena, struct place, count);
    for (uint32_t i = 0; i < count; i++)
        sorted[i] = (struct place){before[i].x, before[i].y, i};
    qsort(sorted, count, sizeof *sorted, compare_places);
    uint32_t *numbers = ARENA_ARRAY(figure->arena, uint32_t, count);
    figure->corners.count = 0;
    for (uint32_t i = 0, first_near = 0; i < count; i++) {
        while (first_near < figure->corners.count && kept[first_near].x < sorted[i].x - FIGURE_NEAR)
            first_near++;
        uint32_t same = figure_corner_near(figure, first_near, sorted[i].x, sorted[i].y);
        if (same == FIGURE_NONE) {
            same = (uint32_t)figure->corners.count++;
            kept[same] = before[sorted[i].corner];
        }
        numbers[sorted[i].corner] = same;
    }
    return numbers;
}

/* A strand, while it is sorted among those that start in the same corner. */
struct spoke {
    uint32_t high;
    int32_t run;
    int32_t rise;
    uint32_t loop;
    int32_t winding;
};

static int compare_spokes(const void *first, const void *second)
{
    const struct spoke *a = first;
    const struct spoke *b = second;
    if (a->high == b->high)
        return order_of(a->loop, b->loop);
    const int by_slope = order_of(0, grid_cross(a->run, a->rise, b->run, b->rise));
    return by_slope ? by_slope : order_of(a->high, b->high);
}

/* The strands between the renumbered corners, in a run for each corner. `ends` starts zeroed. */
static struct spoke *list_spokes(const struct figure *figure, const strand_list *strands,
                                 const uint32_t *numbers, uint32_t *ends)
{
    const struct figure_corner *at = figure->corners.items;
    for (size_t i = 0; i < strands->count; i++)
        ends[MIN(numbers[strands->items[i].low], numbers[strands->items[i].high]) + 1]++;
    for (size_t i = 0; i < figure->corners.count; i++)
        ends[i + 1] += ends[i];
    struct spoke *spokes = ARENA_ARRAY(figure->arena, struct spoke, strands->count);
    for (size_t i = 0; i < strands->count; i++) {
        const struct strand *strand = &strands->items[i];
        const uint32_t from = numbers[strand->low];
        const uint32_t to = numbers[strand->high];
        const uint32_t low = MIN(from, to);
        const uint32_t high = MAX(from, to);
        /* One that has shrunk to a point is sorted as a level one, and has no winding. */
        spokes[ends[low]++] =
            (struct spoke){high, from == to ? 1 : at[high].x - at[low].x, at[high].y - at[low].y,
                           strand->loop, order_of(to, from) * strand->winding};
    }
    return spokes;
}

/* Merges the spokes of one loop along one edge, and drops those that cancel. */
static void add_spokes(struct figure *figure, strand_list *strands, uint32_t low,
                       struct spoke *spokes, size_t count)
{
    if (count > 2 || (count == 2 && compare_spokes(&spokes[0], &spokes[1]) > 0))
        qsort(spokes, count, sizeof *spokes, compare_spokes);
    uint32_t last_high = FIGURE_NONE;
    for (struct spoke *spoke = spokes; spoke < spokes + count; spoke++) {
        if (spoke + 1 < spokes + count && compare_spokes(spoke, spoke + 1) == 0) {
            spoke[1].winding += spoke->winding;
        } else if (spoke->winding != 0) {
            if (spoke->high != last_high)
                ARRAY_PUSH(figure->arena, &figure->edges,
                           (struct figure_edge){low, spoke->high, spoke->run, spoke->rise, false});
            last_high = spoke->high;
            strands->items[strands->count++] = (struct strand){
                low, spoke->high, spoke->loop, spoke->winding, (uint32_t)figure->edges.count - 1};
        }
    }
}

static void sort_strands(struct figure *figure, strand_list *strands, const uint32_t *numbers)
{
    uint32_t *ends = ARENA_ARRAY(figure->arena, uint32_t, figure->corners.count + 1);
    struct spoke *spokes = list_spokes(figure, strands, numbers, ends);
    strands->count = 0;
    figure->edges.count = 0;
    for (uint32_t low = 0, first = 0; low < figure->corners.count; first = ends[low++])
        add_spokes(figure, strands, low, spokes + first, ends[low] - first);
}

static struct cut cut_at(const struct figure *figure, uint32_t edge, uint32_t corner)
{
    const struct figure_edge *e = &figure->edges.items[edge];
    const struct figure_corner *at = figure->corners.items;
    return (struct cut){edge, corner,
                        (int64_t)(at[corner].x - at[e->low].x) * e->run +
                            (int64_t)(at[corner].y - at[e->low].y) * e->rise};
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
                                      from.x + (int32_t)lround(a.run * share),
                                      from.y + (int32_t)lround(a.rise * share), FIGURE_NONE});
    ARRAY_PUSH(figure->arena, cuts, cut_at(figure, first, corner));
    ARRAY_PUSH(figure->arena, cuts, cut_at(figure, second, corner));
}

static int compare_cuts(const void *first, const void *second)
{
    const struct cut *a = first;
    const struct cut *b = second;
    if (a->edge != b->edge)
        return order_of(a->edge, b->edge);
    return a->along != b->along ? order_of(a->along, b->along) : order_of(a->corner, b->corner);
}

static void make_cuts(const struct figure *figure, strand_list *strands, const cut_list *cuts)
{
    qsort(cuts->items, cuts->count, sizeof *cuts->items, compare_cuts);
    const size_t count = strands->count;
    size_t first = 0;
    for (const struct cut *cut = cuts->items; cut < cuts->items + cuts->count; cut++) {
        while (strands->items[first].edge < cut->edge)
            first++;
        for (size_t i = first; i < count && strands->items[i].edge == cut->edge; i++) {
            struct strand piece = strands->items[i];
            piece.high = cut->corner;
            strands->items[i].low = cut->corner;
            ARRAY_PUSH(figure->arena, strands, piece);
        }
    }
}

bool figure_untangle(struct figure *figure, strand_list *strands)
{
    edge_pairs pairs = {0};
    cut_list cuts = {0};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (MAX(strands->count, figure->corners.count) >= INT32_MAX)
            memory_fail();
        sort_strands(figure, strands, sort_corners(figure));
        pairs.count = 0;
        cuts.count = 0;
        if (!figure_pairs(figure, &pairs))
            return false;
        for (size_t i = 0; i < pairs.count; i++) {
            if (figure_is_stopped(figure, i))
                return false;
            cut_pair(figure, &cuts, pairs.items[i].first, pairs.items[i].second);
        }
        if (cuts.count == 0)
            return true;
        make_cuts(figure, strands, &cuts);
        if (stop_requested(figure->stop))
            return false;
    }
    return false;
}
