/* Faces whose colour varies. They are filled as any other, and coloured when they are lit. */
#ifndef CORBEL_RASTER_DRAW_DECALS_H
#define CORBEL_RASTER_DRAW_DECALS_H

#include "raster/draw/polygon.h"

#include <string.h>

/* One face shows at most so many repeats from its first corner, which keeps 65536ths in 32 bits. */
#define DECAL_REACH 32000.0F

/* A decal in a tile. What varies over it is a plane, a x + b y + c, over the last plane. */
struct shown_decal {
    /* Across the image, down it, and the last. The first two end in its width and height. */
    float planes[3][4];
    const struct bitmap *bitmap; /* or NULL */
    const uint32_t *tints;       /* of the corners; NULL if there is an image, and they are white */
    float shares[2][4];          /* with tints: the planes of the second and the third's */
};

/* Notes the decal of one of a patch's triangles for an id of a surface that is about to be kept.
 * Surfaces come in their order. `origin` and `steps` place the patch's points. */
void keep_decal(struct tile *tile, int32_t id, const struct patch *patch, int triangle,
                const struct clip_point *origin, const struct clip_point steps[3]);

/* As draw_triangle, but it leaves the samples alone where the decal's image has a hole. The corners
 * are in the decal's order. */
bool draw_with_holes(struct tile *tile, const struct decal *decal, const struct vertex corners[3],
                     bool is_reversed);

/* For when a surface gets a lower number. */
void move_decals(struct tile *tile, size_t from, size_t to);

static inline bool tile_has_decal(const struct tile *tile, int32_t id)
{
    const uint32_t surface = (uint32_t)id / SURFACE_FACES;
    return surface < (uint32_t)tile->decal_count && tile->has_decals[surface];
}

/* For a good picture: replaces the colours of those samples that show a decal. */
void filter_decals(const struct tile *tile, const int32_t *ids, const float *x, const float *y,
                   int32_t *colours, int count);

/* A colour times the blend of its tints at a sample. */
uint32_t decal_tint(const struct shown_decal *shown, uint32_t rgba, float x, float y);

ALWAYS_INLINE float plane_at(const float plane[4], float x, float y)
{
    return plane[0] * x + plane[1] * y + plane[2];
}

struct decal_place {
    float coordinates[2];
    float inverse; /* of the last plane */
};

ALWAYS_INLINE struct decal_place decal_place_at(const struct shown_decal *shown, float x, float y)
{
    const float inverse = 1 / plane_at(shown->planes[2], x, y);
    return (struct decal_place){
        {plane_at(shown->planes[0], x, y) * inverse, plane_at(shown->planes[1], x, y) * inverse},
        inverse};
}

/* How the coordinates change from one sample to the next. */
struct decal_stride {
    float steps[2];
    float square; /* of its length in texels */
};

/* `way` is 0 for across the picture, and 1 for down it. */
ALWAYS_INLINE struct decal_stride decal_stride(const struct shown_decal *shown,
                                               struct decal_place place, int way)
{
    struct decal_stride stride = {0};
    UNROLLED_FOR (int i = 0; i < 2; i++) {
        stride.steps[i] =
            (shown->planes[i][way] - place.coordinates[i] * shown->planes[2][way]) * place.inverse;
        const float texels = stride.steps[i] * shown->planes[i][3];
        stride.square += texels * texels;
    }
    return stride;
}

/* In 256ths, for texels whose side has this square. A float's bits are nearly its logarithm. */
ALWAYS_INLINE int32_t mipmap_level(const struct bitmap *bitmap, float square)
{
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    const int32_t level = (int32_t)((bits & INT32_MAX) >> 16) - (127 << 7);
    return CLAMP(level, 0, (bitmap->level_count - 1) << 8);
}

/* The part of a coordinate within its repeat, in 65536ths. */
ALWAYS_INLINE uint32_t fraction_of(float coordinate)
{
    const float above = coordinate > -DECAL_REACH ? coordinate : -DECAL_REACH;
    return (uint32_t)(int32_t)(MIN(above, DECAL_REACH) * 65536) & 0xffff;
}

ALWAYS_INLINE uint32_t nearest_texel(const struct bitmap_level *level, uint32_t across,
                                     uint32_t down)
{
    return level
        ->texels[(down * level->height >> 16) * level->width + (across * level->width >> 16)];
}

#endif
