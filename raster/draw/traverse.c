#include "raster/draw/traverse.h"

#include "raster/draw/edges.h"
#include "raster/draw/shapes.h"
#include "raster/draw/sight.h"
#include "src/model/rgba.h"

#include <assert.h>
#include <stdlib.h>

enum { CLUSTERS_BETWEEN_POLLS = 64 };

static bool may_have_lines(const struct pass *pass, const struct part *part)
{
    return part->lines > 0 || pass->drawing != DRAWING_SHADED;
}

/* Of two boxes side by side, the one on the eye's side of the gap between them is in front. */
ALWAYS_INLINE bool is_in_front(const struct view *view, const struct bounds *first,
                               const struct bounds *second)
{
    double least_overlap = INFINITY;
    unsigned axis = 3;
    unsigned in_front = 1 << 3; /* a bit for each axis */
    UNROLLED_FOR (unsigned i = 0; i < 3; i++) {
        const double low = MAX(first->low.at[i], second->low.at[i]);
        const double high = MIN(first->high.at[i], second->high.at[i]);
        const double whole =
            MAX(first->high.at[i], second->high.at[i]) - MIN(first->low.at[i], second->low.at[i]);
        const double overlap = (high - low) / whole;
        const bool first_is_lower =
            first->low.at[i] + first->high.at[i] < second->low.at[i] + second->high.at[i];
        const bool eye_is_lower =
            view->orthographic ? view->axes.forward.at[i] > 0 : view->eye.at[i] < (low + high) / 2;
        in_front |= (unsigned)(first_is_lower == eye_is_lower) << i;
        axis = overlap < least_overlap ? i : axis;
        least_overlap = MIN(overlap, least_overlap);
    }
    return in_front >> axis & 1;
}

/* A large model is not in the cache, and the walk would wait for each part in turn. It is inlined
 * since gcc drops a call that only prefetches. */
ALWAYS_INLINE void prefetch_below(const struct part *part)
{
    if (part->kind == PART_PAIR) {
        __builtin_prefetch(part->child);
        __builtin_prefetch(&part->child->child);
        __builtin_prefetch(part->second);
        __builtin_prefetch(&part->second->child);
    }
    if (part->kind == PART_RUN)
        prefetch_bytes(part->run, part->primitives * sizeof *part->run);
}

ALWAYS_INLINE void put_ahead(struct tile *tile, const struct placed_part *placed,
                             const struct bounds *bounds)
{
    if (UNLIKELY(tile->ahead.count == tile->ahead.capacity))
        tile->ahead.items =
            array_grow(NULL, tile->ahead.items, &tile->ahead.capacity, sizeof *tile->ahead.items);
    struct sighted_part *next = &tile->ahead.items[tile->ahead.count];
    next->placed = *placed;
    next->sight = sight_of(tile, bounds, may_have_lines(tile->pass, placed->part));
    tile->ahead.count += sight_is_in_tile(&next->sight);
}

static void look_at_part(struct tile *tile, const struct placed_part *placed)
{
    const struct bounds bounds = placed_bounds(placed);
    put_ahead(tile, placed, &bounds);
}

static void look_at_halves(struct tile *tile, const struct placed_part *pair)
{
    struct placed_part halves[2];
    prefetch_below(pair->part->child);
    prefetch_below(pair->part->second);
    if (place_halves(pair, halves) < 2) {
        look_at_part(tile, &halves[0]);
        return;
    }
    const struct bounds bounds[2] = {placed_bounds(&halves[0]), placed_bounds(&halves[1])};
    const bool swap = is_in_front(&tile->view, &bounds[0], &bounds[1]);
    put_ahead(tile, &halves[swap], &bounds[swap]);
    put_ahead(tile, &halves[!swap], &bounds[!swap]);
}

