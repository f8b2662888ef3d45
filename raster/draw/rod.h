/* Drawing a cylinder whose sides are too small to tell as a curved solid, without polygons. */
#ifndef CORBEL_RASTER_DRAW_ROD_H
#define CORBEL_RASTER_DRAW_ROD_H

#include "raster/draw/cylinder.h"

/* For one that lies wholly before the eye, in a lane of the batch. False, with nothing drawn, if it
 * is seen too nearly from its end. */
bool draw_rod(struct tile *tile, const struct cylinder *cylinder, int lane);

#endif
