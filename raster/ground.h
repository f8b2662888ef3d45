/* The level plane under a model, which shows only as shadows and grid lines on the background. */
#ifndef CORBEL_RASTER_GROUND_H
#define CORBEL_RASTER_GROUND_H

#include "raster/view.h"

/* In a view's local coordinates. */
struct ground {
    bool visible;
    struct vec3f centre; /* under the middle of the model */
    float radius;        /* of the model */
    float spacing;       /* of the grid: a power of ten in metres */
    float grid_x;        /* where a tenth line crosses */
    float grid_y;
};

struct ground ground_under(const struct view *view, const struct bounds *model);

/* The distance at which a sample's ray meets it. False if it does not. */
static inline bool ground_hit(const struct ground *ground, const struct rays *rays, float x,
                              float y, float *distance)
{
    const float height = rays_at(rays, x, y).z;
    const float fall = rays->orthographic ? rays->forward.z : height;
    if (!ground->visible || fall > -1e-4F)
        return false;
    *distance = (ground->centre.z - (rays->orthographic ? height : 0)) / fall;
    return true;
}

/* How much of the pixel at (x, y) the grid lines cover. They fade out away from the model. */
float ground_grid(const struct ground *ground, const struct rays *rays, float x, float y);

#endif
