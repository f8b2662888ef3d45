#include "src/detail/recolour.h"

#include "src/base/hash_map.h"

/* A part that is still to be put into the copy. */
struct original {
    struct part **place;
    const struct part *part;
    const struct sighting *sighting;
};

struct recolouring {
    struct arena *arena;
    maker_colour *colour_of;
    void *context;
    struct hash_map copies; /* by original, so that what is shared stays so */
    ARRAY(struct original) pending;
};

static void make_repaint(struct part *copy, const struct part *original, uint32_t rgba)
{
    copy->kind = PART_REPAINT;
    copy->child = (struct part *)original;
    copy->rgba = rgba;
}

static void recolour_run(const struct recolouring *recolouring, const struct original *original,
                         struct part *copy)
{
    const struct part *part = original->part;
    bool has_one_maker = true;
    for (uint64_t i = 1; i < part->primitives; i++)
        has_one_maker &= part->run[i].maker == part->run[0].maker;
    if (has_one_maker) {
        make_repaint(
            copy, part,
            recolouring->colour_of(recolouring->context, original->sighting, part->run[0].maker));
        return;
    }
    struct primitive *run =
        arena_copy(recolouring->arena, part->run, part->primitives * sizeof *run);
    for (uint64_t i = 0; i < part->primitives; i++)
        run[i].look = look_painted(
            recolouring->colour_of(recolouring->context, original->sighting, run[i].maker));
    copy->run = run;
}

static struct part *copy_of(struct recolouring *recolouring, struct original original)
{
    const struct part *part = original.part;
    struct part *copy = arena_copy(recolouring->arena, part, sizeof *part);
    if (part->kind == PART_SIGHTING)
        original.sighting = part->sighting;
    copy->flags = PART_HAS_OPAQUE;
    if (part->kind == PART_RUN) {
        recolour_run(recolouring, &original, copy);
    } else if (part->kind == PART_TRANSFORM && part->transform->maker) {
        make_repaint(copy, part,
                     recolouring->colour_of(recolouring->context, original.sighting,
                                            part->transform->maker));
    } else {
        if (part->kind == PART_REPAINT)
            copy->kind = PART_PAINT;
        if (part->kind == PART_PAIR)
            ARRAY_PUSH(recolouring->arena, &recolouring->pending,
                       (struct original){&copy->second, part->second, original.sighting});
        ARRAY_PUSH(recolouring->arena, &recolouring->pending,
                   (struct original){&copy->child, part->child, original.sighting});
    }
    return copy;
}

static bool stays_as_it_is(const struct part *part)
{
    return !part || part->primitives == 0 ||
           (part->kind == PART_SIGHTING && part->sighting->failure);
}

struct part *selection_recoloured(struct selection *selection, maker_colour *colour_of,
                                  void *context)
{
    struct recolouring recolouring = {&selection->arena, colour_of, .context = context};
    struct part *model = NULL;
    ARRAY_PUSH(&selection->arena, &recolouring.pending,
               (struct original){&model, selection->model, NULL});
    while (recolouring.pending.count > 0) {
        const struct original next = ARRAY_POP(&recolouring.pending);
        const struct hash key = number_key((uintptr_t)next.part);
        *next.place = stays_as_it_is(next.part) ? (struct part *)next.part
                                                : hash_map_get(&recolouring.copies, key);
        if (*next.place || !next.part)
            continue;
        *next.place = copy_of(&recolouring, next);
        hash_map_put(&selection->arena, &recolouring.copies, key, *next.place);
    }
    return model;
}
