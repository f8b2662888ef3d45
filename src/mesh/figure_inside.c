#include "src/mesh/figure_inside.h"

#include <assert.h>
#include <stdlib.h>

static bool is_of_set(const struct loop_set *set, const struct strand *strand)
{
    return strand->loop >= set->first && strand->loop < set->first + set->count;
}

/* Turns what each edge adds, going up, into the total above it. */
static void add_up(const struct loop_set *set, int32_t *steps)
{
    for (size_t edge = 0; edge < set->figure->edges.count; edge++)
        steps[edge] += steps[set->under[edge]];
}

/* Adds up how often the loops wind round each place. True if that alone tells the inside: there is
 * one loop, or they already are the borders of a figure, as those from figure_outlines are. */
static bool count_windings(const struct loop_set *set, int32_t *above)
{
    bool share_edges = false;
    for (size_t i = 0; i < set->strands->count; i++) {
        const struct strand *strand = &set->strands->items[i];
        if (!is_of_set(set, strand))
            continue;
        share_edges = share_edges || above[strand->edge] != 0;
        above[strand->edge] += strand->winding;
    }
    add_up(set, above);
    int32_t least = 0;
    int32_t most = 0;
    for (size_t edge = 0; edge < set->figure->edges.count; edge++) {
        least = MIN(least, above[edge]);
        most = MAX(most, above[edge]);
    }
    return set->count == 1 || (!share_edges && most - least <= 1);
}

/* The loops around a place, as a binary tree over their keys. NULL is an empty one. A tree is never
 * changed, so it shares most of itself with that across the next edge. */
union cover {
    const union cover *halves[2];
    int32_t winding; /* in a tree one key wide */
};

static int32_t cover_winding(const union cover *cover, uint32_t width, uint32_t key)
{
    for (; cover && width > 1; width /= 2)
        cover = cover->halves[(key & width / 2) != 0];
    return cover ? cover->winding : 0;
}

static const union cover *cover_with(struct arena *arena, const union cover *cover, uint32_t width,
                                     uint32_t key, int32_t winding)
{
    if (width == 1)
        return winding ? arena_copy(arena, &(union cover){.winding = winding}, sizeof *cover)
                       : NULL;
    union cover changed = cover ? *cover : (union cover){{NULL, NULL}};
    const union cover **half = &changed.halves[(key & width / 2) != 0];
    *half = cover_with(arena, *half, width / 2, key, winding);
    return changed.halves[0] || changed.halves[1] ? arena_copy(arena, &changed, sizeof changed)
                                                  : NULL;
}

/* The lowest key that is not below `from`; `width` if there is none. */
static uint32_t cover_next(const union cover *cover, uint32_t width, uint32_t from)
{
    if (!cover || from >= width)
        return width;
    if (width == 1)
        return 0;
    const uint32_t half = width / 2;
    const uint32_t lower = cover_next(cover->halves[0], half, from);
    if (lower < half)
        return lower;
    return half + cover_next(cover->halves[1], half, MAX(from, half) - half);
}

/* Where a loop's inside meets its outside. */
struct border {
    const struct border *next; /* of the same loop */
    const union cover *inner;
    uint32_t edge;
    int32_t step; /* 1 if the inside is above, else -1 */
};

struct loop {
    int32_t low[2]; /* its box */
    int32_t high[2];
    double area;   /* twice it; negative if it runs clockwise */
    uint32_t rank; /* from the smallest */
    bool is_hole;
    const struct border *borders;
};

/* A loop's key is its rank; or where it winds clockwise, that plus the number of loops. */
struct nesting {
    const struct loop_set *set;
    struct loop *loops;
    struct loop **ranked;
    uint32_t width; /* of a cover: a power of two */
};

static void measure_loops(const struct nesting *nesting)
{
    const struct loop_set *set = nesting->set;
    for (uint32_t i = 0; i < set->count; i++)
        nesting->loops[i] = (struct loop){.low = {FIGURE_GRID_STEPS, FIGURE_GRID_STEPS}};
    for (size_t i = 0; i < set->strands->count; i++) {
        const struct strand *strand = &set->strands->items[i];
        if (!is_of_set(set, strand))
            continue;
        struct loop *loop = &nesting->loops[strand->loop - set->first];
        const struct figure_corner *a = &set->figure->corners.items[strand->low];
        const struct figure_corner *b = &set->figure->corners.items[strand->high];
        loop->low[0] = MIN(loop->low[0], a->x);
        loop->low[1] = MIN(loop->low[1], MIN(a->y, b->y));
        loop->high[0] = MAX(loop->high[0], b->x);
        loop->high[1] = MAX(loop->high[1], MAX(a->y, b->y));
        loop->area += strand->winding * (double)grid_cross(a->x, a->y, b->x, b->y);
    }
}

static int32_t girth_of(const struct loop *loop)
{
    return loop->high[0] - loop->low[0] + loop->high[1] - loop->low[1];
}

/* The box comes first, since the areas of the halves of a figure of eight cancel. */
static int compare_sizes(const struct loop *a, const struct loop *b)
{
    if (girth_of(a) != girth_of(b))
        return order_of(girth_of(a), girth_of(b));
    return (fabs(a->area) > fabs(b->area)) - (fabs(a->area) < fabs(b->area));
}

static int compare_loops(const void *first, const void *second)
{
    const struct loop *a = *(const struct loop *const *)first;
    const struct loop *b = *(const struct loop *const *)second;
    const int by_size = compare_sizes(a, b);
    return by_size ? by_size : order_of(a - b, 0);
}

