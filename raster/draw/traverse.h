/* Walking a model from front to back for one tile, skipping what is outside it or hidden. */
#ifndef CORBEL_RASTER_DRAW_TRAVERSE_H
#define CORBEL_RASTER_DRAW_TRAVERSE_H

#include "raster/draw/tile.h"

/* Draws the opaque primitives. The tile stays uncleared if none comes near it. */
void traverse_opaque(struct tile *tile);

/* Lists in the tile the translucent primitives that may show, farthest first. */
void traverse_translucent(struct tile *tile);

#endif
