#include "src/solid/net.h"

enum { EDGES_AT_A_TIME = 256, FEW_EDGES = 32, SHEETS_AHEAD = 4 };

void net_add_edge(struct net *net, uint32_t from, uint32_t to, uint32_t face, int32_t runs)
{
    if (face != NONE)
        net->faces.items[face].has_changed = true;
    ARRAY_PUSH(net->surface->arena, &net->edges,
               (struct net_edge){MIN(from, to), MAX(from, to), face, from < to ? runs : -runs});
}

static bool comes_before(const struct net_edge *a, const struct net_edge *b)
{
    if (a->low != b->low)
        return a->low < b->low;
    return a->high != b->high ? a->high < b->high : a->face < b->face;
}

/* Of edges with one low corner, which are nearly always few. */
static void sort_bin(struct arena *arena, struct net_edge *edges, size_t count)
{
    if (count > FEW_EDGES) {
        const struct net_edge *copy = arena_copy(arena, edges, count * sizeof *edges);
        struct keyed *order = LIST_ROOM(arena, struct keyed, count);
        for (uint32_t i = 0; i < count; i++)
            order[i] = (struct keyed){(uint64_t)edges[i].high << 32 | edges[i].face, i};
        keyed_sort(arena, order, count, &(keyed_list){0});
        for (size_t i = 0; i < count; i++)
            edges[i] = copy[order[i].item];
    }
    for (size_t i = 1; i < count; i++) {
        const struct net_edge moved = edges[i];
        size_t at = i;
        for (; at > 0 && comes_before(&moved, &edges[at - 1]); at--)
            edges[at] = edges[at - 1];
        edges[at] = moved;
    }
}

/* A sorted copy of the edges that were added since the last sort. */
static const struct net_edge *sort_added(const struct net *net)
{
    struct arena *arena = net->surface->scratch;
    const struct net_edge *added = net->edges.items + net->sorted_count;
    const size_t count = net->edges.count - net->sorted_count;
    uint32_t *ends = ARENA_ARRAY(arena, uint32_t, net->corners.count + 1);
    for (size_t i = 0; i < count; i++)
        ends[added[i].low + 1]++;
    for (size_t i = 0; i < net->corners.count; i++)
        ends[i + 1] += ends[i];
    struct net_edge *sorted = LIST_ROOM(arena, struct net_edge, count);
    for (size_t i = 0; i < count; i++)
        sorted[ends[added[i].low]++] = added[i];
    for (size_t low = 0, first = 0; low < net->corners.count; first = ends[low++])
        sort_bin(arena, sorted + first, ends[low] - first);
    return sorted;
}

void net_sort(struct net *net)
{
    struct net_edge *edges = net->edges.items;
    const size_t count = net->edges.count;
    const struct net_edge *added = sort_added(net);
    for (size_t old = net->sorted_count, fresh = count - old; fresh > 0;) {
        struct net_edge *last = &edges[old + fresh - 1];
        *last = old > 0 && comes_before(&added[fresh - 1], &edges[old - 1]) ? edges[--old]
                                                                            : added[--fresh];
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct net_edge edge = edges[i];
        while (i + 1 < count && !comes_before(&edge, &edges[i + 1]))
            edge.runs += edges[++i].runs;
        edges[kept] = edge;
        kept += edge.runs != 0 && edge.low != edge.high;
    }
    net->edges.count = kept;
    net->sorted_count = kept;
    arena_free(net->surface->scratch);
}

struct corner_index net_index(const struct net *net, const number_list *bundles)
{
    struct arena *arena = net->surface->arena;
    bool *is_used = ARENA_ARRAY(arena, bool, net->corners.count);
    for (size_t i = 0; i < bundles->count; i++) {
        is_used[net->edges.items[bundles->items[i]].low] = true;
        is_used[net->edges.items[bundles->items[i]].high] = true;
    }
    const size_t most = MIN(net->corners.count, 2 * bundles->count);
    struct corner_index index = {.corners = {LIST_ROOM(arena, uint32_t, most), 0, most},
                                 .points = LIST_ROOM(arena, struct vec3, most)};
    for (uint32_t i = 0; i < net->corners.count; i++) {
        if (!is_used[i])
            continue;
        index.points[index.corners.count] = net->corners.items[i].at;
        index.corners.items[index.corners.count++] = i;
    }
    index.tree =
        box_tree_build(arena, (struct box_source){index.points, index.points, sizeof(struct vec3),
                                                  index.corners.count});
    return index;
}

