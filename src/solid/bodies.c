#include "src/solid/bodies.h"

#include "src/model/precision.h"

enum { TURNS_BETWEEN_POLLS = 256 };

/* The most that the primitive's floats stand for, along any axis of the world. */
static double float_reach(const struct placed_primitive *placed)
{
    const struct primitive *primitive = &placed->primitive;
    struct vec3 reach = vec3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++) {
        if (primitive->shape == SHAPE_PATCH)
            reach = vec3_step(reach, vec3_abs(placed->linear.columns[axis]),
                              MAX(-primitive->low[axis], primitive->high[axis]));
        else
            reach = vec3_add(reach, vec3_abs(primitive_edge(primitive, axis)));
    }
    return MAX(reach.x, MAX(reach.y, reach.z));
}

static void add_primitive(struct arena *arena, struct bodies *bodies, int operand)
{
    const struct placed_primitive *placed = &ARRAY_LAST(&bodies->primitives);
    const struct primitive *primitive = &placed->primitive;
    if (primitive->shape == SHAPE_LINE || (primitive->shape != SHAPE_PATCH && primitive->flat))
        return;
    const uint32_t number = (uint32_t)bodies->primitives.count - 1;
    const struct body *last = bodies->all.count ? &ARRAY_LAST(&bodies->all) : NULL;
    if (primitive_starts_solid(primitive) || !last || last->first + last->count != number)
        ARRAY_PUSH(arena, &bodies->all,
                   (struct body){bounds_empty(), .primitives = placed, .first = number,
                                 .operand = operand});
    struct body *body = &ARRAY_LAST(&bodies->all);
    const struct bounds bounds = placed_primitive_loose_bounds(placed);
    const double tolerance =
        FLUSH_SHARE * float_reach(placed) + 0x1p-49 * greatest_coordinate(&bounds);
    const struct bounds wide = box_widened(&bounds, tolerance);
    body->bounds = bounds_union(&body->bounds, &wide);
    body->tolerance = MAX(body->tolerance, tolerance);
    body->triangles += primitive_triangle_count(primitive);
    body->count++;
}

static bool add_operand(struct arena *arena, struct stop *stop, const struct part *part,
                        int operand, struct bodies *bodies)
{
    if (!part || part->primitives == 0)
        return true;
    placed_parts pending = {0};
    ARRAY_PUSH(arena, &pending, place_model(part));
    for (size_t turn = 1; pending.count > 0; turn++) {
        if (turn % TURNS_BETWEEN_POLLS == 0 && stop_requested(stop))
            return false;
        const struct placed_part placed = ARRAY_POP(&pending);
        struct placed_part halves[2];
        for (int i = placed.part->kind == PART_PAIR ? place_halves(&placed, halves) : 0; i-- > 0;)
            ARRAY_PUSH(arena, &pending, halves[i]);
        for (uint64_t i = 0; placed.part->kind == PART_RUN && i < placed.part->primitives; i++) {
            place_primitive(&placed, i, &bodies->primitives.items[bodies->primitives.count++]);
            add_primitive(arena, bodies, operand);
        }
    }
    return true;
}

static bool meets_other_operand(const struct bodies *bodies, const struct box_tree *tree,
                                const struct body *body)
{
    struct box_search search = {.tree = tree};
    for (uint32_t i; box_search_next(&search, &body->bounds, &i);)
        if (bodies->all.items[i].operand != body->operand &&
            boxes_meet(&bodies->all.items[i].bounds, &body->bounds))
            return true;
    return false;
}

static bool find_clusters(struct arena *arena, struct stop *stop, enum boolean_rule rule,
                          struct bodies *bodies)
{
    struct body *all = bodies->all.items;
    const size_t count = bodies->all.count;
    const struct box_tree tree = box_tree_build(arena, BOXES_OF(all, count));
    for (size_t i = 0; i < count; i++) {
        if (i % TURNS_BETWEEN_POLLS == 0 && stop_requested(stop))
            return false;
        if (rule == BOOLEAN_INTERSECTION || (rule == BOOLEAN_DIFFERENCE && all[i].operand == 1))
            all[i].is_idle = !meets_other_operand(bodies, &tree, &all[i]);
    }
    uint32_t *sets = sets_new(arena, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i % TURNS_BETWEEN_POLLS == 0 && stop_requested(stop))
            return false;
        struct box_search search = {.tree = &tree};
        for (uint32_t j; !all[i].is_idle && box_search_next(&search, &all[i].bounds, &j);)
            if (j < i && !all[j].is_idle && boxes_meet(&all[i].bounds, &all[j].bounds))
                sets_join(sets, i, j);
    }
    bodies->cluster_count = sets_number(sets, count);
    bodies->clusters = bins_fill(arena, sets, count, bodies->cluster_count);
    return true;
}

bool bodies_find(struct arena *arena, struct stop *stop, const struct part *const operands[2],
                 enum boolean_rule rule, struct bodies *bodies)
{
    uint64_t primitives = 0;
    for (int i = 0; i < 2; i++)
        primitives = saturating_add(primitives, operands[i] ? operands[i]->primitives : 0);
    LIST_RESET(arena, &bodies->primitives, (size_t)MIN(primitives, UINT32_MAX));
    bodies->primitives.count = 0;
    for (int i = 0; i < 2; i++)
        if (!add_operand(arena, stop, operands[i], i, bodies))
            return false;
    return bodies->all.count == 0 || find_clusters(arena, stop, rule, bodies);
}
