#include "src/mesh/figure_pairs.h"

#include "src/mesh/figure_order.h"

#include <assert.h>
#include <stdlib.h>

/* Comparing boxes is quickest for most outlines. It is given up at this many tries for each edge.
 */
enum { MOST_BOX_TRIES = 32 };

/* A point within a step of an edge of at most 45 degrees is within this many straight up or down.
 */
enum { WINDOW = 2 };

static void add_pair(const struct figure *figure, edge_pairs *pairs, uint32_t a, uint32_t b)
{
    ARRAY_PUSH(figure->arena, pairs, (struct edge_pair){MIN(a, b), MAX(a, b)});
}

/* False if it gave up, or was stopped. */
static bool pair_by_boxes(const struct figure *figure, edge_pairs *pairs)
{
    const struct figure_edge *edges = figure->edges.items;
    size_t tries_left = MOST_BOX_TRIES * figure->edges.count;
    for (uint32_t i = 0; i < figure->edges.count; i++) {
        const struct figure_corner *a = &figure->corners.items[edges[i].low];
        for (uint32_t j = i + 1; j < figure->edges.count; j++) {
            const struct figure_corner *b = &figure->corners.items[edges[j].low];
            if (b->x > a->x + edges[i].run + FIGURE_NEAR)
                break;
            if (--tries_left == 0 || figure_is_stopped(figure, tries_left))
                return false;
            if (b->y + MIN(edges[j].rise, 0) <= a->y + MAX(edges[i].rise, 0) + FIGURE_NEAR &&
                a->y + MIN(edges[i].rise, 0) <= b->y + MAX(edges[j].rise, 0) + FIGURE_NEAR)
                add_pair(figure, pairs, i, j);
        }
    }
    return true;
}

/* The rest is a sweep like Bentley and Ottmann's, but it halts only at corners, so it needs no
 * fractions. Two neighbours that cross change places at the first whole x past their crossing. */

/* An edge or a corner as a sweep sees it, which may be with x and y exchanged. */
struct segment {
    int32_t x;
    int32_t y;
    int32_t run; /* not negative */
    int32_t rise;
    uint32_t edge;
};

struct halt {
    int32_t x;
    int32_t y;
    uint32_t edge; /* one of the corner's */
};

struct crossing {
    int32_t due;
    uint32_t lower; /* segments */
    uint32_t upper;
};

struct pairing {
    const struct figure *figure;
    edge_pairs *pairs;
    ARRAY(struct segment) segments; /* by their start, and then from the lowest slope */
    ARRAY(struct halt) halts;       /* by x and then y */
    struct edge_order order;        /* of the segments under way, but for upright ones */
    ARRAY(struct crossing) ahead;   /* a heap, with the soonest first */
    size_t turns;
};

/* Positive if the point is above the segment's line. */
static int64_t height_over(const struct segment *segment, int32_t x, int32_t y)
{
    return grid_cross(segment->run, segment->rise, x - segment->x, y - segment->y);
}

/* a * b / c rounded down, for a result that is on the grid. The product may overflow, but what is
 * left of it after an estimate does not. */
static int32_t scaled_down(int32_t a, int64_t b, int64_t c)
{
    const int32_t estimate = (int32_t)(a * ((double)b / (double)c));
    const int64_t left = (int64_t)((uint64_t)a * (uint64_t)b - (uint64_t)estimate * (uint64_t)c);
    return estimate - (left < 0) + (left >= c);
}

