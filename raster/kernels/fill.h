/* Kernels that work on a block's samples at once. See lanes.h for how it is included.
 *
 * Every sample's nearness is computed from the tile's corner, never by stepping, so it does not
 * depend on the number of lanes. */
#ifndef CORBEL_RASTER_KERNELS_FILL_H
#define CORBEL_RASTER_KERNELS_FILL_H

#include "raster/kernels/lanes.h"

#include <stdlib.h>

/* A bit for each of a row's blocks, from the rectangle's left, that has a sample beyond `nearness`.
 */
ALWAYS_INLINE uint32_t open_in_row(const struct samples *samples, struct block_rect rect, int y,
                                   float nearness)
{
    const float *farthest = &samples->farthest[y * TILE_BLOCKS + rect.left];
    const int width = rect.right - rect.left;
    uint32_t open = mask_bits(lanes_less(load(farthest), every(nearness)));
    for (int x = LANES; x < width; x += LANES)
        open |= mask_bits(lanes_less(load(farthest + x), every(nearness))) << x;
    return open & (uint32_t)((UINT64_C(1) << width) - 1);
}

static bool is_open(const struct samples *samples, struct block_rect rect, float nearness)
{
    for (int y = rect.top; y < rect.bottom; y++)
        if (open_in_row(samples, rect, y, nearness))
            return true;
    return false;
}

/* For a rectangle that is no wider than 4 blocks, or than the lanes. */
ALWAYS_INLINE void choose_narrow_blocks(struct fill *fill, struct block_rect rect, float nearness)
{
    const uint32_t columns = (1U << (rect.right - rect.left)) - 1;
    uint16_t *next = fill->blocks;
    for (int top = rect.top; top < rect.bottom; top += 16) {
        const int first = top * TILE_BLOCKS + rect.left;
        const float *farthest = &fill->samples->farthest[first];
        uint64_t open = 0;
        for (ptrdiff_t y = MIN(16, rect.bottom - top); y-- > 0;)
            open = open << 4 |
                   (mask_bits(lanes_less(load(farthest + y * TILE_BLOCKS), every(nearness))) &
                    columns);
        for (; open; open &= open - 1) {
            const int bit = __builtin_ctzll(open);
            *next++ = (uint16_t)(first + (bit >> 2) * TILE_BLOCKS + (bit & 3));
        }
    }
    fill->block_count = (int)(next - fill->blocks);
}

/* Several rows go into one word, since each loop over bits ends in a branch that is hard to guess.
 */
static void choose_open_blocks(struct fill *fill, struct block_rect rect, float nearness,
                               const uint32_t *rows)
{
    if (!rows && rect.right - rect.left <= MIN(LANES, 4)) {
        choose_narrow_blocks(fill, rect, nearness);
        return;
    }
    const struct samples *samples = fill->samples;
    const int row_bits = 32 - __builtin_clz((unsigned)(rect.right - rect.left - 1) | 1);
    const int rows_at_once = 64 >> row_bits;
    uint16_t *next = fill->blocks;
    for (int top = rect.top; top < rect.bottom; top += rows_at_once) {
        uint64_t open = 0;
        for (int y = MIN(top + rows_at_once, rect.bottom); y-- > top;)
            open = open << (1 << row_bits) | (open_in_row(samples, rect, y, nearness) &
                                              (rows ? rows[y] >> rect.left : UINT32_MAX));
        for (const int first = top * TILE_BLOCKS + rect.left; open; open &= open - 1) {
            const int bit = __builtin_ctzll(open);
            *next++ =
                (uint16_t)(first + (bit >> row_bits) * TILE_BLOCKS + (bit & ((1 << row_bits) - 1)));
        }
    }
    fill->block_count = (int)(next - fill->blocks);
}

/* From block to block, in quarters. */
enum { BLOCK_STEP = 4 * BLOCK_SIDE };

/* An edge's function at the sample of block 0 that is furthest inside it. */
ALWAYS_INLINE int32_t edge_at_best(const struct polygon *polygon, int k)
{
    const int32_t a = polygon->a[k];
    const int32_t b = polygon->b[k];
    return polygon->c[k] + BLOCK_STEP / 2 * (a + b) + (BLOCK_STEP / 2 - 1) * (abs(a) + abs(b));
}

