/* A picture in plain ASCII: strokes along its edges, and denser characters where it is darker. */
#ifndef CORBEL_RASTER_ENCODE_ASCII_H
#define CORBEL_RASTER_ENCODE_ASCII_H

#include "raster/encode/cells.h"

/* Clear pixels become spaces. */
void encode_ascii(const struct image *image, struct cell_grid *grid);

#endif
