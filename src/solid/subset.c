#include "src/solid/subset.h"

#include "src/base/array.h"

struct visit {
    const struct part *part;
    const uint32_t *kept_before; /* from its first primitive on */
    bool is_opened;              /* what is below it has been dealt with */
};

static struct part *some_of_run(struct geometry *geometry, const struct visit *visit)
{
    struct model model = model_empty();
    for (uint64_t i = 0; i < visit->part->primitives; i++) {
        if (visit->kept_before[i + 1] == visit->kept_before[i])
            continue;
        const struct primitive *primitive = &visit->part->run[i];
        struct model one = {.run = (struct primitive *)primitive, .run_length = 1};
        if (primitive->shape == SHAPE_PATCH) {
            const struct bounds box = {
                vec3(primitive->low[0], primitive->low[1], primitive->low[2]),
                vec3(primitive->high[0], primitive->high[1], primitive->high[2])};
            one.extent = bounds_moved(&box, primitive->origin);
        } else {
            one.extent = primitive_bounds(primitive);
        }
        model_append(geometry, &model, &one);
    }
    return model_part(geometry, &model);
}

/* The same part above others. A detail has done its work, and a pair may have lost a half. */
static struct part *above(struct geometry *geometry, const struct part *like, struct part *child,
                          struct part *second)
{
    if (like->kind == PART_PAIR && !(child && second))
        return child ? child : second;
    if (like->kind == PART_DETAIL || like->kind == PART_SIGHTING)
        return child;
    struct part *part = arena_copy(&geometry->parts, like, sizeof *like);
    part->child = child;
    if (like->kind == PART_PAIR)
        part->second = second;
    part_summarise(part);
    return part;
}

struct part *part_subset(struct geometry *geometry, struct arena *scratch, const struct part *whole,
                         const uint32_t *kept_before)
{
    ARRAY(struct visit) pending = {0};
    ARRAY(struct part *) made = {0};
    ARRAY_PUSH(scratch, &pending, (struct visit){whole, kept_before, false});
    while (pending.count > 0) {
        const struct visit visit = ARRAY_POP(&pending);
        const struct part *part = visit.part;
        const uint32_t kept = visit.kept_before[part->primitives] - visit.kept_before[0];
        struct part *result;
        if (visit.is_opened) {
            struct part *second = part->kind == PART_PAIR ? ARRAY_POP(&made) : NULL;
            result = above(geometry, part, ARRAY_POP(&made), second);
        } else if (kept == 0 || kept == part->primitives) {
            result = kept ? (struct part *)part : NULL;
        } else if (part->kind == PART_RUN) {
            result = some_of_run(geometry, &visit);
        } else {
            ARRAY_PUSH(scratch, &pending, (struct visit){part, visit.kept_before, true});
            if (part->kind == PART_PAIR)
                ARRAY_PUSH(scratch, &pending,
                           (struct visit){part->second, visit.kept_before + part->child->primitives,
                                          false});
            ARRAY_PUSH(scratch, &pending, (struct visit){part->child, visit.kept_before, false});
            continue;
        }
        ARRAY_PUSH(scratch, &made, result);
    }
    return made.items[0];
}