struct split {
    uint32_t bundle;
    uint32_t corner;
};

typedef ARRAY(struct split) split_list;

struct splitting {
    const struct net *net;
    const number_list *bundles;
    const struct corner_index *index;
    double distance;
    split_list *splits; /* for each batch: by edge, and along it */
};

struct probe {
    struct bounds box;
    struct vec3 start;
    struct vec3 run;
    double distance;
};

static bool passes_near(const struct bounds *box, const void *context)
{
    const struct probe *probe = context;
    if (!boxes_meet(box, &probe->box))
        return false;
    const struct vec3 miss =
        vec3_abs(vec3_cross(probe->run, vec3_subtract(bounds_centre(box), probe->start)));
    const struct bounds wide = box_widened(box, probe->distance);
    const struct vec3 half = vec3_scale(bounds_size(&wide), 0.5);
    const struct vec3 run = vec3_abs(probe->run);
    return miss.x <= half.y * run.z + half.z * run.y && miss.y <= half.z * run.x + half.x * run.z &&
           miss.z <= half.x * run.y + half.y * run.x;
}

static void find_splits(void *context, size_t number, struct worker *worker)
{
    const struct splitting *job = context;
    const struct net *net = job->net;
    const uint32_t bundle = job->bundles->items[number];
    const struct net_edge *edge = &net->edges.items[bundle];
    if (net->edges.items[net_bundle_end(net, bundle) - 1].face == NONE)
        return;
    const struct vec3 start = net->corners.items[edge->low].at;
    const struct vec3 end = net->corners.items[edge->high].at;
    const struct probe probe = {
        box_widened(&(struct bounds){vec3_min(start, end), vec3_max(start, end)}, job->distance),
        start, vec3_subtract(end, start), job->distance};
    const double square = vec3_dot(probe.run, probe.run);
    keyed_list found = {0};
    struct box_search search = {.tree = &job->index->tree};
    for (uint32_t i; box_search_where(&search, passes_near, &probe, &i);) {
        const uint32_t corner = job->index->corners.items[i];
        const struct vec3 offset = vec3_subtract(job->index->points[i], start);
        const double along = vec3_dot(offset, probe.run);
        const struct vec3 miss = vec3_cross(offset, probe.run);
        if (along > 0 && along < square && corner != edge->low && corner != edge->high &&
            vec3_dot(miss, miss) <= job->distance * job->distance * square)
            ARRAY_PUSH(&worker->scratch, &found, (struct keyed){key_of_number(along), corner});
    }
    if (found.count == 0)
        return;
    keyed_sort(&worker->arena, found.items, found.count, &worker->spare);
    for (size_t i = 0; i < found.count; i++)
        ARRAY_PUSH(&worker->arena, &job->splits[number / EDGES_AT_A_TIME],
                   (struct split){bundle, found.items[i].item});
    arena_free(&worker->scratch);
}

/* Adds the parts of the edge, and leaves the whole to be dropped by the next sort. */
static void split_edge(struct net *net, size_t edge, const struct split *splits, size_t count)
{
    const struct net_edge whole = net->edges.items[edge];
    for (size_t i = 0; i <= count; i++)
        net_add_edge(net, i > 0 ? splits[i - 1].corner : whole.low,
                     i < count ? splits[i].corner : whole.high, whole.face, whole.runs);
    net->edges.items[edge].runs = 0;
}

