/* Drawing a mesh's patch into a tile. */
#ifndef CORBEL_RASTER_PATCH_H
#define CORBEL_RASTER_PATCH_H

#include "raster/tile.h"

void draw_patch(struct tile *tile, const struct instance *instance);

#endif