static void rank_loops(const struct nesting *nesting)
{
    for (uint32_t i = 0; i < nesting->set->count; i++)
        nesting->ranked[i] = &nesting->loops[i];
    qsort(nesting->ranked, nesting->set->count, sizeof(struct loop *), compare_loops);
    for (uint32_t i = 0; i < nesting->set->count; i++)
        nesting->ranked[i]->rank = i;
}

/* Takes a cover up across a strand. Returns 1 if that enters the loop, and -1 if it leaves it. */
static int32_t cross_strand(const struct nesting *nesting, const struct strand *strand,
                            const union cover **cover)
{
    struct arena *arena = nesting->set->figure->arena;
    const uint32_t rank = nesting->loops[strand->loop - nesting->set->first].rank;
    const uint32_t keys[2] = {rank, rank + nesting->set->count};
    const int32_t before = cover_winding(*cover, nesting->width, keys[0]) +
                           cover_winding(*cover, nesting->width, keys[1]);
    const int32_t after = before + strand->winding;
    if (before != 0)
        *cover = cover_with(arena, *cover, nesting->width, keys[before < 0], 0);
    if (after != 0)
        *cover = cover_with(arena, *cover, nesting->width, keys[after < 0], after);
    return (after != 0) - (before != 0);
}

/* False if it was stopped. */
static bool find_borders(const struct nesting *nesting)
{
    const struct loop_set *set = nesting->set;
    const struct figure *figure = set->figure;
    const struct strand *strands = set->strands->items;
    const union cover **above =
        ARENA_ARRAY(figure->arena, const union cover *, figure->edges.count + 1);
    int32_t *steps = ARENA_ARRAY(figure->arena, int32_t, set->strands->count);
    for (size_t i = 0; i < set->strands->count; i++) {
        const uint32_t edge = strands[i].edge;
        if (figure_is_stopped(figure, i))
            return false;
        if (i == 0 || strands[i - 1].edge != edge)
            above[edge] = above[set->under[edge]];
        if (is_of_set(set, &strands[i]))
            steps[i] = cross_strand(nesting, &strands[i], &above[edge]);
    }
    for (size_t i = 0; i < set->strands->count; i++) {
        if (steps[i] == 0)
            continue;
        struct loop *loop = &nesting->loops[strands[i].loop - set->first];
        const uint32_t edge = strands[i].edge;
        const struct border border = {loop->borders, above[steps[i] > 0 ? edge : set->under[edge]],
                                      edge, steps[i]};
        loop->borders = arena_copy(figure->arena, &border, sizeof border);
    }
    return true;
}

/* The smallest loop from a rank on that runs against this one and covers all of it, or NULL. Each
 * border in turn puts forward the smallest that is left, until all agree. */
static const struct loop *loop_around(const struct nesting *nesting, const struct loop *loop,
                                      uint32_t least_rank)
{
    const uint32_t first_key = loop->area < 0 ? 0 : nesting->set->count;
    uint32_t key = first_key + least_rank;
    const struct border *proposer = NULL;
    for (const struct border *border = loop->borders; border != proposer;
         border = border->next ? border->next : loop->borders) {
        const uint32_t next = cover_next(border->inner, nesting->width, key);
        if (next >= first_key + nesting->set->count)
            return NULL;
        if (!proposer || next != key)
            proposer = border;
        key = next;
    }
    return proposer ? nesting->ranked[key - first_key] : NULL;
}

/* Sets, for each edge, the solid loops less the holes around what is above it. False if stopped. */
static bool count_nested(const struct loop_set *set, int32_t *above)
{
    struct arena *arena = set->figure->arena;
    struct nesting nesting = {set, ARENA_ARRAY(arena, struct loop, set->count),
                              ARENA_ARRAY(arena, struct loop *, set->count), 1};
    while (nesting.width < 2 * set->count)
        nesting.width *= 2;
    measure_loops(&nesting);
    rank_loops(&nesting);
    if (!find_borders(&nesting))
        return false;
    for (size_t edge = 0; edge < set->figure->edges.count; edge++)
        above[edge] = 0;
    /* A loop does not nest in one of its own size, such as its own mirror image. */
    uint32_t first_larger = set->count;
    size_t turns = 0;
    for (uint32_t rank = set->count; rank-- > 0;) {
        struct loop *loop = nesting.ranked[rank];
        if (rank + 1 < set->count && compare_sizes(loop, nesting.ranked[rank + 1]) != 0)
            first_larger = rank + 1;
        const struct loop *around = loop_around(&nesting, loop, first_larger);
        loop->is_hole = around && !around->is_hole;
        for (const struct border *border = loop->borders; border; border = border->next) {
            if (figure_is_stopped(set->figure, turns++))
                return false;
            above[border->edge] += loop->is_hole ? -border->step : border->step;
        }
    }
    add_up(set, above);
    return true;
}

const bool *figure_inside(const struct loop_set *set)
{
    const size_t count = set->figure->edges.count;
    bool *inside = ARENA_ARRAY(set->figure->arena, bool, count + 1);
    assert(set->count <= INT32_MAX / 2);
    if (set->count == 0)
        return inside;
    int32_t *above = ARENA_ARRAY(set->figure->arena, int32_t, count + 1);
    const bool is_plain = count_windings(set, above);
    if (!is_plain && !count_nested(set, above))
        return NULL;
    for (size_t edge = 0; edge < count; edge++)
        inside[edge] = is_plain ? above[edge] != 0 : above[edge] > 0;
    return inside;
}