bool net_split(struct net *net, const number_list *bundles, const struct corner_index *index,
               double distance)
{
    const size_t batches = bundles->count / EDGES_AT_A_TIME + 1;
    struct splitting job = {net, bundles, index, distance,
                            ARENA_ARRAY(net->surface->arena, split_list, batches)};
    if (!surface_for(net->surface, bundles->count, EDGES_AT_A_TIME, find_splits, &job))
        return false;
    const struct net whole = *net;
    for (const split_list *list = job.splits; list < job.splits + batches; list++) {
        for (size_t first = 0, end; first < list->count; first = end) {
            const uint32_t bundle = list->items[first].bundle;
            for (end = first; end < list->count && list->items[end].bundle == bundle;)
                end++;
            for (size_t edge = net_bundle_end(&whole, bundle); edge-- > bundle;)
                split_edge(net, edge, &list->items[first], end - first);
        }
    }
    if (net->edges.count > whole.edges.count)
        net_sort(net);
    return true;
}

/* Weaving. */

struct weaver {
    struct net *net;
    uint32_t *table; /* of corners, by place */
    size_t mask;
};

static uint32_t corner_at(struct weaver *weaver, struct rim_corner corner)
{
    struct net *net = weaver->net;
    size_t place = grid_point_hash(corner.at) & weaver->mask;
    for (; weaver->table[place] != NONE; place = (place + 1) & weaver->mask) {
        struct rim_corner *known = &net->corners.items[weaver->table[place]];
        if (vec3_equal(known->at, corner.at)) {
            known->vertex = MIN(known->vertex, corner.vertex);
            return weaver->table[place];
        }
    }
    weaver->table[place] = (uint32_t)net->corners.count;
    net->corners.items[net->corners.count++] = corner;
    return weaver->table[place];
}

/* The table is larger than the caches. */
static void foresee(const struct weaver *weaver, const struct sheet *sheet)
{
    for (uint32_t i = 0; i < MIN(sheet->corner_count, FEW_EDGES); i++)
        __builtin_prefetch(&weaver->table[grid_point_hash(sheet->corners[i].at) & weaver->mask]);
}

static void add_sheet(struct weaver *weaver, const struct sheet *sheet, number_list *corners)
{
    struct net *net = weaver->net;
    const uint32_t face = sheet->first_flat->face;
    if (!net->faces.items[face].has_changed)
        net->faces.items[face].like = sheet->first_flat->triangles.items[0];
    LIST_RESET(net->surface->arena, corners, sheet->corner_count);
    for (uint32_t i = 0; i < sheet->corner_count; i++)
        corners->items[i] = corner_at(weaver, sheet->corners[i]);
    for (uint32_t i = 0; i < sheet->edge_count; i++)
        net_add_edge(net, corners->items[sheet->edges[i][0]], corners->items[sheet->edges[i][1]],
                     face, 1);
}

/* The edges of triangles that stay, beyond which lies a flat. */
static number_list find_borders(const struct surface *surface, const bool *stays)
{
    number_list borders = {0};
    for (size_t i = 0; i < surface->flats.count; i++) {
        const struct flat *flat = surface->flats.items[i];
        for (uint32_t k = 0; k < 3 * flat->triangles.count; k++) {
            const uint32_t twin = surface->facets[flat->triangles.items[k / 3]].twins[k % 3];
            if (stays[twin / 3])
                ARRAY_PUSH(surface->arena, &borders, twin);
        }
    }
    return borders;
}

static void add_border(struct weaver *weaver, uint32_t edge, double step)
{
    struct net *net = weaver->net;
    const struct surface *surface = net->surface;
    const uint32_t ends[2] = {edge_start(surface, edge), edge_end(surface, edge)};
    for (int i = 0; i < 2; i++) {
        if (net->corner_of[ends[i]] != NONE)
            continue;
        const struct point point = vertex_point(&surface->space, ends[i]);
        net->corner_of[ends[i]] = corner_at(
            weaver, (struct rim_corner){point_rounded(&surface->space, &point, step), ends[i]});
    }
    net_add_edge(net, net->corner_of[ends[0]], net->corner_of[ends[1]], NONE,
                 member_is_cutter(surface, member_of(surface, edge / 3)) ? -1 : 1);
}

