#include "raster/draw/grouping.h"

#include "src/base/random.h"

#include <assert.h>
#include <stdlib.h>

enum {
    LEAST_SCATTERED = 1024, /* primitives */
    LEAST_SHARE = 8,        /* a scatter is looked for in parts of one in so many of the model */
    TRIAL_DESCENTS = 4,
    /* In a scatter, a part stays whole if the scatter is so many times as large across. */
    WHOLE_RATIO = 24,
    MOST_MEMBERS = 1 << 22,
    KEY_BITS = 10, /* for each axis, and for each round of sorting */
    KEY_STEPS = 1 << KEY_BITS,
    TASK_LENGTH = 256, /* in parts, or in groups */
};

/* Times the cube root of the number of clusters: as many parts as a ray meets in a poor hierarchy.
 */
#define MOST_VISITS 12.0

/* A member, with its box from the corner of the model's. */
struct candidate {
    float low[3];
    float high[3];
    struct member member;
};

/* A part that is one member, or a run whose primitives each are. */
struct piece {
    uint32_t first; /* candidate */
    bool is_whole;
};

struct gathering {
    struct grouping *grouping;
    struct vec3 origin;
    uint64_t least_primitives;
    struct bounds scatters; /* around all that were found */
    size_t count;           /* of candidates */
    struct candidate *candidates;
    uint64_t *keys; /* each is the Morton code of a candidate's middle, above its number */
    float key_origin[3];
    float key_scale;
};

static double placed_area(const struct placed_part *placed)
{
    const struct bounds bounds = placed_bounds(placed);
    const struct vec3 size = bounds_size(&bounds);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static double placed_size(const struct placed_part *placed)
{
    const struct bounds bounds = placed_bounds(placed);
    return vec3_length(bounds_size(&bounds));
}

/* A ray meets a box as often as its area says. This estimates the area of all the parts below one,
 * from those on the way to a single primitive. */
static double area_below(struct placed_part placed, uint64_t seed)
{
    const uint64_t total = placed.part->primitives;
    const uint64_t wanted = placed.first + random_mix(seed) % total;
    double area = 0;
    while (placed.part->primitives > MODEL_CLUSTER) {
        struct placed_part halves[2];
        const int count = place_halves(&placed, halves);
        placed = halves[count == 2 && wanted >= halves[1].first];
        area += placed_area(&placed) * (double)total / (double)placed.part->primitives;
    }
    return area;
}

static bool is_scattered(const struct placed_part *placed)
{
    /* The root is taken in steps of two, since a C library's own may round either way. */
    double visits = MOST_VISITS;
    for (uint64_t clusters = placed->part->primitives / MODEL_CLUSTER; clusters > 1; clusters /= 2)
        visits *= 1.26;
    for (uint64_t i = 1; i <= TRIAL_DESCENTS; i++)
        if (!(area_below(*placed, i) > visits * placed_area(placed)))
            return false;
    return true;
}

static void add_piece(struct gathering *gathering, const struct placed_part *placed, bool is_whole)
{
    ARRAY_PUSH(NULL, &gathering->grouping->parts, *placed);
    ARRAY_PUSH(NULL, &gathering->grouping->pieces,
               (struct piece){(uint32_t)gathering->count, is_whole});
    gathering->count += is_whole ? 1 : placed->part->primitives;
}

static void add_primitives(struct gathering *gathering, const struct placed_part *cluster)
{
    struct grouping *grouping = gathering->grouping;
    const size_t floor = grouping->pending.count;
    ARRAY_PUSH(NULL, &grouping->pending, *cluster);
    for (struct placed_part run; next_run(&grouping->pending, floor, &run);)
        add_piece(gathering, &run, false);
}

static void push_halves(placed_parts *pending, const struct placed_part *pair)
{
    struct placed_part halves[2];
    for (int i = place_halves(pair, halves); i-- > 0;)
        ARRAY_PUSH(NULL, pending, halves[i]);
}

static void break_up(struct gathering *gathering, const struct placed_part *scatter)
{
    struct grouping *grouping = gathering->grouping;
    const struct bounds bounds = placed_bounds(scatter);
    const double largest_whole = placed_size(scatter) / WHOLE_RATIO;
    const size_t floor = grouping->pending.count;
    gathering->scatters = bounds_union(&gathering->scatters, &bounds);
    ARRAY_PUSH(NULL, &grouping->pending, *scatter);
    while (grouping->pending.count > floor) {
        const struct placed_part placed = ARRAY_POP(&grouping->pending);
        if (placed_size(&placed) <= largest_whole || gathering->count > MOST_MEMBERS)
            add_piece(gathering, &placed, true);
        else if (placed.part->primitives <= MODEL_CLUSTER)
            add_primitives(gathering, &placed);
        else
            push_halves(&grouping->pending, &placed);
    }
}

static void gather(struct gathering *gathering, const struct part *model)
{
    placed_parts *pending = &gathering->grouping->pending;
    pending->count = 0;
    ARRAY_PUSH(NULL, pending, place_model(model));
    while (pending->count > 0) {
        const struct placed_part placed = ARRAY_POP(pending);
        if (placed.part->primitives < gathering->least_primitives)
            add_piece(gathering, &placed, true);
        else if (is_scattered(&placed))
            break_up(gathering, &placed);
        else
            push_halves(pending, &placed);
    }
}

/* Puts two zeros between each two bits. */
static uint32_t spread_bits(uint32_t bits)
{
    bits = (bits | bits << 16) & 0x030000ff;
    bits = (bits | bits << 8) & 0x0300f00f;
    bits = (bits | bits << 4) & 0x030c30c3;
    return (bits | bits << 2) & 0x09249249;
}

/* Around its frame, whatever fills that. */
ALWAYS_INLINE struct bounds rough_bounds(const struct primitive *primitive)
{
    struct bounds bounds = {primitive->origin, primitive->origin};
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        if (primitive->shape == SHAPE_PATCH) {
            bounds.low.at[i] += primitive->low[i];
            bounds.high.at[i] += primitive->high[i];
            continue;
        }
        const float(*edges)[3] = primitive->edges;
        const float sum = edges[0][i] + edges[1][i] + edges[2][i];
        const float reach = fabsf(edges[0][i]) + fabsf(edges[1][i]) + fabsf(edges[2][i]);
        bounds.low.at[i] += (sum - reach) / 2;
        bounds.high.at[i] += (sum + reach) / 2;
    }
    return bounds;
}

