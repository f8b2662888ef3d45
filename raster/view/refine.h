/* Choosing the details that a picture needs: those in view, not hidden, and large enough.
 *
 * It goes from near to far in bands. Each band is finished and drawn before the next is looked at,
 * so only final geometry hides anything, and the choice depends on the camera and the graph alone.
 */
#ifndef CORBEL_RASTER_VIEW_REFINE_H
#define CORBEL_RASTER_VIEW_REFINE_H

#include "raster/draw/cover.h"
#include "raster/render/render.h"
#include "src/detail/selection.h"

/* A zeroed one is ready for use. */
struct refiner {
    struct cover cover;
    sightings wave;
    sightings later;
};

/* Resolves a selection that has been started, for a picture of this size. After the deadline, on
 * clock_seconds(), what is not built yet stays coarse. False if it was stopped. */
bool refine(struct refiner *refiner, struct selection *selection, struct tile_pool *tile_pool,
            const struct shot *shot, const int size[2], double deadline);

void refiner_free(struct refiner *refiner);

#endif
