/* Drawing the boxes of a tile's batch, which has been projected. */
#ifndef CORBEL_RASTER_DRAW_BOXES_H
#define CORBEL_RASTER_DRAW_BOXES_H

#include "raster/draw/tile.h"

/* Its first lanes have been set up. */
void draw_one_box(struct tile *tile, int lane, struct block_rect rect);

/* All the small ones. What the batch had set up is lost. */
void draw_small_boxes(struct tile *tile);

#endif