static int32_t bundle_runs(const struct net *net, size_t first)
{
    int32_t runs = 0;
    for (size_t i = net_bundle_end(net, first); i-- > first;)
        runs += net->edges.items[i].runs;
    return runs;
}

static number_list find_unmatched(const struct net *net)
{
    number_list bundles = {0};
    for (size_t i = 0; i < net->edges.count; i = net_bundle_end(net, i))
        if (bundle_runs(net, i) != 0)
            ARRAY_PUSH(net->surface->arena, &bundles, (uint32_t)i);
    return bundles;
}

/* Moving vertices onto planes can turn a sliver of a flat over, which then has no rim. Each hole
 * that this leaves gets a face, which looks like one beside it. */
static void mend(struct net *net, const number_list *unmatched, uint32_t any_triangle)
{
    struct arena *arena = net->surface->arena;
    const struct net before = *net;
    uint32_t *holes = sets_new(arena, net->corners.count);
    uint32_t *face_of = list_of_none(arena, net->corners.count);
    for (size_t i = 0; i < unmatched->count; i++)
        sets_join(holes, before.edges.items[unmatched->items[i]].low,
                  before.edges.items[unmatched->items[i]].high);
    for (size_t i = 0; i < unmatched->count; i++) {
        const struct net_edge edge = before.edges.items[unmatched->items[i]];
        uint32_t *face = &face_of[sets_find(holes, edge.low)];
        if (*face == NONE) {
            const uint32_t like =
                edge.face == NONE ? any_triangle : net->faces.items[edge.face].like;
            *face = (uint32_t)net->faces.count;
            ARRAY_PUSH(arena, &net->faces, (struct net_face){.like = like});
        }
        net_add_edge(net, edge.low, edge.high, *face, -bundle_runs(&before, unmatched->items[i]));
    }
    net_sort(net);
}

bool net_weave(const struct surface *surface, const struct sheets *sheets, struct net *net)
{
    struct arena *arena = surface->arena;
    *net = (struct net){surface, .corner_of = list_of_none(arena, surface->vertex_count),
                        .faces = {ARENA_ARRAY(arena, struct net_face, surface->face_count),
                                  surface->face_count, surface->face_count}};
    const number_list borders = find_borders(surface, sheets->stays);
    size_t corners = borders.count;
    size_t edges = borders.count;
    for (uint32_t i = 0; i < sheets->count; i++) {
        corners += sheets->items[i].corner_count;
        edges += sheets->items[i].edge_count;
    }
    if (edges == 0)
        return true;
    net->corners.items = LIST_ROOM(arena, struct rim_corner, corners);
    net->edges.capacity = edges + edges / 2;
    net->edges.items = LIST_ROOM(arena, struct net_edge, net->edges.capacity);
    const size_t size = table_size_for(corners);
    struct weaver weaver = {net, list_of_none(surface->scratch, size), size - 1};
    number_list numbers = {0};
    for (uint32_t i = 0; i < sheets->count; i++) {
        foresee(&weaver, &sheets->items[MIN(i + SHEETS_AHEAD, sheets->count - 1)]);
        if (sheets->items[i].edge_count > 0)
            add_sheet(&weaver, &sheets->items[i], &numbers);
    }
    for (size_t i = 0; i < borders.count; i++)
        add_border(&weaver, borders.items[i], sheets->step);
    arena_free(surface->scratch);
    net_sort(net);

    /* A rim runs straight past the places where the faces beyond it change. */
    number_list unmatched = find_unmatched(net);
    if (unmatched.count > 0) {
        const struct corner_index index = net_index(net, &unmatched);
        if (!net_split(net, &unmatched, &index, 2 * sheets->step))
            return false;
        unmatched = find_unmatched(net);
    }
    if (unmatched.count > 0)
        mend(net, &unmatched, surface->flats.items[0]->triangles.items[0]);

    /* Vertices go back to where they were, so that a chain of booleans does not wear them away. */
    for (size_t i = 0; i < net->corners.count; i++)
        if (net->corners.items[i].vertex != NONE)
            net->corners.items[i].at = surface->space.vertices[net->corners.items[i].vertex];
    return true;
}
