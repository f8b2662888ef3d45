/* Simulating a scene's rigid bodies, with the Open Dynamics Engine. */
#ifndef CORBEL_API_BAKE_H
#define CORBEL_API_BAKE_H

#include "src/api/film.h"

/* Whether this build can. */
bool bake_is_available(void);

/* Set the first five and zero the rest. */
struct bake {
    struct film *film; /* of a scene, and not yet at any frame */
    struct frame_range frames;
    double frames_per_second;
    void (*progress)(void *context, double share);
    void *context;

    struct arena arena;
    struct motions motions; /* of the active bodies, from the second frame on */
    struct map caches;      /* the path for each of them */
};

/* The bodies start from where they are at the first frame. False after an error, which is among
 * the film's diagnostics. Afterwards clear the film, and then free the arena. */
bool bake_run(struct bake *bake);

#endif
