/* From four samples to a pixel, lighting each face in it once. See lanes.h for how it is included.
 *
 * Every pixel's first sample is lit in place. The few that show another face wait in a queue, so
 * that they fill the lanes too. */
#ifndef CORBEL_RASTER_KERNELS_RESOLVE_H
#define CORBEL_RASTER_KERNELS_RESOLVE_H

#include "raster/kernels/even.h"

enum {
    BAND_PIXELS = 8 * TILE_PIXELS,
    PAINT_FIELDS = 4,
    MOST_QUEUED = 3 * BAND_PIXELS + LANES,
};

/* Some rows of a tile's pixels while they are lit. */
struct band {
    const struct shading *shading;
    const struct tile *tile;
    struct ground ground;
    int32_t least_id;
    enum sun_cover suns[TILE_PIXELS / CELL_PIXELS]; /* on the cells that it crosses */
    alignas(CACHE_LINE) float paint[PAINT_FIELDS][BAND_PIXELS];

    int queued;
    alignas(CACHE_LINE) float x[MOST_QUEUED];
    float y[MOST_QUEUED];
    float nearness[MOST_QUEUED];
    int32_t ids[MOST_QUEUED];
    float shares[MOST_QUEUED];
    uint16_t pixels[MOST_QUEUED];
};

/* Where one of a pixel's samples lies from its corner, along one side. */
ALWAYS_INLINE float sample_offset(const int32_t *pattern, int sample)
{
    const int32_t quarters = pattern[sample / 2 * BLOCK_SIDE + sample % 2];
    return 0.25F * (float)quarters;
}

/* Two neighbouring words of a row of samples, for each pixel from `x`. */
ALWAYS_INLINE void gather_pairs(const void *samples, int x, int sample_y, floats pair[2])
{
    const ints columns = lane_numbers() + x;
    const mask is_odd = lanes_negative(-(columns & 1));
    floats quads[4];
    gather_quads(samples, tile_index(0, sample_y) + (columns >> 1) * BLOCK_SAMPLES, quads);
    pair[0] = choose(is_odd, quads[2], quads[0]);
    pair[1] = choose(is_odd, quads[3], quads[1]);
}

/* For each sample, its face's share of the pixel; or 0 if an earlier sample shows that face. */
ALWAYS_INLINE void share_out(const ints ids[4], floats shares[4])
{
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        shares[i] = every(0.25F);
        UNROLLED_FOR (int later = i + 1; later < 4; later++)
            shares[i] = choose(lanes_equal(ids[i], ids[later]), shares[i] + 0.25F, shares[i]);
        UNROLLED_FOR (int earlier = 0; earlier < i; earlier++)
            shares[i] = choose(lanes_equal(ids[i], ids[earlier]), every(0), shares[i]);
    }
}

ALWAYS_INLINE void queue_samples(struct band *band, int x, int y, int sample, floats shares)
{
    const struct tile *tile = band->tile;
    const float offset_x = sample_offset(tile->fill.pattern->x, sample);
    const float at_y = (float)(2 * y) + sample_offset(tile->fill.pattern->y, sample);
    float share_of[LANES];
    store(share_of, shares);
    int at = band->queued;
    for (uint32_t lanes = mask_bits(lanes_less(every(0), shares)); lanes;
         lanes &= lanes - 1, at++) {
        const int lane = __builtin_ctz(lanes);
        const int index = tile_index(2 * (x + lane) + sample % 2, 2 * y + sample / 2);
        const int32_t id = tile->samples.ids[index];
        band->x[at] = (float)(2 * (x + lane)) + offset_x;
        band->y[at] = at_y;
        band->nearness[at] = tile->samples.nearness[index];
        band->ids[at] = id < band->least_id ? 0 : id;
        band->shares[at] = share_of[lane];
        band->pixels[at] = (uint16_t)((y * TILE_PIXELS + x + lane) % BAND_PIXELS);
    }
    band->queued = at;
}

static __attribute__((noinline)) void light_into(const struct band *band, floats x, floats y,
                                                 ints ids, floats nearness, floats shares,
                                                 enum sun_cover sun, float *paint, size_t stride)
{
    const struct paints lit =
        light_samples(band->shading, band->tile, &band->ground, x, y, ids, nearness, sun);
    store(paint, lit.light.x * shares);
    store(paint + stride, lit.light.y * shares);
    store(paint + 2 * stride, lit.light.z * shares);
    store(paint + 3 * stride, lit.alpha * shares);
}

ALWAYS_INLINE void light_first_samples(struct band *band, int x, int y)
{
    const struct tile *tile = band->tile;
    ints ids[4] = {0};
    floats nearness[2] = {0};
    floats shares[4] = {every(1)};
    const enum sun_cover sun = band->suns[x / CELL_PIXELS];
    if (tile->cleared && sun != SUN_DAPPLED) { /* so the cell shows one face */
        ids[0] = every_int(tile->samples.ids[tile_index(2 * x, 2 * y)]);
        gather_pairs(tile->samples.nearness, x, 2 * y, nearness);
    } else if (tile->cleared) {
        floats words[4];
        gather_pairs(tile->samples.ids, x, 2 * y, words);
        gather_pairs(tile->samples.ids, x, 2 * y + 1, words + 2);
        gather_pairs(tile->samples.nearness, x, 2 * y, nearness);
        UNROLLED_FOR (int i = 0; i < 4; i++)
            ids[i] = choose_ints(lanes_negative(bits_of(words[i]) - band->least_id), every_int(0),
                                 bits_of(words[i]));
        share_out(ids, shares);
        UNROLLED_FOR (int i = 1; i < 4; i++)
            queue_samples(band, x, y, i, shares[i]);
    }
    light_into(band,
               CONVERT_LANES((lane_numbers() + x) * 2, floats) +
                   sample_offset(tile->fill.pattern->x, 0),
               every((float)(2 * y) + sample_offset(tile->fill.pattern->y, 0)), ids[0], nearness[0],
               shares[0], sun, &band->paint[0][(y * TILE_PIXELS + x) % BAND_PIXELS], BAND_PIXELS);
}

