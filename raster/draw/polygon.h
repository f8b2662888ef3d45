/* Drawing triangles, flat quadrilaterals and lines into a tile. */
#ifndef CORBEL_RASTER_DRAW_POLYGON_H
#define CORBEL_RASTER_DRAW_POLYGON_H

#include "raster/draw/tile.h"

enum {
    SUBSAMPLES = 256,
    /* Corners this far around a tile's corner keep the edge functions within 32 bits. */
    GUARD_BAND = 960,
    SNAP_OFFSET = GUARD_BAND + 32, /* makes any position positive */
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

/* In floats, as the kernels do it, since a polygon may share a corner with one of theirs. */
static inline int32_t snap_to_subsample(float position)
{
    return (int32_t)((position + SNAP_OFFSET) * SUBSAMPLES + 0.5F) - SNAP_OFFSET * SUBSAMPLES;
}

/* Positive if a point at this position, and this `w`, needs no clipping. It is never NaN. */
ALWAYS_INLINE float guard_slack(float x, float y, float w)
{
    const float across = GUARD_BAND - fabsf(x);
    const float down = GUARD_BAND - fabsf(y);
    const float ahead = w - (float)NEAR_PLANE;
    const float aside = MIN(across, down);
    return MIN(aside, ahead);
}

ALWAYS_INLINE void vertex_set(struct vertex *vertex, struct clip_point clip)
{
    const double inverse = 1 / clip.w;
    const float x = (float)(clip.x * inverse);
    const float y = (float)(clip.y * inverse);
    vertex->clip = clip;
    vertex->needs_clipping = !(guard_slack(x, y, (float)clip.w) > 0);
    if (vertex->needs_clipping)
        return;
    vertex->x = snap_to_subsample(x);
    vertex->y = snap_to_subsample(y);
    vertex->nearness = (float)(clip.n * inverse);
}

/* From one snapped corner to the next. */
ALWAYS_INLINE void polygon_set_edge(struct polygon *polygon, int k, int32_t from_x, int32_t from_y,
                                    int32_t to_x, int32_t to_y)
{
    const int64_t a = to_y - from_y;
    const int64_t b = from_x - to_x;
    const bool owns_samples_on_it = (a > 0) | ((a == 0) & (b >= 0));
    const int64_t c = -a * from_x - b * from_y - !owns_samples_on_it;
    polygon->a[k] = (int32_t)a;
    polygon->b[k] = (int32_t)b;
    /* Samples lie on quarters, so rounding down changes no sign. Nor does the clamp. */
    polygon->c[k] = (int32_t)CLAMP(c >> 6, -(1 << 30), 1 << 30);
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
