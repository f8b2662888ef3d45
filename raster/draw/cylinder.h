/* Drawing a cylinder into a tile, with no more sides than its size there can show. */
#ifndef CORBEL_RASTER_DRAW_CYLINDER_H
#define CORBEL_RASTER_DRAW_CYLINDER_H

#include "raster/draw/tile.h"

void draw_cylinder(struct tile *tile, const struct instance *instance);

#endif
