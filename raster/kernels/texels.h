/* The kernel that paints a draft's decals, each sample with the nearest texel of a mipmap. See
 * lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_TEXELS_H
#define CORBEL_RASTER_KERNELS_TEXELS_H

#include "raster/draw/decals.h"
#include "raster/kernels/lanes.h"

/* A texel is up to about this many times as wide as a sample, squared. */
#define DRAFT_BLUR 3.0F

enum {
    FEW_FACES = 4,    /* a block's further ones are painted sample by sample */
    LEVEL_BLOCKS = 4, /* a face keeps its level along so many */
};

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

/* As `dimmed`, and opaque. */
ALWAYS_INLINE ints lanes_dimmed(ints rgba, int32_t factor)
{
    const ints red = (rgba & 0xff) * factor >> 8;
    const ints green = (rgba >> 8 & 0xff) * factor & 0xff00;
    const ints blue = (rgba >> 16 & 0xff) * factor >> 8 << 16;
    return red | green | blue | -(1 << 24);
}

/* A bit for each of a block's samples that has the id. */
ALWAYS_INLINE uint32_t samples_of(const int32_t *ids, int32_t id)
{
    uint32_t bits = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES)
        bits |= mask_bits(lanes_equal(load_ints(ids + i), every_int(id))) << i;
    return bits;
}

/* The samples of a block that show one face with an untinted image. */
struct swatch {
    alignas(CACHE_LINE) int32_t texels[BLOCK_SAMPLES]; /* their places in the level */
    const struct bitmap_level *level;
    int32_t id;
    int block;  /* along its row */
    int sample; /* one of them */
};

/* One row of blocks. Each step goes over all of it, so that the processor has several to work on
 * while it waits for a division or a texel. */
struct swatch_row {
    alignas(CACHE_LINE) int32_t colours[TILE_BLOCKS][BLOCK_SAMPLES];
    struct swatch swatches[TILE_BLOCKS * FEW_FACES];
    uint32_t painted[TILE_BLOCKS]; /* a bit for each sample that is in a swatch */
    int count;
    int top;
};

ALWAYS_INLINE void choose_level(const struct tile *tile, struct swatch *swatch, int top)
{
    const struct shown_decal *shown = &tile->decals[swatch->id];
    const int x = swatch->block * BLOCK_SIDE + (swatch->sample & 3);
    const int y = top + (swatch->sample >> 2);
    const struct decal_place place = decal_place_at(shown, (float)x + 0.5F, (float)y + 0.5F);
    const float across = decal_stride(shown, place, 0).square;
    const float down = decal_stride(shown, place, 1).square;
    swatch->level =
        &shown->bitmap->levels[mipmap_level(shown->bitmap, DRAFT_BLUR * MAX(across, down)) >> 8];
}

ALWAYS_INLINE void place_texels(const struct tile *tile, struct swatch *swatch, int top)
{
    const int32_t width = (int32_t)swatch->level->width;
    const int32_t height = (int32_t)swatch->level->height;
    floats planes[3][4];
    UNROLLED_FOR (int i = 0; i < 9; i++)
        planes[i / 3][i % 3] = every(tile->decals[swatch->id].planes[i / 3][i % 3]);
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES) {
        const floats x = block_places(tile->fill.pattern->x + i, swatch->block * BLOCK_SIDE);
        const floats y = block_places(tile->fill.pattern->y + i, top);
        const floats inverse = 1 / lanes_on_plane(planes[2], x, y);
        const ints columns = fractions_of(lanes_on_plane(planes[0], x, y) * inverse) * width >> 16;
        const ints rows = fractions_of(lanes_on_plane(planes[1], x, y) * inverse) * height >> 16;
        store_ints(swatch->texels + i, rows * width + columns);
    }
}

ALWAYS_INLINE void fetch_texels(struct swatch *swatch)
{
    const int32_t *texels = (const int32_t *)swatch->level->texels;
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES)
        store_ints(swatch->texels + i, gather_words(texels, load_ints(swatch->texels + i)));
}

