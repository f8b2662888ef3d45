/* Drawing what a cutaway leaves of a box. */
#ifndef CORBEL_RASTER_DRAW_CUT_BOX_H
#define CORBEL_RASTER_DRAW_CUT_BOX_H

#include "raster/draw/tile.h"

/* Face by face, which is slower than a whole box's three pairs of planes. */
void draw_cut_box(struct tile *tile, const struct instance *instance);

#endif