static void push_crossing(struct pairing *pairing, struct crossing crossing)
{
    size_t at = pairing->ahead.count;
    ARRAY_PUSH(pairing->figure->arena, &pairing->ahead, crossing);
    struct crossing *heap = pairing->ahead.items;
    for (; at > 0 && heap[(at - 1) / 2].due > crossing.due; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = crossing;
}

static struct crossing pop_crossing(struct pairing *pairing)
{
    struct crossing *heap = pairing->ahead.items;
    const struct crossing soonest = heap[0];
    const struct crossing last = ARRAY_POP(&pairing->ahead);
    size_t at = 0;
    for (size_t child = 1; child < pairing->ahead.count; child = 2 * at + 1) {
        if (child + 1 < pairing->ahead.count && heap[child + 1].due < heap[child].due)
            child++;
        if (heap[child].due >= last.due)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return soonest;
}

/* Notes when a segment, which may be FIGURE_NONE, will rise past the next above it. */
static void foresee(struct pairing *pairing, uint32_t lower)
{
    const uint32_t upper = edge_order_above(&pairing->order, lower);
    if (lower == FIGURE_NONE || upper == FIGURE_NONE)
        return;
    const struct segment *a = &pairing->segments.items[lower];
    const struct segment *b = &pairing->segments.items[upper];
    const bool ends_above = a->x + a->run <= b->x + b->run
                                ? height_over(b, a->x + a->run, a->y + a->rise) > 0
                                : height_over(a, b->x + b->run, b->y + b->rise) < 0;
    if (!ends_above)
        return;
    const int64_t gap = -height_over(b, a->x, a->y);
    const int64_t closing = grid_cross(b->run, b->rise, a->run, a->rise);
    assert(gap >= 0 && gap < closing);
    push_crossing(pairing,
                  (struct crossing){a->x + scaled_down(a->run, gap, closing) + 1, lower, upper});
}

/* Puts the segments in their order at x. False if it was stopped. */
static bool advance_to(struct pairing *pairing, int32_t x)
{
    struct edge_order *order = &pairing->order;
    while (pairing->ahead.count > 0 && pairing->ahead.items[0].due <= x) {
        const struct crossing crossing = pop_crossing(pairing);
        if (figure_is_stopped(pairing->figure, pairing->turns++))
            return false;
        if (!edge_order_has(order, crossing.lower) ||
            edge_order_above(order, crossing.lower) != crossing.upper)
            continue;
        add_pair(pairing->figure, pairing->pairs, pairing->segments.items[crossing.lower].edge,
                 pairing->segments.items[crossing.upper].edge);
        edge_order_swap(order, crossing.lower, crossing.upper);
        foresee(pairing, edge_order_below(order, crossing.upper));
        foresee(pairing, crossing.lower);
    }
    return true;
}

struct probe {
    const struct segment *segments;
    int32_t x;
    int32_t y;
};

static bool passes_under(const void *context, uint32_t segment)
{
    const struct probe *probe = context;
    return height_over(&probe->segments[segment], probe->x, probe->y) > 0;
}

/* Pairs the halt with the segments that pass close by, and removes those that end in it. Returns
 * the highest that passes under it. */
static uint32_t arrive(struct pairing *pairing, const struct halt *halt)
{
    struct edge_order *order = &pairing->order;
    const struct segment *segments = pairing->segments.items;
    uint32_t under =
        edge_order_find(order, passes_under, &(struct probe){segments, halt->x, halt->y - WINDOW});
    for (uint32_t last = under;;) {
        const uint32_t next = edge_order_above(order, last);
        if (next == FIGURE_NONE || height_over(&segments[next], halt->x, halt->y + WINDOW) < 0)
            return under;
        const struct segment *segment = &segments[next];
        if (segment->x + segment->run == halt->x && segment->y + segment->rise == halt->y) {
            edge_order_remove(order, next);
            foresee(pairing, last);
            continue;
        }
        add_pair(pairing->figure, pairing->pairs, segment->edge, halt->edge);
        if (height_over(segment, halt->x, halt->y) > 0)
            under = next;
        last = next;
    }
}

/* Pairs an upright segment with those that it spans, which lie above `under`. */
static void pair_upright(struct pairing *pairing, const struct segment *upright, uint32_t under)
{
    for (uint32_t at = edge_order_above(&pairing->order, under); at != FIGURE_NONE;
         at = edge_order_above(&pairing->order, at)) {
        const struct segment *segment = &pairing->segments.items[at];
        if (height_over(segment, upright->x, upright->y + upright->rise) <= 0)
            break;
        add_pair(pairing->figure, pairing->pairs, segment->edge, upright->edge);
    }
}

static bool sweep(struct pairing *pairing)
{
    const struct segment *segments = pairing->segments.items;
    pairing->order = edge_order_new(pairing->figure->arena, pairing->segments.count);
    uint32_t next = 0;
    for (size_t i = 0; i < pairing->halts.count; i++) {
        const struct halt *halt = &pairing->halts.items[i];
        if (!advance_to(pairing, halt->x) || figure_is_stopped(pairing->figure, pairing->turns++))
            return false;
        uint32_t under = arrive(pairing, halt);
        for (; next < pairing->segments.count && segments[next].x == halt->x &&
               segments[next].y == halt->y;
             next++) {
            if (segments[next].run == 0) {
                pair_upright(pairing, &segments[next], under);
                continue;
            }
            edge_order_insert(&pairing->order, next, under);
            foresee(pairing, under);
            foresee(pairing, next);
            under = next;
        }
    }
    assert(next == pairing->segments.count);
    assert(edge_order_above(&pairing->order, FIGURE_NONE) == FIGURE_NONE);
    return true;
}

static void gather(struct pairing *pairing)
{
    const struct figure *figure = pairing->figure;
    const struct figure_corner *corners = figure->corners.items;
    uint32_t *edge_at = ARENA_ARRAY(figure->arena, uint32_t, figure->corners.count); /* from 1 */
    pairing->segments.items = ARENA_ARRAY(figure->arena, struct segment, figure->edges.count);
    pairing->halts.items = ARENA_ARRAY(figure->arena, struct halt, figure->corners.count);
    for (uint32_t i = 0; i < figure->edges.count; i++) {
        const struct figure_edge *edge = &figure->edges.items[i];
        pairing->segments.items[pairing->segments.count++] =
            (struct segment){corners[edge->low].x, corners[edge->low].y, edge->run, edge->rise, i};
        edge_at[edge->low] = i + 1;
        edge_at[edge->high] = i + 1;
    }
    for (size_t i = 0; i < figure->corners.count; i++)
        if (edge_at[i] != 0)
            pairing->halts.items[pairing->halts.count++] =
                (struct halt){corners[i].x, corners[i].y, edge_at[i] - 1};
}

static int compare_segments(const void *first, const void *second)
{
    const struct segment *a = first;
    const struct segment *b = second;
    if (a->x != b->x)
        return order_of(a->x, b->x);
    if (a->y != b->y)
        return order_of(a->y, b->y);
    const int by_slope = order_of(0, grid_cross(a->run, a->rise, b->run, b->rise));
    return by_slope ? by_slope : order_of(a->edge, b->edge);
}

static int compare_halts(const void *first, const void *second)
{
    const struct halt *a = first;
    const struct halt *b = second;
    return a->x != b->x ? order_of(a->x, b->x) : order_of(a->y, b->y);
}

/* Keeps the steep segments, whose near corners the window may have missed, and exchanges x and y.
 */
static void turn_to_steep(struct pairing *pairing)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairing->segments.count; i++) {
        const struct segment s = pairing->segments.items[i];
        if (s.rise > s.run)
            pairing->segments.items[kept++] = (struct segment){s.y, s.x, s.rise, s.run, s.edge};
        else if (-s.rise > s.run)
            pairing->segments.items[kept++] =
                (struct segment){s.y + s.rise, s.x + s.run, -s.rise, -s.run, s.edge};
    }
    pairing->segments.count = kept;
    for (size_t i = 0; i < pairing->halts.count; i++) {
        const struct halt halt = pairing->halts.items[i];
        pairing->halts.items[i] = (struct halt){halt.y, halt.x, halt.edge};
    }
    qsort(pairing->segments.items, kept, sizeof(struct segment), compare_segments);
    qsort(pairing->halts.items, pairing->halts.count, sizeof(struct halt), compare_halts);
}

static int compare_pairs(const void *first, const void *second)
{
    const struct edge_pair *a = first;
    const struct edge_pair *b = second;
    return a->first != b->first ? order_of(a->first, b->first) : order_of(a->second, b->second);
}

static void sort_without_repeats(edge_pairs *pairs)
{
    if (pairs->count == 0)
        return;
    qsort(pairs->items, pairs->count, sizeof *pairs->items, compare_pairs);
    size_t kept = 1;
    for (size_t i = 1; i < pairs->count; i++)
        if (compare_pairs(&pairs->items[i], &pairs->items[kept - 1]) != 0)
            pairs->items[kept++] = pairs->items[i];
    pairs->count = kept;
}

bool figure_pairs(const struct figure *figure, edge_pairs *pairs)
{
    if (pair_by_boxes(figure, pairs))
        return true;
    pairs->count = 0;
    struct pairing pairing = {figure, .pairs = pairs};
    gather(&pairing);
    if (!sweep(&pairing))
        return false;
    turn_to_steep(&pairing);
    if (!sweep(&pairing))
        return false;
    sort_without_repeats(pairs);
    return true;
}
