/* What a picture hides so far: for each block of samples, a nearness that all of them have. */
#ifndef CORBEL_RASTER_DRAW_COVER_H
#define CORBEL_RASTER_DRAW_COVER_H

#include "raster/draw/tile_pool.h"

/* A zeroed one is ready to be reset. */
struct cover {
    struct view view;
    int columns;
    int rows;
    float *nearness;
};

void cover_reset(struct cover *cover, const struct view *view);
void cover_free(struct cover *cover);

/* Adds the opaque solids of a pass, which has the cover's view. */
void cover_add(struct cover *cover, struct tile_pool *tile_pool, const struct pass *pass);

/* False if nothing in the bounds can be in the picture, even a line of this many samples' width. */
bool cover_may_show(const struct cover *cover, const struct bounds *bounds, double line_width);

#endif
