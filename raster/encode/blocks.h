/* A picture as Unicode block elements in two colours a cell. */
#ifndef CORBEL_RASTER_ENCODE_BLOCKS_H
#define CORBEL_RASTER_ENCODE_BLOCKS_H

#include "raster/encode/cells.h"

/* Clear pixels become the terminal's background. `depth` is not COLOURS_NONE. */
void encode_blocks(const struct image *image, enum colour_depth depth, struct cell_grid *grid);

/* The index, from 16 up, of the nearest of xterm's 256 colours. */
int32_t nearest_of_256(uint32_t rgba);

#endif