/* The next cluster that may show, or NULL. It lasts until more is put ahead. */
static const struct placed_part *next_cluster(struct tile *tile, bool opaque)
{
    while (tile->ahead.count > 0) {
        const struct sighted_part *next = &tile->ahead.items[--tile->ahead.count];
        const struct placed_part *placed = &next->placed;
        if (!sight_is_open(tile, &next->sight) ||
            !(opaque ? placed_has_opaque(placed) : placed_has_translucent(placed)))
            continue;
        if (placed->part->primitives <= MODEL_CLUSTER)
            return placed;
        look_at_halves(tile, placed);
    }
    return NULL;
}

/* Adds one of a run's primitives to the batch, if it is opaque or translucent as wanted. Returns
 * the batch's new length. */
ALWAYS_INLINE int gather_primitive(struct tile *tile, const struct placed_part *restrict run,
                                   const struct primitive *primitive, uint64_t index, bool opaque,
                                   int count)
{
    const struct look look = placed_look(run, primitive);
    if (look_is_opaque(look) != opaque)
        return count;
    if (run->is_turned || !opaque) {
        place_primitive(run, index, &tile->turned[count]);
        batch_set_placed(tile, count, &tile->turned[count], run->first + index);
        return count + 1;
    }
    const struct vec3 origin =
        vec3_subtract(vec3_add(primitive->origin, run->map.move), tile->view.eye);
    batch_set(tile, count, (struct instance){primitive, origin, run->first + index, look, NULL});
    return count + 1;
}

static int gather_run(struct tile *tile, const struct placed_part *restrict run, bool opaque,
                      int count)
{
    const uint64_t length = run->part->primitives;
    const struct primitive *primitives = run->part->run;
    for (uint64_t i = 0; i < length; i++)
        count = gather_primitive(tile, run, &primitives[i], i, opaque, count);
    return count;
}

static int gather(struct tile *tile, const struct placed_part *cluster, bool opaque)
{
    if (cluster->part->kind == PART_RUN)
        return gather_run(tile, cluster, opaque, 0);
    int count = 0;
    tile->pending.count = 0;
    ARRAY_PUSH(NULL, &tile->pending, *cluster);
    for (struct placed_part run; next_run(&tile->pending, 0, &run);)
        count = gather_run(tile, &run, opaque, count);
    return count;
}

/* From the eye. */
static struct vec3 centre_of(const struct batch *batch, int lane)
{
    const struct lane_frame *frame = &batch->frames[lane];
    struct vec3 centre;
    for (int i = 0; i < 3; i++)
        centre.at[i] =
            frame->corner[i] + (frame->edges[0][i] + frame->edges[1][i] + frame->edges[2][i]) / 2;
    return centre;
}

static double depth_of(const struct tile *tile, int lane)
{
    const struct vec3 centre = centre_of(&tile->batch, lane);
    return vec3_dot(centre, tile->view.orthographic ? tile->view.axes.forward : centre);
}

static void use_batch(struct tile *tile, int count, bool opaque)
{
    if (opaque) {
        draw_batch(tile, count, depth_of(tile, count - 1) < depth_of(tile, 0));
        return;
    }
    const uint32_t showing = tile->pass->kernels->project(&tile->lens, &tile->batch, count);
    for (int lane = 0; lane < count; lane++) {
        if (showing >> lane & 1)
            ARRAY_PUSH(NULL, &tile->translucent,
                       (struct layer){tile->turned[lane], tile->instances[lane].order,
                                      depth_of(tile, lane)});
    }
}

static void walk_ahead(struct tile *tile, bool opaque)
{
    const struct placed_part *cluster;
    for (size_t done = 1; (cluster = next_cluster(tile, opaque)); done++) {
        tile_set_margins(tile, may_have_lines(tile->pass, cluster->part));
        const bool as_bounds = tile->pass->drawing == DRAWING_BOUNDS;
        const int count = as_bounds ? 0 : gather(tile, cluster, opaque);
        tile_clear(tile);
        if (as_bounds && opaque)
            draw_bounds(tile, cluster);
        if (count > 0)
            use_batch(tile, count, opaque);
        if (done % CLUSTERS_BETWEEN_POLLS == 0 && stop_requested(tile->pass->stop))
            return;
    }
}

