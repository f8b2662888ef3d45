/* The kernel that paints a draft's decals, each sample with the nearest texel of a mipmap. See
 * lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_TEXELS_H
#define CORBEL_RASTER_KERNELS_TEXELS_H

#include "raster/draw/decals.h"
#include "raster/kernels/lanes.h"

/* A texel is up to about this many times as wide as a sample, squared. */
#define DRAFT_BLUR 3.0F

ALWAYS_INLINE floats lanes_on_plane(const floats plane[4], floats x, floats y)
{
    return plane[0] * x + plane[1] * y + plane[2];
}

/* As fraction_of. */
ALWAYS_INLINE ints fractions_of(floats coordinate)
{
    const floats held = lanes_clamp(coordinate, -DECAL_REACH, DECAL_REACH);
    return CONVERT_LANES(held * 65536, ints) & 0xffff;
}

ALWAYS_INLINE floats block_places(const int32_t *quarters, int corner)
{
    return CONVERT_LANES(load_ints(quarters), floats) * 0.25F + (float)corner;
}

/* Such a surface was kept as white, so its colour is its brightness. */
ALWAYS_INLINE uint32_t brightness_of(const struct tile *tile, int32_t id)
{
    return rgba_channel(tile->colours[id], 0) + 1;
}

/* For a block that shows one untinted image all over. One level serves for all of it. */
ALWAYS_INLINE void paint_even_block(const struct tile *tile, int32_t id, int left, int top,
                                    uint32_t *pixels, size_t stride)
{
    const struct shown_decal *shown = &tile->decals[id];
    const struct decal_place middle = decal_place_at(shown, (float)left + 2, (float)top + 2);
    const float across = decal_stride(shown, middle, 0).square;
    const float down = decal_stride(shown, middle, 1).square;
    const struct bitmap_level *level =
        &shown->bitmap->levels[mipmap_level(shown->bitmap, DRAFT_BLUR * MAX(across, down)) >> 8];
    floats planes[3][4];
    UNROLLED_FOR (int i = 0; i < 9; i++)
        planes[i / 3][i % 3] = every(shown->planes[i / 3][i % 3]);
    int32_t words[BLOCK_SAMPLES];
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES) {
        const floats x = block_places(tile->fill.pattern->x + i, left);
        const floats y = block_places(tile->fill.pattern->y + i, top);
        const floats inverse = 1 / lanes_on_plane(planes[2], x, y);
        const ints columns =
            fractions_of(lanes_on_plane(planes[0], x, y) * inverse) * (int32_t)level->width >> 16;
        const ints rows =
            fractions_of(lanes_on_plane(planes[1], x, y) * inverse) * (int32_t)level->height >> 16;
        store_ints(words + i, rows * (int32_t)level->width + columns);
    }
    uint32_t colours[BLOCK_SAMPLES];
    const uint32_t factor = brightness_of(tile, id);
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        colours[i] = level->texels[words[i]];
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        colours[i] = dimmed(colours[i] | rgba_pack(0, 0, 0, RGBA_OPAQUE), factor);
    UNROLLED_FOR (size_t y = 0; y < BLOCK_SIDE; y++)
        memcpy(pixels + y * stride, colours + y * BLOCK_SIDE, BLOCK_SIDE * sizeof *pixels);
}

struct block_places {
    int32_t fractions[2][BLOCK_SAMPLES];
    float squares[BLOCK_SAMPLES]; /* of the longer stride */
};

