#include "raster/draw/traverse.h"

#include "raster/draw/edges.h"
#include "raster/draw/shapes.h"
#include "src/model/rgba.h"

#include <assert.h>
#include <stdlib.h>

enum { CLUSTERS_BETWEEN_POLLS = 64, MOST_SAMPLES_ASKED = 32 };

/* A part's bounds, in local coordinates. */
struct local_box {
    struct vec3 centre;
    struct vec3 half;
};

static struct local_box local_box(const struct view *view, const struct bounds *bounds)
{
    /* Primitives keep their edges as floats, so they may stick out by that rounding. */
    const struct vec3 size = bounds_size(bounds);
    const double rounding = (size.x + size.y + size.z) * 1e-6;
    return (struct local_box){
        view_local(view, bounds_centre(bounds)),
        vec3_scale(vec3_add(size, vec3(rounding, rounding, rounding)), view->scale / 2)};
}

static double reach_along(const struct local_box *box, struct vec3 direction)
{
    return vec3_dot(box->half, vec3_abs(direction));
}

/* Whether the box lies beyond one of the two planes through the eye and the tile's opposite sides.
 */
static bool is_beside_tile(const struct tile *tile, const struct local_box *box,
                           struct vec3 sideways, double centre, int side)
{
    const struct view *view = &tile->view;
    const struct vec3 spread = vec3_scale(sideways, view->focal);
    const struct vec3 past_low = vec3_step(spread, view->axes.forward, centre + tile->lens.margin);
    const struct vec3 past_high =
        vec3_step(spread, view->axes.forward, centre - side - tile->lens.margin);
    return vec3_dot(box->centre, past_low) < -reach_along(box, past_low) ||
           vec3_dot(box->centre, past_high) > reach_along(box, past_high);
}

/* The samples that the box may cover along one side. False if there are none. */
static bool find_span(const struct tile *tile, const struct local_box *box, struct vec3 sideways,
                      double centre, int side, const double inverse_depths[2], int32_t span[2])
{
    const struct view *view = &tile->view;
    const double slope = vec3_dot(box->centre, sideways) * inverse_depths[0];
    const struct vec3 skewed =
        view->orthographic ? sideways : vec3_step(sideways, view->axes.forward, -slope);
    const double reach =
        reach_along(box, skewed) * inverse_depths[1] * view->focal + tile->lens.margin;
    const double middle = slope * view->focal + centre + 0.5;
    span[0] = (int32_t)CLAMP(middle - reach, 0, side);
    span[1] = (int32_t)CLAMP(middle + reach, 0, side);
    return span[0] < span[1];
}

/* A block at the edge of the sky, or of anything far, never hides what is behind its other samples.
 * So for a small part those are asked one by one. */
static bool may_be_seen(const struct tile *tile, const int32_t across[2], const int32_t down[2],
                        float nearness)
{
    const struct block_rect blocks = {across[0] / BLOCK_SIDE, down[0] / BLOCK_SIDE,
                                      (across[1] + BLOCK_SIDE - 1) / BLOCK_SIDE,
                                      (down[1] + BLOCK_SIDE - 1) / BLOCK_SIDE};
    if ((across[1] - across[0]) * (down[1] - down[0]) > MOST_SAMPLES_ASKED)
        return tile->pass->kernels->is_open(&tile->samples, blocks, nearness);
    for (int32_t y = down[0]; y < down[1]; y++)
        for (int32_t x = across[0]; x < across[1]; x++)
            if (tile->samples.nearness[tile_index(x, y)] < nearness)
                return true;
    return false;
}

static bool may_have_lines(const struct pass *pass, const struct part *part)
{
    return part->lines > 0 || pass->drawing != DRAWING_SHADED;
}

static bool may_show(struct tile *tile, const struct bounds *bounds, bool has_lines)
{
    const struct view *view = &tile->view;
    const struct local_box box = local_box(view, bounds);
    const double depth = vec3_dot(box.centre, view->axes.forward);
    const double closest = depth - reach_along(&box, view->axes.forward);
    if (tile->has_line_margins != has_lines)
        tile_set_margins(tile, has_lines);
    if (tile->pass->without_culling)
        return true;
    if (UNLIKELY(tile->pass->cutaway.side) &&
        cutaway_fate(&tile->pass->cutaway, bounds) == CUT_REMOVES)
        return false;
    if (tile->pass->least_depth > 0 && 2 * depth - closest < tile->pass->least_depth)
        return false;
    if (!view->orthographic && closest <= 0.9 * depth) {
        if (is_beside_tile(tile, &box, view->axes.right, view->centre_x, tile->width) ||
            is_beside_tile(tile, &box, view->axes.down, view->centre_y, tile->height))
            return false;
    }
    if (!view->orthographic && closest <= 0)
        return 2 * depth - closest > 0;

    const double inverse_depths[2] = {view->orthographic ? 1 : 1 / depth,
                                      view->orthographic ? 1 : 1 / closest};
    int32_t across[2];
    int32_t down[2];
    if (!find_span(tile, &box, view->axes.right, view->centre_x, tile->width, inverse_depths,
                   across) ||
        !find_span(tile, &box, view->axes.down, view->centre_y, tile->height, inverse_depths, down))
        return false;
    const float nearest =
        (float)(view->orthographic ? ORTHOGRAPHIC_FAR - closest : inverse_depths[1]);
    return !tile->cleared || may_be_seen(tile, across, down, nearest * tile->lens.depth_margin);
}