static void light_queue(struct band *band)
{
    store(band->x + band->queued, every(0));
    store(band->y + band->queued, every(0));
    store(band->nearness + band->queued, every(0));
    store(band->shares + band->queued, every(0));
    store_ints(band->ids + band->queued, every_int(0));
    for (int at = 0; at < band->queued; at += LANES) {
        float paint[PAINT_FIELDS][LANES];
        light_into(band, load(band->x + at), load(band->y + at), load_ints(band->ids + at),
                   load(band->nearness + at), load(band->shares + at), SUN_DAPPLED, paint[0],
                   LANES);
        const int count = MIN(LANES, band->queued - at);
        for (int i = 0; i < count; i++) {
            const int pixel = band->pixels[at + i];
            UNROLLED_FOR (int field = 0; field < PAINT_FIELDS; field++)
                band->paint[field][pixel] += paint[field][i];
        }
    }
    band->queued = 0;
}

ALWAYS_INLINE void lay_paint(const struct band *band, int32_t *pixels, int x, int y)
{
    const int at = y * TILE_PIXELS + x;
    const int own = at % BAND_PIXELS;
    const struct paints paints = {
        {load(&band->paint[0][own]), load(&band->paint[1][own]), load(&band->paint[2][own])},
        load(&band->paint[3][own])};
    store_ints(pixels + at, paint_pixels(paints, load_ints(pixels + at)));
}

static void paint_cell(const struct band *band, int32_t *pixels, struct cell cell)
{
    const struct tile *tile = band->tile;
    const int first = tile_index(2 * cell.x, 2 * cell.y);
    const struct paints paints = light_samples(
        band->shading, tile, &band->ground,
        every((float)(2 * cell.x) + sample_offset(tile->fill.pattern->x, 0)),
        every((float)(2 * cell.y) + sample_offset(tile->fill.pattern->y, 0)),
        every_int(tile->cleared ? tile->samples.ids[first] : 0),
        every(tile->cleared ? tile->samples.nearness[first] : 0), band->suns[cell.x / CELL_PIXELS]);
    if (!mask_bits(lanes_less(every(0), paints.alpha)))
        return;
    const bool is_opaque = !mask_bits(lanes_less(paints.alpha, every(1)));
    const ints opaque = paint_pixels(paints, every_int(0));
    for (int y = cell.y; y < cell.y + CELL_PIXELS; y++) {
        for (int x = cell.x; x < cell.x + CELL_PIXELS; x += LANES) {
            int32_t *at = pixels + y * TILE_PIXELS + x;
            store_ints(at, is_opaque ? opaque : paint_pixels(paints, load_ints(at)));
        }
    }
}

/* Paints those of a row that are lit evenly, and returns a bit for each column of their pixels. */
static uint64_t paint_even_cells(struct band *band, struct tile *tile, int top)
{
    uint64_t painted = 0;
    for (struct cell cell = {0, top}; 2 * cell.x < tile->width; cell.x += CELL_PIXELS) {
        const struct cell_light light = judge_cell(band->shading, tile, cell);
        band->suns[cell.x / CELL_PIXELS] = light.sun;
        if (!light.is_even)
            continue;
        paint_cell(band, (int32_t *)tile->pixels, cell);
        painted |= ((UINT64_C(1) << CELL_PIXELS) - 1) << cell.x;
    }
    return painted;
}

static void light_pixels(const struct shading *shading, struct tile *tile, struct block_rect rect,
                         int32_t least_id)
{
    struct band band;
    band.shading = shading;
    band.tile = tile;
    band.ground = shading->ground;
    band.ground.visible = band.ground.visible && least_id == 0;
    band.least_id = least_id;
    band.queued = 0;
    for (size_t i = 0; i < COUNT_OF(band.suns); i++)
        band.suns[i] = SUN_DAPPLED;
    const int left = 2 * rect.left / LANES * LANES;
    uint64_t painted = 0;
    for (int top = 2 * rect.top; top < 2 * rect.bottom; top += BAND_PIXELS / TILE_PIXELS) {
        const int bottom = MIN(top + BAND_PIXELS / TILE_PIXELS, 2 * rect.bottom);
        if (least_id == 0 && top % CELL_PIXELS == 0 && !tile->pass->without_culling)
            painted = paint_even_cells(&band, tile, top);
        for (int y = top; y < bottom; y++)
            for (int x = left; x < 2 * rect.right; x += LANES)
                if (!(painted >> x & 1))
                    light_first_samples(&band, x, y);
        light_queue(&band);
        for (int y = top; y < bottom; y++)
            for (int x = left; x < 2 * rect.right; x += LANES)
                if (!(painted >> x & 1))
                    lay_paint(&band, (int32_t *)tile->pixels, x, y);
    }
}

#endif
