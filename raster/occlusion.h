/* Ambient occlusion: how much of the sky each point sees, judged from its neighbours in the
 * picture. */
#ifndef CORBEL_RASTER_OCCLUSION_H
#define CORBEL_RASTER_OCCLUSION_H

#include "raster/survey.h"

/* A zeroed one is ready to be computed. */
struct occlusion {
    const struct survey *survey;
    float *openness; /* for each of the survey's samples, in 0..1 */
    float *rough;    /* the same, half smoothed */
};

void occlusion_compute(struct occlusion *occlusion, const struct survey *survey, struct pool *pool,
                       struct stop *stop);
void occlusion_free(struct occlusion *occlusion);

/* The openness of a surface seen at a position in the picture's pixels. */
float occlusion_at(const struct occlusion *occlusion, float x, float y, float distance,
                   struct vec3f normal);

#endif
