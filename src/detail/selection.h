/* A model with a choice made at each detail: a copy of the parts above details, for one picture.
 *
 * Whoever chooses takes the pending sightings, sets what is wanted of each, and resolves them,
 * which brings the details inside them. Nothing here knows a camera. */
#ifndef CORBEL_DETAIL_SELECTION_H
#define CORBEL_DETAIL_SELECTION_H

#include "src/detail/cache.h"

enum sighting_state {
    SIGHTING_FINE,
    SIGHTING_COARSE,
    SIGHTING_UNSEEN,  /* coarse or left out, since it is hidden or out of view */
    SIGHTING_WAITING, /* coarse, since time ran out */
    SIGHTING_FAILED,  /* coarse, or nothing if that has failed too */
    SIGHTING_STATES,
};

/* One appearance of a detail, and the model that it brought. The first stands for the root. */
struct sighting {
    struct block_request request;
    const struct affine *map;
    struct bounds bounds; /* in the world */
    double feature;       /* the same */
    int generation;
    /* For the chooser to set. */
    double rank; /* the highest is built first */
    double distance;
    enum sighting_state state;
    bool is_left_out;
    /* Once it is resolved. */
    struct part *slot;
    const struct branch *branch;             /* NULL if it is left out */
    const struct branch *failure;            /* or NULL */
    const struct cached_block *block;        /* that has the branch; NULL for the root's */
    const struct cached_block *failed_block; /* that has the failure, if any does */
    const struct tapes *tapes;               /* that the branch's makers belong to */
};

typedef ARRAY(struct sighting *) sightings;

/* How a sighting's own geometry is shown. A colour of 0 leaves it as it is. */
struct dress {
    bool is_hidden;
    uint32_t rgba;
};

struct graft;

/* Set the first six and zero the rest. */
struct selection {
    struct block_cache *cache;
    struct world world;
    struct dress (*dresser)(void *context, const struct sighting *sighting); /* may be NULL */
    void *context;
    const struct bounds *region; /* if not NULL, what is wholly outside it is left out */
    bool covers_paint;           /* the dresser's colours win over the model's own repaints */

    struct arena arena;
    struct branch root;
    struct part *model;
    sightings all;
    sightings pending;
    sightings resolved;             /* those with geometry, details or a failure, in order */
    ARRAY(struct part *) unsettled; /* each before those below it */
    ARRAY(struct graft) grafts;
};

/* `model` belongs to the synthesis, and may be NULL. */
void selection_start(struct selection *selection, const struct synthesis *synthesis,
                     const struct part *model);

/* Builds and adds the branches that the sightings want, by rank. They are not among the pending. */
void selection_resolve(struct selection *selection, sightings *chosen, double deadline);

/* Brings the model's counts and bounds up to date. What is pending counts as nothing. */
void selection_settle(struct selection *selection);

/* The one whose own geometry has the primitive at a place in the model. */
const struct sighting *selection_sighting_at(const struct selection *selection, uint64_t order);

/* Whether it failed only because the other blocks had taken the memory. */
bool sighting_was_crowded_out(const struct sighting *sighting);

/* The first that failed, by its own fault if any did; or NULL. Sets how many failed. */
const struct sighting *selection_failures(const struct selection *selection, size_t *count);

/* On the first blocks that needed too much memory. */
struct verdicts selection_verdicts(const struct selection *selection);

/* It can then be started again. */
void selection_clear(struct selection *selection);

#endif
