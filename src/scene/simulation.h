/* Simulating a scene's rigid bodies, with the Open Dynamics Engine. That has global state, so a
 * process runs one simulation at a time. */
#ifndef CORBEL_SCENE_SIMULATION_H
#define CORBEL_SCENE_SIMULATION_H

#include "src/scene/scene.h"

/* What has been simulated, in the arena. A zeroed one is empty. */
struct simulated {
    struct arena arena;
    struct motions motions; /* of the active bodies, each from its second frame on */
    struct map caches;      /* the path for each of them, by its name in the cache */
    struct diagnostics diagnostics;
};

struct simulation;

/* NULL after an error. All errors and warnings go into the result, which must outlive it. */
struct simulation *simulation_new(struct simulated *result);
void simulation_free(struct simulation *simulation);

/* Simulates the seconds since the last call, up to the scene's frame; the first has none. Bodies
 * start from where they are when it first sees them. The scene has been made with models and with
 * empty motions, and its actors are left out of place until its next update. False after an error.
 */
bool simulation_advance(struct simulation *simulation, struct scene *scene, double seconds);

#endif
