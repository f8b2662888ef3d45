#include "src/model/visit.h"

struct placed_part place_wrapped(const struct part *part, const struct affine *map)
{
    return (struct placed_part){part, .look = look_unpainted(), .is_turned = map,
                                .map = map ? *map : affine_moving(vec3(0, 0, 0))};
}

ALWAYS_INLINE bool unwrap_one(struct placed_part *placed)
{
    const struct part *part = placed->part;
    if (part->kind == PART_RUN || part->kind == PART_PAIR || !part->child)
        return false;
    if (part->kind == PART_MOVE) {
        placed->map.move = placed->is_turned ? affine_apply(&placed->map, *part->move)
                                             : vec3_add(placed->map.move, *part->move);
    } else if (part->kind == PART_TRANSFORM) {
        placed->map = affine_multiply(&placed->map, &part->transform->map);
        placed->is_turned = true;
        placed->maker = placed->maker ? placed->maker : part->transform->maker;
    } else if (part->kind == PART_FINISH) {
        placed->look = look_within(look_finished(part->finish), placed->look);
    } else if (part->kind == PART_PAINT) {
        placed->look = look_within(look_painted(part->rgba), placed->look);
    } else if (part->kind == PART_REPAINT) {
        placed->look = look_within(look_repainted(part->rgba), placed->look);
    }
    placed->part = part->child;
    return true;
}

bool placed_unwrap_one(struct placed_part *placed)
{
    return unwrap_one(placed);
}

void placed_unwrap(struct placed_part *placed)
{
    while (unwrap_one(placed))
        continue;
}

struct placed_part place_model(const struct part *root)
{
    struct placed_part placed = place_wrapped(root, NULL);
    placed_unwrap(&placed);
    return placed;
}

void place_primitive(const struct placed_part *run, uint64_t index, struct placed_primitive *placed)
{
    struct primitive *primitive = &placed->primitive;
    *primitive = run->part->run[index];
    primitive->look = placed_look(run, primitive);
    if (run->maker)
        primitive_set_maker(primitive, run->maker);
    primitive->origin = run->is_turned ? affine_apply(&run->map, primitive->origin)
                                       : vec3_add(primitive->origin, run->map.move);
    placed->linear = run->map.linear;
    if (run->is_turned && primitive->shape != SHAPE_PATCH)
        primitive_turn(primitive, &run->map.linear);
}

struct bounds placed_primitive_bounds(const struct placed_primitive *placed)
{
    const struct primitive *primitive = &placed->primitive;
    if (primitive->shape != SHAPE_PATCH)
        return primitive_bounds(primitive);
    const struct affine map = {placed->linear, primitive->origin};
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < primitive->patch->point_count; i++)
        bounds_include(&bounds, affine_apply(&map, patch_point(primitive->patch, i)));
    return bounds;
}

struct bounds placed_primitive_loose_bounds(const struct placed_primitive *placed)
{
    const struct primitive *primitive = &placed->primitive;
    if (primitive->shape != SHAPE_PATCH)
        return primitive_bounds(primitive);
    const struct bounds own = {vec3(primitive->low[0], primitive->low[1], primitive->low[2]),
                               vec3(primitive->high[0], primitive->high[1], primitive->high[2])};
    return bounds_mapped(&own, &(struct affine){placed->linear, primitive->origin});
}

int place_halves(const struct placed_part *pair, struct placed_part halves[2])
{
    const struct part *const parts[2] = {pair->part->child, pair->part->second};
    uint64_t first = pair->first;
    int count = 0;
    for (int i = 0; i < 2; i++) {
        if (parts[i]->primitives == 0)
            continue;
        halves[count] = *pair;
        halves[count].part = parts[i];
        halves[count].first = first;
        placed_unwrap(&halves[count++]);
        first += parts[i]->primitives;
    }
    return count;
}

static bool shows_colour(const struct placed_part *placed, bool opaque)
{
    const uint32_t flags = placed->part->flags;
    const bool coat_matches = look_is_opaque(placed->look) == opaque;
    if (look_coat(placed->look) == COAT_REPAINT)
        return coat_matches;
    return flags & (opaque ? PART_HAS_OPAQUE : PART_HAS_TRANSLUCENT) ||
           (flags & PART_HAS_UNPAINTED && coat_matches);
}

bool placed_has_opaque(const struct placed_part *placed)
{
    return shows_colour(placed, true);
}

bool placed_has_translucent(const struct placed_part *placed)
{
    return shows_colour(placed, false);
}

bool next_run(placed_parts *pending, size_t floor, struct placed_part *run)
{
    while (pending->count > floor) {
        *run = ARRAY_POP(pending);
        if (run->part->kind != PART_PAIR)
            return true;
        struct placed_part halves[2];
        for (int i = place_halves(run, halves); i-- > 0;)
            ARRAY_PUSH(NULL, pending, halves[i]);
    }
    return false;
}

struct placed_primitive primitive_at(const struct part *root, uint64_t order)
{
    struct placed_part placed = place_model(root);
    while (placed.part->kind == PART_PAIR) {
        struct placed_part halves[2];
        const int count = place_halves(&placed, halves);
        placed = halves[count == 2 && order >= halves[1].first];
    }
    struct placed_primitive found;
    place_primitive(&placed, order - placed.first, &found);
    return found;
}