/* For a rectangle of up to 4 by 4 blocks, with a lane for each. */
ALWAYS_INLINE void choose_few_blocks(struct fill *fill, struct block_rect rect, float nearness,
                                     const struct polygon *polygon, int edge_count)
{
    float farthest[16];
    UNROLLED_FOR (int y = 0; y < 4; y++)
        memcpy(
            &farthest[4 * y],
            &fill->samples->farthest[MIN(rect.top + y, TILE_BLOCKS - 1) * TILE_BLOCKS + rect.left],
            4 * sizeof(float));
    uint32_t chosen = 0;
    for (int i = 0; i < 16; i += LANES) {
        const ints x = ((lane_numbers() + i) & 3) + rect.left;
        const ints y = ((lane_numbers() + i) >> 2) + rect.top;
        ints signs = ~((x - rect.right) & (y - rect.bottom));
        UNROLLED_FOR (int k = 0; k < edge_count; k++)
            signs |= x * (polygon->a[k] * BLOCK_STEP) + y * (polygon->b[k] * BLOCK_STEP) +
                     edge_at_best(polygon, k);
        chosen |=
            mask_bits(lanes_negative(~signs) & lanes_less(load(farthest + i), every(nearness)))
            << i;
    }
    uint16_t *next = fill->blocks;
    for (const int first = rect.top * TILE_BLOCKS + rect.left; chosen; chosen &= chosen - 1) {
        const int bit = __builtin_ctz(chosen);
        *next++ = (uint16_t)(first + (bit >> 2) * TILE_BLOCKS + (bit & 3));
    }
    fill->block_count = (int)(next - fill->blocks);
}

/* Finds where each edge crosses each row of blocks, with a lane for each row. A block counts if its
 * sample that is furthest inside may be so. */
ALWAYS_INLINE void choose_blocks_inside(struct fill *fill, struct block_rect rect, float nearness,
                                        const struct polygon *polygon, int edge_count)
{
    if (rect.right - rect.left <= 4 && rect.bottom - rect.top <= 4) {
        choose_few_blocks(fill, rect, nearness, polygon, edge_count);
        return;
    }
    const float *farthest = fill->samples->farthest;
    int count = 0;
    for (int top = rect.top; top < rect.bottom; top += LANES) {
        const floats rows = CONVERT_LANES(lane_numbers() + top, floats);
        floats first = every((float)rect.left);
        floats end = every((float)rect.right);
        UNROLLED_FOR (int k = 0; k < edge_count; k++) {
            const int32_t a = polygon->a[k];
            const int32_t b = polygon->b[k];
            /* The last term is more than the floats can lose. */
            const float rest =
                (float)edge_at_best(polygon, k) + ((float)(abs(a) + abs(b)) / 1024 + 1);
            const float per_block = -1 / ((float)(a * BLOCK_STEP) + 0x1p-20F);
            const floats crossing = (rows * (float)(b * BLOCK_STEP) + rest) * per_block + 1;
            first = lanes_max(first, lanes_min(crossing, every(a < 0 ? 0 : TILE_BLOCKS)));
            end = lanes_min(end, lanes_max(crossing, every(a < 0 ? 0 : TILE_BLOCKS)));
        }
        int32_t firsts[LANES];
        int32_t ends[LANES];
        store_ints(firsts, CONVERT_LANES(first, ints) + (lane_numbers() + top) * TILE_BLOCKS);
        store_ints(ends, CONVERT_LANES(end, ints) + (lane_numbers() + top) * TILE_BLOCKS);
        for (int i = 0; i < MIN(LANES, rect.bottom - top); i++) {
            for (int block = firsts[i]; block < ends[i]; block++) {
                fill->blocks[count] = (uint16_t)block;
                count += farthest[block] < nearness;
            }
        }
    }
    fill->block_count = count;
}

static void choose_polygon_blocks(struct fill *fill, struct block_rect rect, float nearness,
                                  const struct polygon *polygon)
{
    choose_blocks_inside(fill, rect, nearness, polygon, POLYGON_EDGES);
}

ALWAYS_INLINE void note_farthest(struct samples *samples, int block)
{
    const float *first = &samples->nearness[block * BLOCK_SAMPLES];
    floats farthest = load(first);
    for (int i = LANES; i < BLOCK_SAMPLES; i += LANES)
        farthest = lanes_min(farthest, load(first + i));
    samples->farthest[block] = least_lane(farthest);
}

