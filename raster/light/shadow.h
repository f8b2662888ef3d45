/* The sun's shadows: the model's depth as the sun sees it, over just what the picture shows. */
#ifndef CORBEL_RASTER_LIGHT_SHADOW_H
#define CORBEL_RASTER_LIGHT_SHADOW_H

#include "raster/light/survey.h"

enum { SHADOW_MAX_MAPS = 4 };

/* Serves the picture up to some distance; a deep picture gets several, so near shadows stay sharp.
 */
struct shadow_map {
    float farthest;
    int width;
    int height;
    float *nearness;
    /* The sample position and nearness of the picture's local origin, and of its local steps. */
    struct vec3f origin;
    struct vec3f to_x;
    struct vec3f to_y;
    struct vec3f to_nearness;
    float sample_size;  /* in the picture's local units */
    float sample_depth; /* the same length as a nearness */
};

/* A zeroed one is ready to be cast. */
struct shadows {
    struct camera_axes axes; /* of the sun */
    int count;
    struct shadow_map maps[SHADOW_MAX_MAPS];
};

/* `pass` is the picture's, with a model; `sun` points at the sun. */
void shadows_cast(struct shadows *shadows, struct tile_pool *tile_pool, const struct pass *pass,
                  const struct survey *survey, struct vec3 sun);
void shadows_free(struct shadows *shadows);

#endif
