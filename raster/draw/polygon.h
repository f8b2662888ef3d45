/* Drawing triangles, flat quadrilaterals and lines into a tile. */
#ifndef CORBEL_RASTER_DRAW_POLYGON_H
#define CORBEL_RASTER_DRAW_POLYGON_H

#include "raster/draw/tile.h"

enum {
    SUBSAMPLES = 256,
    /* Corners this far around a tile's corner keep the edge functions within 32 bits. */
    GUARD_BAND = 960,
};

/* The local distance from the eye at which things are cut off. */
#define NEAR_PLANE 1e-9

struct vertex {
    struct clip_point clip;
    bool needs_clipping; /* otherwise the rest is set */
    int32_t x;           /* in 256ths of a sample */
    int32_t y;
    float nearness;
};

static inline int32_t snap_to_subsample(double position)
{
    return (int32_t)((position + GUARD_BAND + 32) * SUBSAMPLES + 0.5) -
           (GUARD_BAND + 32) * SUBSAMPLES;
}

ALWAYS_INLINE void vertex_set(struct vertex *vertex, struct clip_point clip)
{
    const double guard = GUARD_BAND * clip.w;
    vertex->clip = clip;
    vertex->needs_clipping =
        !(clip.w >= NEAR_PLANE && fabs(clip.x) <= guard && fabs(clip.y) <= guard);
    if (vertex->needs_clipping)
        return;
    const double inverse = 1 / clip.w;
    vertex->x = snap_to_subsample(clip.x * inverse);
    vertex->y = snap_to_subsample(clip.y * inverse);
    vertex->nearness = (float)(clip.n * inverse);
}

/* Makes those that the pass's cutaway removes need clipping. */
void mark_cut_vertices(const struct tile *tile, struct vertex *vertices, size_t count);

/* These fill corners with the tile's `fill.id` if they run anticlockwise in the picture. A sample
 * on an edge belongs to the polygon whose top or left edge it is. True if it changed a sample. */
bool draw_triangle(struct tile *tile, const struct vertex *a, const struct vertex *b,
                   const struct vertex *c);
bool draw_quad(struct tile *tile, const struct vertex *a, const struct vertex *b,
               const struct vertex *c, const struct vertex *d);

/* A line of the pass's width, pulled towards the eye so that it shows on the surface it lies in. */
bool draw_segment(struct tile *tile, struct clip_point from, struct clip_point to);

/* The factor by which that can raise a nearness. */
double segment_bias(const struct tile *tile);

#endif
