/* Drawing lines into a tile: line primitives, and the edges of solids. */
#ifndef CORBEL_RASTER_DRAW_EDGES_H
#define CORBEL_RASTER_DRAW_EDGES_H

#include "raster/draw/tile.h"

void draw_edges(struct tile *tile, const struct instance *instance);
void draw_bounds(struct tile *tile, const struct placed_part *placed);

#endif
