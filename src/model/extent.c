#include "src/model/extent.h"

#include "src/base/memory.h"
#include "src/model/visit.h"

#include <stdlib.h>

/* For each side. Only parts above clusters count, so the result does not depend on the threads. */
enum { MOST_VISITS = 8192 };

struct search {
    struct placed_part root;
    struct bounds found;
    placed_parts pending;
};

/* The recursion is no deeper than a cluster has primitives. */
static void include_cluster(struct bounds *found, const struct placed_part *cluster)
{
    if (cluster->part->kind == PART_PAIR) {
        struct placed_part halves[2];
        for (int i = place_halves(cluster, halves); i-- > 0;)
            include_cluster(found, &halves[i]);
    } else if (cluster->part->kind == PART_RUN) {
        for (uint64_t i = 0; i < cluster->part->primitives; i++) {
            struct placed_primitive placed;
            place_primitive(cluster, i, &placed);
            const struct bounds own = placed_primitive_bounds(&placed);
            *found = bounds_union(found, &own);
        }
    } else {
        const struct bounds suspended = placed_bounds(cluster);
        *found = bounds_union(found, &suspended);
    }
}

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

static void search_side(struct search *search, int side)
{
    ARRAY_PUSH(NULL, &search->pending, search->root);
    for (int visits = 0; search->pending.count > 0; visits++) {
        const struct placed_part placed = ARRAY_POP(&search->pending);
        const struct bounds loose = placed_bounds(&placed);
        if (reach_of(&loose, side) <= reach_of(&search->found, side))
            continue;
        if (placed.part->primitives <= MODEL_CLUSTER) {
            include_cluster(&search->found, &placed);
        } else if (visits > MOST_VISITS) {
            search->found = bounds_union(&search->found, &loose);
        } else {
            struct placed_part halves[2];
            const int count = place_halves(&placed, halves);
            const bool swap =
                count == 2 && placed_reach(&halves[0], side) > placed_reach(&halves[1], side);
            for (int i = 0; i < count; i++)
                ARRAY_PUSH(NULL, &search->pending, halves[swap ? 1 - i : i]);
        }
    }
}

static void search_sides(void *context)
{
    for (int side = 0; side < 6; side++)
        search_side(context, side);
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
    return search.found;
}