ALWAYS_INLINE bool wins_tie(const struct fill *fill, int at)
{
    return fill->orders[fill->id / SURFACE_FACES] >=
           fill->orders[fill->samples->ids[at] / SURFACE_FACES];
}

static __attribute__((noinline)) bool settle_ties(const struct fill *fill, int at, uint32_t ties,
                                                  floats nearness, ints ids)
{
    float nearnesses[LANES];
    int32_t new_ids[LANES];
    store(nearnesses, nearness);
    store_ints(new_ids, ids);
    struct samples *samples = fill->samples;
    bool changed = false;
    for (int i = 0; i < LANES; i++) {
        if (!(ties >> i & 1) || !wins_tie(fill, at + i))
            continue;
        samples->ids[at + i] = new_ids[i];
        samples->nearness[at + i] = MAX(samples->nearness[at + i], nearnesses[i]);
        changed = true;
    }
    return changed;
}

/* The depth test, of samples whose nearness is 0 where the shape is not. Non-zero if it changed
 * one.
 */
ALWAYS_INLINE uint32_t commit(const struct fill *fill, struct samples *samples, int at,
                              floats nearness, ints ids)
{
    const floats old = load(&samples->nearness[at]);
    const mask wins = lanes_less(old * (1 + DEPTH_TIE), nearness);
    const uint32_t ties = mask_bits(lanes_less(old * (1 - DEPTH_TIE), nearness)) ^ mask_bits(wins);
    store(&samples->nearness[at], choose(wins, nearness, old));
    store_ints(&samples->ids[at], choose_ints(wins, ids, load_ints(&samples->ids[at])));
    if (UNLIKELY(ties))
        return mask_bits(wins) | settle_ties(fill, at, ties, nearness, ids);
    return mask_bits(wins);
}

ALWAYS_INLINE floats places_x(const struct fill *fill, unsigned block, int first)
{
    return load(&fill->places.x[block % TILE_BLOCKS][first]);
}

ALWAYS_INLINE floats places_y(const struct fill *fill, unsigned block, int first)
{
    return load(&fill->places.y[block / TILE_BLOCKS][first]);
}

ALWAYS_INLINE int block_left(unsigned block)
{
    return (int)(block % TILE_BLOCKS * BLOCK_SIDE);
}

ALWAYS_INLINE int block_top(unsigned block)
{
    return (int)(block / TILE_BLOCKS * BLOCK_SIDE);
}

/* One box in every lane. */
struct box_lanes {
    floats slabs[3][SLAB_FIELDS];
    ints ids[3];
};

ALWAYS_INLINE struct box_lanes spread_box(const struct batch *batch, int lane, const int32_t ids[3])
{
    struct box_lanes box;
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        box.ids[i] = every_int(ids[i]);
        UNROLLED_FOR (int field = 0; field < SLAB_FIELDS; field++)
            box.slabs[i][field] = every(batch->slabs[i][field][lane]);
    }
    return box;
}

struct entries {
    floats nearness;
    ints ids;
};

/* A ray enters a box at the farthest plane that faces the eye, if that is no farther than every
 * plane that faces away. `usual` is for a perspective eye that is between no pair. */
ALWAYS_INLINE struct entries enter_box(const struct box_lanes *box, floats x, floats y, bool usual)
{
    floats fronts[3];
    floats backs[3];
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        const floats *slab = box->slabs[i];
        fronts[i] = x * slab[SLAB_A] + (y * slab[SLAB_B] + slab[SLAB_C]);
        backs[i] = fronts[i] * slab[SLAB_RATIO];
        if (!usual) {
            backs[i] = lanes_max(backs[i] + slab[SLAB_SHIFT], fronts[i] * slab[SLAB_BETWEEN]);
            fronts[i] += slab[SLAB_BETWEEN] * 1e30F;
        }
    }
    const floats farther = lanes_min(fronts[0], fronts[1]);
    const floats entry = lanes_min(farther, fronts[2]);
    const floats runner_up =
        lanes_max(farther, lanes_min(lanes_max(fronts[0], fronts[1]), fronts[2]));
    const ints first_two = choose_ints(lanes_less(fronts[1], fronts[0]), box->ids[1], box->ids[0]);
    const ints ids = choose_ints(lanes_less(fronts[2], farther), box->ids[2], first_two);
    const mask outside = lanes_less(entry, lanes_max(lanes_max(backs[0], backs[1]), backs[2]));
    /* Edges are bevelled by more than a tie, or a side hidden by a neighbour would show at the
     * seam. */
    const floats bevelled = lanes_min(entry, runner_up * (1 - 3 * DEPTH_TIE));
    return (struct entries){choose(outside, every(0), bevelled), ids};
}

