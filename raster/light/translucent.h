/* Laying a tile's translucent primitives over its pixels, from back to front at every sample. */
#ifndef CORBEL_RASTER_LIGHT_TRANSLUCENT_H
#define CORBEL_RASTER_LIGHT_TRANSLUCENT_H

#include "raster/light/shading.h"

/* The opaque surfaces must be in the tile's samples, and shaded. A primitive shows only its nearest
 * surface at each sample. */
void blend_translucent(const struct shading *shading, struct tile *tile);

#endif