/* Of two boxes side by side, the one on the eye's side of the gap between them is in front. */
static bool is_in_front(const struct view *view, struct bounds first, struct bounds second)
{
    double least_overlap = INFINITY;
    bool in_front = true;
    for (int i = 0; i < 3; i++) {
        const double low = MAX(first.low.at[i], second.low.at[i]);
        const double high = MIN(first.high.at[i], second.high.at[i]);
        const double whole =
            MAX(first.high.at[i], second.high.at[i]) - MIN(first.low.at[i], second.low.at[i]);
        if (!(high - low < least_overlap * whole))
            continue;
        least_overlap = (high - low) / whole;
        const bool first_is_lower =
            first.low.at[i] + first.high.at[i] < second.low.at[i] + second.high.at[i];
        const bool eye_is_lower =
            view->orthographic ? view->axes.forward.at[i] > 0 : view->eye.at[i] < (low + high) / 2;
        in_front = first_is_lower == eye_is_lower;
    }
    return in_front;
}

/* A large model is not in the cache, and the walk would wait for each part in turn. */
static void prefetch_below(const struct part *part)
{
    if (part->kind == PART_PAIR) {
        __builtin_prefetch(part->child);
        __builtin_prefetch(&part->child->child);
        __builtin_prefetch(part->second);
        __builtin_prefetch(&part->second->child);
    }
    const size_t bytes = part->kind == PART_RUN ? part->primitives * sizeof *part->run : 0;
    for (size_t at = 0; at < bytes; at += CACHE_LINE)
        __builtin_prefetch((const char *)part->run + at);
}

/* The next cluster that may show. */
static bool next_cluster(struct tile *tile, bool opaque, struct placed_part *cluster)
{
    while (tile->pending.count > 0) {
        *cluster = ARRAY_POP(&tile->pending);
        const bool wanted = opaque ? placed_has_opaque(cluster) : placed_has_translucent(cluster);
        const struct bounds bounds = placed_bounds(cluster);
        if (!wanted || !may_show(tile, &bounds, may_have_lines(tile->pass, cluster->part)))
            continue;
        if (cluster->part->primitives <= MODEL_CLUSTER)
            return true;
        prefetch_below(cluster->part->child);
        prefetch_below(cluster->part->second);
        struct placed_part halves[2];
        const int count = place_halves(cluster, halves);
        const bool swap = count == 2 && is_in_front(&tile->view, placed_bounds(&halves[0]),
                                                    placed_bounds(&halves[1]));
        for (int i = 0; i < count; i++)
            ARRAY_PUSH(NULL, &tile->pending, halves[swap ? 1 - i : i]);
    }
    return false;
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
    struct instance *instance = &tile->instances[count];
    instance->primitive = primitive;
    instance->origin = vec3_subtract(vec3_add(primitive->origin, run->map.move), tile->view.eye);
    instance->order = run->first + index;
    instance->look = look;
    instance->linear = NULL;
    batch_set(tile, count);
    return count + 1;
}

static int gather_run(struct tile *tile, const struct placed_part *restrict run, bool opaque,
                      int count)
{
    const uint64_t length = run->part->primitives;
    for (uint64_t i = 0; i < length; i++)
        count = gather_primitive(tile, run, &run->part->run[i], i, opaque, count);
    return count;
}

static int gather(struct tile *tile, const struct placed_part *cluster, bool opaque)
{
    if (cluster->part->kind == PART_RUN)
        return gather_run(tile, cluster, opaque, 0);
    const size_t floor = tile->pending.count;
    int count = 0;
    ARRAY_PUSH(NULL, &tile->pending, *cluster);
    for (struct placed_part run; next_run(&tile->pending, floor, &run);)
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

static void walk_pending(struct tile *tile, bool opaque)
{
    struct placed_part cluster;
    for (size_t done = 1; next_cluster(tile, opaque, &cluster); done++) {
        const bool as_bounds = tile->pass->drawing == DRAWING_BOUNDS;
        const int count = as_bounds ? 0 : gather(tile, &cluster, opaque);
        tile_clear(tile);
        if (as_bounds && opaque)
            draw_bounds(tile, &cluster);
        if (count > 0)
            use_batch(tile, count, opaque);
        if (done % CLUSTERS_BETWEEN_POLLS == 0 && stop_requested(tile->pass->stop))
            return;
    }
}

static void prefetch_members(const struct grouping *grouping, const struct group *group)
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
            ARRAY_PUSH(NULL, &tile->pending, *part);
        else
            count = gather_primitive(tile, part, member->primitive, member->index, opaque, count);
    }
    if (count > 0) {
        tile_set_margins(tile, may_have_lines(tile->pass, tile->pass->model));
        tile_clear(tile);
        use_batch(tile, count, opaque);
    }
    walk_pending(tile, opaque);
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
        if (!may_show(tile, &group->bounds, may_have_lines(tile->pass, tile->pass->model)))
            continue;
        if (group->member_count > 0) {
            prefetch_members(tile->pass->grouping, group);
            if (waiting)
                use_members(tile, waiting, opaque);
            waiting = group;
            continue;
        }
        const struct group *halves = &groups[group->first];
        const bool swap = is_in_front(&tile->view, halves[0].bounds, halves[1].bounds);
        assert(count + 2 <= GROUPS_DEPTH);
        pending[count++] = &halves[swap];
        pending[count++] = &halves[!swap];
    }
    if (waiting)
        use_members(tile, waiting, opaque);
}

static void traverse(struct tile *tile, bool opaque)
{
    tile->pending.count = 0;
    tile_set_margins(tile, false);
    if (!tile->pass->model)
        return;
    const struct placed_part whole = place_model(tile->pass->model);
    if (!tile->pass->grouping) {
        ARRAY_PUSH(NULL, &tile->pending, whole);
        walk_pending(tile, opaque);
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
