/* The level plane under a model, which shows only as shadows and grid lines on the background. */
#ifndef CORBEL_RASTER_LIGHT_GROUND_H
#define CORBEL_RASTER_LIGHT_GROUND_H

#include "raster/camera/view.h"

/* A ray that falls by less than this never meets it. */
#define GROUND_LEAST_FALL 1e-4F

/* In a view's local coordinates. */
struct ground {
    bool visible;
    struct vec3f centre; /* under the middle of the model */
    float radius;        /* of the model */
    float spacing;       /* of the grid */
    float grid_x;        /* where a tenth line crosses */
    float grid_y;
};

/* Of the grid: a power of ten in metres. */
double ground_usual_spacing(const struct bounds *model);

/* With a spacing of 0, the usual one. */
struct ground ground_under(const struct view *view, const struct bounds *model, double spacing);

/* How much of the pixel at (x, y) the grid lines cover. They fade out away from the model. */
float ground_grid(const struct ground *ground, const struct rays *rays, float x, float y);

#endif
