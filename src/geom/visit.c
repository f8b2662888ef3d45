#include "src/geom/visit.h"

#include "src/geom/rgba.h"

/* Goes down through the parts that have one child. */
static void unwrap(struct placed_part *placed)
{
    const struct part *part = placed->part;
    for (; part->kind != PART_RUN && part->kind != PART_PAIR; part = part->child) {
        if (part->kind == PART_MOVE) {
            placed->move = vec3_add(placed->move, *part->move);
        } else if (part->kind != PART_DETAIL && placed->coat != COAT_REPAINT) {
            placed->coat = part->kind == PART_PAINT ? COAT_PAINT : COAT_REPAINT;
            placed->rgba = part->rgba;
        }
    }
    placed->part = part;
}

struct placed_part place_model(const struct part *root)
{
    struct placed_part placed = {.part = root, .rgba = UNPAINTED_RGBA};
    unwrap(&placed);
    return placed;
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
        unwrap(&halves[count++]);
        first += parts[i]->primitives;
    }
    return count;
}

static bool shows_colour(const struct placed_part *placed, bool opaque)
{
    const uint32_t flags = placed->part->flags;
    const bool coat_matches = rgba_is_opaque(placed->rgba) == opaque;
    if (placed->coat == COAT_REPAINT)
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
        if (run->part->kind == PART_RUN)
            return true;
        struct placed_part halves[2];
        for (int i = place_halves(run, halves); i-- > 0;)
            ARRAY_PUSH(NULL, pending, halves[i]);
    }
    return false;
}

const struct primitive *primitive_at(const struct part *root, uint64_t order)
{
    struct placed_part placed = place_model(root);
    while (placed.part->kind == PART_PAIR) {
        struct placed_part halves[2];
        const int count = place_halves(&placed, halves);
        placed = halves[count == 2 && order >= halves[1].first];
    }
    return &placed.part->run[order - placed.first];
}
