/* What is needed to light the surfaces of a picture. */
#ifndef CORBEL_RASTER_LIGHT_SHADING_H
#define CORBEL_RASTER_LIGHT_SHADING_H

#include "raster/camera/style.h"
#include "raster/image/image.h"
#include "raster/image/srgb.h"
#include "raster/light/occlusion.h"
#include "raster/light/shadow.h"

struct shading {
    const struct style *style;
    const struct srgb_tables *tables;
    struct image *image;
    struct rays rays; /* for the picture's pixels */
    struct ground ground;
    float haze;        /* for each local unit of distance */
    uint32_t ink_rgba; /* stands out from the background */
    struct vec3f sun;
    struct vec3f sunlight;
    struct vec3f skylight;
    struct vec3f sky_tint;         /* of what metals mirror */
    float exposure;                /* a factor */
    struct vec3f half_way;         /* between the sun and the eye, for highlights */
    struct vec3f side;             /* the level direction of a weak second light */
    const struct shadows *shadows; /* NULL in a draft */
    const struct occlusion *occlusion;
};

#endif
