/* How a picture should look. */
#ifndef CORBEL_RASTER_CAMERA_STYLE_H
#define CORBEL_RASTER_CAMERA_STYLE_H

#include "raster/camera/cutaway.h"

enum quality {
    QUALITY_GOOD,  /* four samples a pixel, shadows and ambient occlusion */
    QUALITY_DRAFT, /* one sample, plain lit faces */
};

enum ground_style { GROUND_NONE, GROUND_SHADOW, GROUND_GRID };

enum drawing {
    DRAWING_SHADED,
    DRAWING_WIREFRAME, /* the edges of each primitive */
    DRAWING_BOUNDS,    /* those of the boxes around small groups of them */
};

/* A style's haze that leaves it to the model: a world with details has some, and others none. */
#define HAZE_AUTO (-1.0)

struct style {
    enum quality quality;
    enum drawing drawing;
    enum ground_style ground;
    double grid_spacing; /* 0 to suit the model */
    uint32_t sky_rgba;   /* the background runs from this at the top to the next at the bottom */
    uint32_t floor_rgba;
    bool has_sun; /* otherwise the sun keeps its place beside the camera */
    struct bearing sun;
    double haze;     /* in a good picture, the distance at which half is lost; 0 for none */
    double fineness; /* details are fine from so many times as far away; 0 counts as 1 */
    struct cutaway cutaway;
    /* For a good picture. The colours multiply the usual light; 0 leaves it as it is. */
    uint32_t sunlight_rgba;
    uint32_t skylight_rgba;
    double exposure;        /* in stops */
    bool has_ground_height; /* otherwise the model stands on the ground */
    double ground_height;
};

#define LEAST_FINENESS (1.0 / 64)
#define MOST_FINENESS 64.0

static inline double style_fineness(const struct style *style)
{
    return style->fineness > 0 ? style->fineness : 1;
}

/* By the values of their enums; NULL ends them. */
extern const char *const drawing_names[];
extern const char *const ground_names[];

struct style style_default(void);

/* Settles HAZE_AUTO. A large world, if there is one, gets haze that thins with the camera's height,
 * and a blue sky in place of the usual background. */
void style_set_air(struct style *style, const struct bounds *world, const struct camera *camera);

#endif