/* `ids` has 0 for a sample without a decal. */
ALWAYS_INLINE void place_samples(const struct tile *tile, const int32_t *ids, int left, int top,
                                 struct block_places *places)
{
    enum { WORDS = sizeof(struct shown_decal) / sizeof(float) };
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES) {
        const floats x = block_places(tile->fill.pattern->x + i, left);
        const floats y = block_places(tile->fill.pattern->y + i, top);
        const ints first = load_ints(ids + i) * WORDS;
        floats whole[4];
        gather_quads(tile->decals, first + 8, whole);
        const floats inverse = 1 / lanes_on_plane(whole, x, y);
        floats squares[2] = {every(0), every(0)};
        UNROLLED_FOR (int axis = 0; axis < 2; axis++) {
            floats plane[4];
            gather_quads(tile->decals, first + 4 * axis, plane);
            const floats coordinate = lanes_on_plane(plane, x, y) * inverse;
            store_ints(places->fractions[axis] + i, fractions_of(coordinate));
            UNROLLED_FOR (int way = 0; way < 2; way++) {
                const floats texels = (plane[way] - coordinate * whole[way]) * inverse * plane[3];
                squares[way] += texels * texels;
            }
        }
        store(places->squares + i,
              lanes_clamp(DRAFT_BLUR * lanes_max(squares[0], squares[1]), 1, 1e30F));
    }
}

/* `wanted` has a bit for each sample that is in the picture. */
static void paint_mixed_block(const struct tile *tile, uint32_t wanted, int left, int top,
                              uint32_t *pixels, size_t stride)
{
    const int32_t *all = &tile->samples.ids[tile_index(left, top)];
    int32_t ids[BLOCK_SAMPLES];
    UNROLLED_FOR (int i = 0; i < BLOCK_SAMPLES; i++) {
        const bool has_decal = tile_has_decal(tile, all[i]);
        ids[i] = has_decal ? all[i] : 0;
        wanted &= has_decal ? UINT32_MAX : ~(1U << i);
    }
    if (!wanted)
        return;
    struct block_places places;
    place_samples(tile, ids, left, top, &places);
    for (; wanted; wanted &= wanted - 1) {
        const unsigned i = (unsigned)__builtin_ctz(wanted);
        const struct shown_decal *shown = &tile->decals[ids[i]];
        uint32_t rgba = WHITE_RGBA;
        if (shown->bitmap)
            rgba = nearest_texel(
                &shown->bitmap->levels[mipmap_level(shown->bitmap, places.squares[i]) >> 8],
                (uint32_t)places.fractions[0][i], (uint32_t)places.fractions[1][i]);
        if (shown->tints)
            rgba = decal_tint(shown, rgba, (float)left + (float)tile->fill.pattern->x[i] / 4,
                              (float)top + (float)tile->fill.pattern->y[i] / 4);
        pixels[i / BLOCK_SIDE * stride + i % BLOCK_SIDE] =
            dimmed(rgba | rgba_pack(0, 0, 0, RGBA_OPAQUE), brightness_of(tile, ids[i]));
    }
}

static void paint_decals(const struct tile *tile, uint32_t *pixels, size_t stride)
{
    for (int top = 0; top < tile->height; top += BLOCK_SIDE) {
        const uint32_t rows = (1U << BLOCK_SIDE * MIN(BLOCK_SIDE, tile->height - top)) - 1;
        const int32_t *ids = &tile->samples.ids[tile_index(0, top)];
        for (int left = 0; left < tile->width; left += BLOCK_SIDE, ids += BLOCK_SAMPLES) {
            ints differences = every_int(0);
            for (int i = 0; i < BLOCK_SAMPLES; i += LANES)
                differences |= load_ints(ids + i) ^ ids[0];
            const bool is_even = !mask_bits(lanes_negative(-differences));
            if (is_even && !tile_has_decal(tile, ids[0]))
                continue;
            const uint32_t wanted =
                rows & ((1U << MIN(BLOCK_SIDE, tile->width - left)) - 1) * 0x1111;
            uint32_t *corner = pixels + (size_t)top * stride + left;
            if (is_even && wanted == 0xffff && !tile->decals[ids[0]].tints)
                paint_even_block(tile, ids[0], left, top, corner, stride);
            else
                paint_mixed_block(tile, wanted, left, top, corner, stride);
        }
    }
}

#endif
