/* From a tile's visibility buffer to pixels. */
#ifndef CORBEL_RASTER_LIGHT_SHADE_H
#define CORBEL_RASTER_LIGHT_SHADE_H

#include "raster/light/shading.h"

/* The tile's pass has flat colours and one sample a pixel for a draft, else normals and four. */
void shade_tile(const struct shading *shading, struct tile *tile);

#endif
