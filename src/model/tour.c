#include "src/model/tour.h"

void tour_start(struct tour *tour, const struct part *model)
{
    tour->pending.count = 0;
    tour->left = 0;
    if (model && model->primitives > 0)
        ARRAY_PUSH(tour->arena, &tour->pending, place_model(model));
}

static void enter(struct tour *tour, const struct placed_part *placed)
{
    if (tour->enters) {
        const struct bounds bounds = placed_bounds(placed);
        if (!tour->enters(tour->context, &bounds))
            return;
    }
    if (placed->part->kind == PART_RUN) {
        tour->run = *placed;
        tour->left = placed->part->primitives;
    } else if (placed->part->kind == PART_PAIR) {
        struct placed_part halves[2];
        for (int i = place_halves(placed, halves); i-- > 0;)
            ARRAY_PUSH(tour->arena, &tour->pending, halves[i]);
    }
}

bool tour_next(struct tour *tour, struct placed_primitive *placed)
{
    while (tour->left == 0) {
        if (tour->pending.count == 0)
            return false;
        const struct placed_part next = ARRAY_POP(&tour->pending);
        enter(tour, &next);
    }
    place_primitive(&tour->run, tour->run.part->primitives - tour->left--, placed);
    return true;
}