ALWAYS_INLINE void prefetch_members(const struct grouping *grouping, const struct group *group)
{
    for (uint32_t i = 0; i < group->member_count; i++) {
        const struct member *member = &grouping->members[group->first + i];
        __builtin_prefetch(&grouping->parts.items[member->part]);
        __builtin_prefetch(&grouping->parts.items[member->part].map.move);
        if (!member->primitive)
            continue;
        __builtin_prefetch(member->primitive);
        __builtin_prefetch((const char *)(member->primitive + 1) - 1);
    }
}

static void use_members(struct tile *tile, const struct group *group, bool opaque)
{
    const struct grouping *grouping = tile->pass->grouping;
    const struct member *first = &grouping->members[group->first];
    const struct member *end = first + group->member_count;
    int count = 0;
    for (const struct member *member = first; member < end; member++) {
        const struct placed_part *part = &grouping->parts.items[member->part];
        if (!member->primitive)
            look_at_part(tile, part);
        else
            count = gather_primitive(tile, part, member->primitive, member->index, opaque, count);
    }
    if (count > 0) {
        tile_set_margins(tile, may_have_lines(tile->pass, tile->pass->model));
        tile_clear(tile);
        use_batch(tile, count, opaque);
    }
    walk_ahead(tile, opaque);
}

/* Members lie all over the memory, so each group is drawn only when the next is on its way. */
static void walk_groups(struct tile *tile, bool opaque)
{
    const struct group *groups = tile->pass->grouping->groups.items;
    const struct group *pending[GROUPS_DEPTH] = {groups};
    const struct group *waiting = NULL;
    for (size_t count = 1, done = 1; count > 0; done++) {
        if (done % CLUSTERS_BETWEEN_POLLS == 0 && stop_requested(tile->pass->stop))
            return;
        const struct group *group = pending[--count];
        const struct sight sight =
            sight_of(tile, &group->bounds, may_have_lines(tile->pass, tile->pass->model));
        if (!sight_is_in_tile(&sight) || !sight_is_open(tile, &sight))
            continue;
        if (group->member_count > 0) {
            prefetch_members(tile->pass->grouping, group);
            if (waiting)
                use_members(tile, waiting, opaque);
            waiting = group;
            continue;
        }
        const struct group *halves = &groups[group->first];
        const bool swap = is_in_front(&tile->view, &halves[0].bounds, &halves[1].bounds);
        assert(count + 2 <= GROUPS_DEPTH);
        pending[count++] = &halves[swap];
        pending[count++] = &halves[!swap];
    }
    if (waiting)
        use_members(tile, waiting, opaque);
}

static void traverse(struct tile *tile, bool opaque)
{
    tile->ahead.count = 0;
    tile->margins[0] = tile_margins(tile, false);
    tile->margins[1] = tile_margins(tile, true);
    tile_set_margins(tile, false);
    if (!tile->pass->model)
        return;
    const struct placed_part whole = place_model(tile->pass->model);
    if (!tile->pass->grouping) {
        look_at_part(tile, &whole);
        walk_ahead(tile, opaque);
    } else if (opaque || placed_has_translucent(&whole)) {
        walk_groups(tile, opaque);
    }
}

void traverse_opaque(struct tile *tile)
{
    traverse(tile, true);
}

static int compare_layers(const void *first, const void *second)
{
    const struct layer *a = first;
    const struct layer *b = second;
    if (a->depth != b->depth)
        return a->depth > b->depth ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void traverse_translucent(struct tile *tile)
{
    tile->translucent.count = 0;
    traverse(tile, false);
    if (tile->translucent.count > 1)
        qsort(tile->translucent.items, tile->translucent.count, sizeof(struct layer),
              compare_layers);
}
