/* Going through a model's primitives in order, with all working memory in an arena. */
#ifndef CORBEL_MODEL_TOUR_H
#define CORBEL_MODEL_TOUR_H

#include "src/model/visit.h"

/* Set the arena, and if need be the filter and its context; zero the rest. */
struct tour {
    struct arena *arena;
    /* Whether to enter a part that lies within some bounds. NULL enters all. */
    bool (*enters)(const void *context, const struct bounds *bounds);
    const void *context;
    placed_parts pending;
    struct placed_part run;
    uint64_t left; /* of the run's primitives */
};

/* The model may be NULL. Details that are still suspended are passed over. */
void tour_start(struct tour *tour, const struct part *model);

/* False at the end. */
bool tour_next(struct tour *tour, struct placed_primitive *placed);

#endif