ALWAYS_INLINE void set_candidate(const struct gathering *gathering, size_t index,
                                 const struct bounds *bounds, struct member member)
{
    struct candidate *candidate = &gathering->candidates[index];
    uint32_t code = 0;
    candidate->member = member;
    UNROLLED_FOR (int axis = 0; axis < 3; axis++) {
        const float low = (float)(bounds->low.at[axis] - gathering->origin.at[axis]);
        const float high = (float)(bounds->high.at[axis] - gathering->origin.at[axis]);
        const float step = ((low + high) / 2 - gathering->key_origin[axis]) * gathering->key_scale;
        candidate->low[axis] = low;
        candidate->high[axis] = high;
        code |= spread_bits((uint32_t)(step > 0 ? MIN(step, KEY_STEPS - 1) : 0)) << (2 - axis);
    }
    gathering->keys[index] = (uint64_t)code << 32 | index;
}

static void set_candidates(const struct gathering *gathering, uint32_t part)
{
    const struct placed_part *placed = &gathering->grouping->parts.items[part];
    const struct piece piece = gathering->grouping->pieces.items[part];
    if (piece.is_whole) {
        const struct bounds bounds = placed_bounds(placed);
        set_candidate(gathering, piece.first, &bounds, (struct member){.part = part});
        return;
    }
    for (uint32_t i = 0; i < placed->part->primitives; i++) {
        const struct primitive *primitive = &placed->part->run[i];
        struct bounds bounds = rough_bounds(primitive);
        bounds = placed->is_turned ? bounds_mapped(&bounds, &placed->map)
                                   : bounds_moved(&bounds, placed->map.move);
        set_candidate(gathering, piece.first + i, &bounds, (struct member){primitive, part, i});
    }
}

static void set_some_candidates(void *context, size_t task, int thread)
{
    (void)thread;
    const struct gathering *gathering = context;
    const size_t end = MIN((task + 1) * TASK_LENGTH, gathering->grouping->parts.count);
    for (size_t part = task * TASK_LENGTH; part < end; part++)
        set_candidates(gathering, (uint32_t)part);
}

static void make_candidates(struct gathering *gathering, struct pool *pool)
{
    struct grouping *grouping = gathering->grouping;
    const struct vec3 size = bounds_size(&gathering->scatters);
    for (int axis = 0; axis < 3; axis++)
        gathering->key_origin[axis] =
            (float)(gathering->scatters.low.at[axis] - gathering->origin.at[axis]);
    gathering->key_scale = (float)(KEY_STEPS / fmax(fmax(size.x, size.y), size.z));
    gathering->candidates = ARENA_UNCLEARED(&grouping->scratch, struct candidate, gathering->count);
    gathering->keys = ARENA_UNCLEARED(&grouping->scratch, uint64_t, gathering->count);
    pool_for(pool, grouping->parts.count / TASK_LENGTH + 1, set_some_candidates, gathering);
}

/* By their codes, in three rounds, into `spare`. */
static void sort_keys(uint64_t *keys, uint64_t *spare, size_t count)
{
    uint32_t starts[3][KEY_STEPS + 1] = {0};
    for (size_t i = 0; i < count; i++)
        UNROLLED_FOR (int round = 0; round < 3; round++)
            starts[round][(keys[i] >> (32 + round * KEY_BITS)) % KEY_STEPS + 1]++;
    for (int round = 0; round < 3; round++) {
        const uint64_t *from = round % 2 ? spare : keys;
        uint64_t *to = round % 2 ? keys : spare;
        for (int step = 1; step < KEY_STEPS; step++)
            starts[round][step] += starts[round][step - 1];
        for (size_t i = 0; i < count; i++)
            to[starts[round][(from[i] >> (32 + round * KEY_BITS)) % KEY_STEPS]++] = from[i];
    }
}