ALWAYS_INLINE void light_texels(const struct tile *tile, const struct swatch *swatch,
                                struct swatch_row *row)
{
    const int32_t *ids = &tile->samples.ids[tile_index(swatch->block * BLOCK_SIDE, row->top)];
    int32_t *colours = row->colours[swatch->block];
    for (int i = 0; i < BLOCK_SAMPLES; i += LANES) {
        const ints lit =
            lanes_dimmed(load_ints(swatch->texels + i), (int32_t)brightness_of(tile, swatch->id));
        store_ints(colours + i, choose_ints(lanes_equal(load_ints(ids + i), every_int(swatch->id)),
                                            lit, load_ints(colours + i)));
    }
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

/* Returns which of the wanted samples are left to be painted one by one. */
ALWAYS_INLINE uint32_t find_swatches(const struct tile *tile, struct swatch_row *row, int block,
                                     uint32_t wanted)
{
    const int32_t *ids = &tile->samples.ids[tile_index(block * BLOCK_SIDE, row->top)];
    wanted &= ~samples_of(ids, 0);
    row->painted[block] = 0;
    for (int faces = 0; wanted && faces < FEW_FACES; faces++) {
        const int sample = __builtin_ctz(wanted);
        const uint32_t same = samples_of(ids, ids[sample]) & wanted;
        if (tile_has_decal(tile, ids[sample])) {
            if (tile->decals[ids[sample]].tints)
                break;
            struct swatch *swatch = &row->swatches[row->count++];
            swatch->id = ids[sample];
            swatch->block = block;
            swatch->sample = sample;
            row->painted[block] |= same;
        }
        wanted ^= same;
    }
    return wanted;
}

ALWAYS_INLINE void put_block(const int32_t *colours, uint32_t painted, uint32_t *pixels,
                             size_t stride)
{
    if (painted == 0xffff) {
        UNROLLED_FOR (size_t y = 0; y < BLOCK_SIDE; y++)
            memcpy(pixels + y * stride, colours + y * BLOCK_SIDE, BLOCK_SIDE * sizeof *pixels);
        return;
    }
    for (; painted; painted &= painted - 1) {
        const unsigned i = (unsigned)__builtin_ctz(painted);
        pixels[i / BLOCK_SIDE * stride + i % BLOCK_SIDE] = (uint32_t)colours[i];
    }
}

ALWAYS_INLINE void paint_row(const struct tile *tile, struct swatch_row *row, uint32_t *pixels,
                             size_t stride)
{
    const uint32_t rows = (1U << BLOCK_SIDE * MIN(BLOCK_SIDE, tile->height - row->top)) - 1;
    const int blocks = (tile->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    row->count = 0;
    for (int block = 0; block < blocks; block++) {
        const int left = block * BLOCK_SIDE;
        const uint32_t columns = ((1U << MIN(BLOCK_SIDE, tile->width - left)) - 1) * 0x1111;
        const uint32_t rest = find_swatches(tile, row, block, rows & columns);
        if (rest)
            paint_mixed_block(tile, rest, left, row->top, pixels + left, stride);
    }
    for (int i = 0; i < row->count; i++) {
        struct swatch *swatch = &row->swatches[i];
        if (i > 0 && swatch[-1].id == swatch->id && swatch->block % LEVEL_BLOCKS != 0)
            swatch->level = swatch[-1].level;
        else
            choose_level(tile, swatch, row->top);
    }
    for (int i = 0; i < row->count; i++)
        place_texels(tile, &row->swatches[i], row->top);
    for (int i = 0; i < row->count; i++)
        fetch_texels(&row->swatches[i]);
    for (int i = 0; i < row->count; i++)
        light_texels(tile, &row->swatches[i], row);
    for (int block = 0; row->count > 0 && block < blocks; block++)
        put_block(row->colours[block], row->painted[block], pixels + (size_t)block * BLOCK_SIDE,
                  stride);
}

static void paint_decals(const struct tile *tile, uint32_t *pixels, size_t stride)
{
    struct swatch_row row;
    memset(row.colours, 0, sizeof row.colours);
    for (row.top = 0; row.top < tile->height; row.top += BLOCK_SIDE)
        paint_row(tile, &row, pixels + (size_t)row.top * stride, stride);
}

#endif
