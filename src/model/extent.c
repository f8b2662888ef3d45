#include "src/model/extent.h"

#include "src/base/memory.h"
#include "src/model/reach.h"

#include <assert.h>
#include <stdlib.h>

/* A plain search, which remembers nothing, settles most sides in far fewer visits than this. Only
 * parts above clusters count, so the result does not depend on the threads. */
enum { MOST_VISITS = 8192 };

struct search {
    struct placed_part root;
    struct bounds found;
    placed_parts pending;
    bool is_settled[6];
};

/* Sides 0 to 2 are the high ones. */
static double reach_of(const struct bounds *bounds, int side)
{
    return side < 3 ? bounds->high.at[side] : -bounds->low.at[side - 3];
}

static double placed_reach(const struct placed_part *placed, int side)
{
    const struct bounds bounds = placed_bounds(placed);
    return reach_of(&bounds, side);
}

/* False if it gave up. */
static bool search_side(struct search *search, int side)
{
    search->pending.count = 0;
    ARRAY_PUSH(NULL, &search->pending, search->root);
    for (int visits = 0; search->pending.count > 0; visits++) {
        const struct placed_part placed = ARRAY_POP(&search->pending);
        const struct bounds loose = placed_bounds(&placed);
        if (reach_of(&loose, side) <= reach_of(&search->found, side))
            continue;
        if (placed.part->primitives <= MODEL_CLUSTER) {
            include_cluster(&search->found, &placed);
        } else if (visits > MOST_VISITS) {
            return false;
        } else {
            struct placed_part halves[2];
            const int count = place_halves(&placed, halves);
            const bool swap =
                count == 2 && placed_reach(&halves[0], side) > placed_reach(&halves[1], side);
            for (int i = 0; i < count; i++)
                ARRAY_PUSH(NULL, &search->pending, halves[swap ? 1 - i : i]);
        }
    }
    return true;
}

static void search_sides(void *context)
{
    struct search *search = context;
    for (int side = 0; side < 6; side++)
        search->is_settled[side] = search_side(search, side);
}

static void settle_other_sides(struct search *search, const struct part *part,
                               const struct affine *map)
{
    const struct linear rows = linear_transposed(&map->linear);
    struct vec3 directions[6];
    double reaches[6];
    int sides[6];
    size_t count = 0;
    for (int side = 0; side < 6; side++) {
        if (search->is_settled[side])
            continue;
        sides[count] = side;
        directions[count++] = vec3_scale(rows.columns[side % 3], side < 3 ? 1 : -1);
    }
    if (count == 0)
        return;
    part_reaches(part, directions, count, reaches);
    for (size_t i = 0; i < count; i++) {
        const int axis = sides[i] % 3;
        if (sides[i] < 3)
            search->found.high.at[axis] = map->move.at[axis] + reaches[i];
        else
            search->found.low.at[axis] = map->move.at[axis] - reaches[i];
    }
}

static bool keeps_boxes_square(const struct linear *map)
{
    int terms = 0;
    for (int i = 0; i < 9; i++)
        terms += map->columns[i / 3].at[i % 3] != 0;
    return terms <= 3;
}

struct bounds extent_of_part(const struct part *part, const struct affine *map)
{
    assert(part->primitives > 0);
    if (keeps_boxes_square(&map->linear))
        return bounds_mapped(&part->bounds, map);
    struct search search = {place_wrapped(part, map), .found = bounds_empty()};
    placed_unwrap(&search.root);
    if (part->primitives <= MODEL_CLUSTER) {
        include_cluster(&search.found, &search.root);
        return search.found;
    }
    const bool finished = memory_guard(search_sides, &search);
    free(search.pending.items);
    if (!finished)
        memory_fail();
    settle_other_sides(&search, part, map);
    return search.found;
}
