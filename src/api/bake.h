/* Taking a film's rigid bodies through a simulation, and writing their caches. */
#ifndef CORBEL_API_BAKE_H
#define CORBEL_API_BAKE_H

#include "src/api/saving.h"

struct bake {
    struct film *film;         /* of a scene, and not yet at any frame; it is cleared at the end */
    struct frame_range frames; /* with a step of 1; the bodies start where they are at the first */
    double frames_per_second;
    const char *path; /* of one file for all bodies, or NULL for the caches that they name */
    void (*progress)(void *context, double share);
    void *context;
};

/* False after an error. Errors and warnings go to the list. A scene may name any file, so without a
 * path only one that is plainly a cache is replaced. */
bool bake_run(const struct bake *bake, struct diagnostics *list);

#endif
