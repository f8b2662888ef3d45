/* Ambient occlusion: how much of the sky each point sees, judged from its neighbours in the
 * picture. */
#ifndef CORBEL_RASTER_LIGHT_OCCLUSION_H
#define CORBEL_RASTER_LIGHT_OCCLUSION_H

#include "raster/light/survey.h"

enum { OCCLUSION_TAPS = 16 };

struct tap {
    int x;
    int y;
};

struct sky_sample {
    float distance;
    int32_t
        packed; /* a byte for each part of the normal, and one for how much of the sky is hidden */
};

/* A zeroed one is ready to be computed. */
struct occlusion {
    const struct survey *survey;
    /* Each sample of a small square looks in other directions, and smoothing averages over them. */
    struct tap taps[SURVEY_PHASES][SURVEY_PHASES][OCCLUSION_TAPS];
    float *measured;            /* laid out as the survey is */
    float *rough;               /* the same, smoothed along its rows */
    struct sky_sample *samples; /* the result, by rows that repeat their last */
    size_t row_samples;
    /* By row of the survey's squares: the columns outside which nothing hides any of the sky. */
    int32_t (*shaded)[2];
};

void occlusion_compute(struct occlusion *occlusion, const struct survey *survey, struct pool *pool,
                       const struct pass *pass);
void occlusion_free(struct occlusion *occlusion);

#endif
