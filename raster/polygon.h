/* Drawing triangles, flat quadrilaterals and lines into a tile. */
#ifndef CORBEL_RASTER_POLYGON_H
#define CORBEL_RASTER_POLYGON_H

#include "raster/tile.h"

struct vertex {
    struct clip_point clip;
    bool needs_clipping; /* otherwise the rest is set */
    int32_t x;           /* in 256ths of a sample */
    int32_t y;
    float nearness;
};

struct vertex vertex_at(struct clip_point clip);

/* Fills 3 or 4 corners with the tile's `fill.id` if they run anticlockwise in the picture. A sample
 * on an edge belongs to the polygon whose top or left edge it is. True if it changed a sample. */
bool draw_polygon(struct tile *tile, const struct vertex *const *corners, int count);

/* A line of the pass's width, pulled towards the eye so that it shows on the surface it lies in. */
bool draw_segment(struct tile *tile, struct clip_point from, struct clip_point to);

/* The factor by which that can raise a nearness. */
double segment_bias(const struct tile *tile);

#endif
