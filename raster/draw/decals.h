/* Triangles whose colour varies. They are filled as any other, and coloured when they are lit. */
#ifndef CORBEL_RASTER_DRAW_DECALS_H
#define CORBEL_RASTER_DRAW_DECALS_H

#include "raster/draw/polygon.h"

/* Notes the decals of the triangles that are shown, which are about to become the next surfaces. */
void keep_decals(struct tile *tile, const struct patch_drawing *drawing);

/* As draw_triangle, but it leaves the samples alone where the decal's image has a hole. The corners
 * are in the decal's order. */
bool draw_with_holes(struct tile *tile, const struct decal *decal, const struct vertex corners[3],
                     bool is_reversed);

static inline bool tile_has_decal(const struct tile *tile, int32_t id)
{
    return id / SURFACE_FACES < tile->decal_count && tile->decals[id / SURFACE_FACES].decal;
}

/* For a good picture: replaces the colours of those samples that show a decal. */
void filter_decals(const struct tile *tile, const int32_t *ids, const float *x, const float *y,
                   int32_t *colours, int count);

/* For a draft: paints them over the tile's pixels, whose rows are `stride` apart. */
void paint_decals(const struct tile *tile, uint32_t *pixels, size_t stride);

#endif