/* Where the highest bit in which the codes differ turns to 1; the middle if they are all equal. */
static size_t split_keys(const uint64_t *keys, size_t first, size_t end)
{
    const uint64_t differing = (keys[first] ^ keys[end - 1]) >> 32;
    if (differing == 0)
        return first + (end - first) / 2;
    const uint64_t bit = UINT64_C(1) << (95 - __builtin_clzll(differing));
    while (first < end) {
        const size_t middle = first + (end - first) / 2;
        if (keys[middle] & bit)
            end = middle;
        else
            first = middle + 1;
    }
    return first;
}

/* Without their bounds. It recurs no deeper than a key has bits. */
static void divide_group(const struct gathering *gathering, size_t index, size_t first, size_t end)
{
    struct grouping *grouping = gathering->grouping;
    if (end - first <= MODEL_CLUSTER) {
        grouping->groups.items[index].first = (uint32_t)first;
        grouping->groups.items[index].member_count = (uint32_t)(end - first);
        return;
    }
    const size_t middle = split_keys(gathering->keys, first, end);
    const size_t below = grouping->groups.count;
    assert(first < middle && middle < end);
    grouping->groups.items[index].first = (uint32_t)below;
    ARRAY_PUSH(NULL, &grouping->groups, (struct group){0});
    ARRAY_PUSH(NULL, &grouping->groups, (struct group){0});
    divide_group(gathering, below, first, middle);
    divide_group(gathering, below + 1, middle, end);
}

static void take_members(const struct gathering *gathering, struct group *group)
{
    const struct candidate *candidates = gathering->candidates;
    const uint64_t *keys = gathering->keys;
    struct candidate all = candidates[(uint32_t)keys[group->first]];
    for (size_t i = group->first; i < group->first + group->member_count; i++) {
        const size_t ahead = MIN(i + MODEL_CLUSTER, gathering->count - 1);
        __builtin_prefetch(&candidates[(uint32_t)keys[ahead]]);
        const struct candidate *candidate = &candidates[(uint32_t)keys[i]];
        UNROLLED_FOR (int axis = 0; axis < 3; axis++) {
            all.low[axis] = MIN(all.low[axis], candidate->low[axis]);
            all.high[axis] = MAX(all.high[axis], candidate->high[axis]);
        }
        gathering->grouping->members[i] = candidate->member;
    }
    for (int axis = 0; axis < 3; axis++) {
        const double rounding = 1e-6 * fabsf(all.high[axis]);
        group->bounds.low.at[axis] = gathering->origin.at[axis] + all.low[axis] - rounding;
        group->bounds.high.at[axis] = gathering->origin.at[axis] + all.high[axis] + rounding;
    }
}

static void fill_some_groups(void *context, size_t task, int thread)
{
    (void)thread;
    const struct gathering *gathering = context;
    struct group *groups = gathering->grouping->groups.items;
    const size_t end = MIN((task + 1) * TASK_LENGTH, gathering->grouping->groups.count);
    for (size_t i = task * TASK_LENGTH; i < end; i++)
        if (groups[i].member_count > 0)
            take_members(gathering, &groups[i]);
}

static void make_groups(struct gathering *gathering, struct pool *pool)
{
    struct grouping *grouping = gathering->grouping;
    ARRAY_PUSH(NULL, &grouping->groups, (struct group){0});
    divide_group(gathering, 0, 0, gathering->count);
    grouping->members = ARENA_UNCLEARED(&grouping->arena, struct member, gathering->count);
    pool_for(pool, grouping->groups.count / TASK_LENGTH + 1, fill_some_groups, gathering);
    struct group *groups = grouping->groups.items;
    for (size_t i = grouping->groups.count; i-- > 0;)
        if (groups[i].member_count == 0)
            groups[i].bounds =
                bounds_union(&groups[groups[i].first].bounds, &groups[groups[i].first + 1].bounds);
}

bool grouping_make(struct grouping *grouping, struct pool *pool, const struct part *model)
{
    struct gathering gathering = {grouping, model->bounds.low,
                                  MAX(model->primitives / LEAST_SHARE, LEAST_SCATTERED),
                                  .scatters = bounds_empty()};
    grouping->groups.count = 0;
    grouping->parts.count = 0;
    grouping->pieces.count = 0;
    arena_free(&grouping->arena);
    gather(&gathering, model);
    if (bounds_is_empty(&gathering.scatters))
        return false;
    make_candidates(&gathering, pool);
    uint64_t *sorted = ARENA_UNCLEARED(&grouping->scratch, uint64_t, gathering.count);
    sort_keys(gathering.keys, sorted, gathering.count);
    gathering.keys = sorted;
    make_groups(&gathering, pool);
    arena_free(&grouping->scratch);
    return true;
}

void grouping_free(struct grouping *grouping)
{
    free(grouping->groups.items);
    arena_free(&grouping->arena);
    free(grouping->parts.items);
    free(grouping->pending.items);
    free(grouping->pieces.items);
    arena_free(&grouping->scratch);
}