ALWAYS_INLINE bool fill_box_blocks(const struct fill *fill, const struct batch *batch, int lane,
                                   bool usual)
{
    const struct box_lanes box =
        spread_box(batch, lane, (const int32_t[]){fill->id, fill->id + 1, fill->id + 2});
    struct samples *samples = fill->samples;
    const int count = fill->block_count;
    uint32_t changed = 0;
    for (int b = 0; b < count; b++) {
        const uint16_t block = fill->blocks[b];
        UNROLLED_FOR (int i = 0; i < BLOCK_SAMPLES; i += LANES) {
            const struct entries entries =
                enter_box(&box, places_x(fill, block, i), places_y(fill, block, i), usual);
            changed |=
                commit(fill, samples, block * BLOCK_SAMPLES + i, entries.nearness, entries.ids);
        }
        note_farthest(samples, block);
    }
    return changed != 0;
}

static bool fill_box(const struct fill *fill, const struct batch *batch, int lane)
{
    if (!(batch->unusual >> lane & 1))
        return fill_box_blocks(fill, batch, lane, true);
    float between = 0;
    for (int i = 0; i < 3; i++)
        between += batch->slabs[i][SLAB_BETWEEN][lane];
    return between < 3 && fill_box_blocks(fill, batch, lane, false);
}

static bool fill_face(const struct fill *fill, const struct batch *batch, int lane, int face)
{
    const float a = batch->slabs[face][SLAB_A][lane];
    const float b = batch->slabs[face][SLAB_B][lane];
    const float c = batch->slabs[face][SLAB_C][lane];
    const ints id = every_int(fill->id + face);
    struct samples *samples = fill->samples;
    const int count = fill->block_count;
    uint32_t changed = 0;
    for (int k = 0; k < count; k++) {
        const uint16_t block = fill->blocks[k];
        for (int i = 0; i < BLOCK_SAMPLES; i += LANES)
            changed |=
                commit(fill, samples, block * BLOCK_SAMPLES + i,
                       places_x(fill, block, i) * a + (places_y(fill, block, i) * b + c), id);
        note_farthest(samples, block);
    }
    return changed != 0;
}

ALWAYS_INLINE bool fill_inside(const struct fill *fill, const struct polygon *given, int edge_count)
{
    const struct polygon polygon = *given;
    struct samples *samples = fill->samples;
    ints in_block[BLOCK_SAMPLES / LANES][POLYGON_EDGES];
    for (int i = 0; i < BLOCK_SAMPLES / LANES; i++)
        UNROLLED_FOR (int k = 0; k < edge_count; k++)
            in_block[i][k] = load_ints(&fill->pattern->x[i * LANES]) * polygon.a[k] +
                             load_ints(&fill->pattern->y[i * LANES]) * polygon.b[k] + polygon.c[k];
    uint32_t changed = 0;
    for (int b = 0; b < fill->block_count; b++) {
        const uint16_t block = fill->blocks[b];
        const int left = block_left(block);
        const int top = block_top(block);
        for (int i = 0; i < BLOCK_SAMPLES / LANES; i++) {
            ints signs = every_int(0);
            UNROLLED_FOR (int k = 0; k < edge_count; k++)
                signs |= in_block[i][k] + (polygon.a[k] * left + polygon.b[k] * top) * 4;
            const floats level =
                places_x(fill, block, i * LANES) * polygon.plane[0] +
                (places_y(fill, block, i * LANES) * polygon.plane[1] + polygon.plane[2]);
            const floats nearness = choose(lanes_negative(signs), every(0),
                                           lanes_clamp(level, polygon.farthest, polygon.nearest));
            changed |= commit(fill, samples, block * BLOCK_SAMPLES + i * LANES, nearness,
                              every_int(fill->id));
        }
        note_farthest(samples, block);
    }
    return changed != 0;
}

static bool fill_polygon(const struct fill *fill, const struct polygon *polygon)
{
    return fill_inside(fill, polygon, POLYGON_EDGES);
}

#endif
