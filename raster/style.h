/* How a picture should look. */
#ifndef CORBEL_RASTER_STYLE_H
#define CORBEL_RASTER_STYLE_H

#include "raster/camera.h"

enum quality {
    QUALITY_GOOD,  /* four samples a pixel, shadows and ambient occlusion */
    QUALITY_DRAFT, /* one sample, plain lit faces */
};

enum ground_style { GROUND_NONE, GROUND_SHADOW, GROUND_GRID };

struct style {
    enum quality quality;
    enum ground_style ground;
    uint32_t sky_rgba; /* the background runs from this at the top to the next at the bottom */
    uint32_t floor_rgba;
    bool has_sun; /* otherwise the sun keeps its place beside the camera */
    struct bearing sun;
};

static inline struct style style_default(void)
{
    return (struct style){
        .ground = GROUND_SHADOW, .sky_rgba = 0xffc9b4a3, .floor_rgba = 0xffdfe1e2};
}

#endif
