/* Kernels that draw all the small boxes of a batch at once. See lanes.h for how it is included.
 *
 * A box of a few blocks spends its time on branches that cannot be guessed. These have one loop for
 * the blocks of all the boxes, at the price that those do not cull each other. */
#ifndef CORBEL_RASTER_KERNELS_SMALL_BOXES_H
#define CORBEL_RASTER_KERNELS_SMALL_BOXES_H

#include "raster/draw/tile.h"
#include "raster/kernels/fill.h"

/* A bit for each of 4 by 4 blocks that has a sample beyond `nearness`. */
ALWAYS_INLINE uint64_t open_in_square(const float *farthest, floats nearness)
{
    uint32_t open = 0;
    UNROLLED_FOR (ptrdiff_t i = 0; i < 16; i += LANES)
        open |= mask_bits(lanes_less(load_rows(farthest + i / 4 * TILE_BLOCKS + i % 4, TILE_BLOCKS),
                                     nearness))
                << i;
    return open;
}

ALWAYS_INLINE void choose_in_squares(struct tile *tile, int squares)
{
    const struct samples *samples = &tile->samples;
    const struct batch *batch = &tile->batch;
    struct small_boxes *boxes = &tile->small_boxes;
    const float least_nearest = tile->pass->without_culling ? INFINITY : 0;
    int count = 0;
    for (uint32_t lanes = batch->small; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        const int width = batch->rect[2][lane] - batch->rect[0][lane];
        const int height = batch->rect[3][lane] - batch->rect[1][lane];
        const int first = batch->rect[1][lane] * TILE_BLOCKS + batch->rect[0][lane];
        const floats nearest = every(MAX(batch->nearest[lane], least_nearest));
        uint64_t open = 0;
        UNROLLED_FOR (int i = 0; i < squares; i++)
            open |= open_in_square(&samples->farthest[first + 4 * i * TILE_BLOCKS], nearest)
                    << 16 * i;
        open &= (UINT64_MAX / 15 * ((1U << width) - 1)) >> (64 - SMALL_BOX_COLUMNS * height);
        boxes->lanes[count] = lane;
        boxes->first_blocks[count] = first;
        boxes->open[count] = open;
        count += open != 0;
    }
    boxes->count = count;
}

static void choose_small_boxes(struct tile *tile)
{
    const struct batch *batch = &tile->batch;
    const uint32_t lanes = batch->small;
    uint32_t over_four = 0;
    uint32_t over_eight = 0;
    for (int lane = 0; lane < BATCH && lanes >> lane; lane += LANES) {
        const ints height = load_ints(&batch->rect[3][lane]) - load_ints(&batch->rect[1][lane]);
        over_four |= mask_bits(lanes_negative(4 - height)) << lane;
        over_eight |= mask_bits(lanes_negative(8 - height)) << lane;
    }
    if (lanes & over_eight)
        choose_in_squares(tile, SMALL_BOX_ROWS / 4);
    else if (lanes & over_four)
        choose_in_squares(tile, 2);
    else
        choose_in_squares(tile, 1);
}

enum { BLOCKS_AT_ONCE = 64 };

struct box_block {
    uint16_t block;
    uint16_t number; /* of the box */
};

ALWAYS_INLINE uint32_t fill_each_block(struct fill *fill, const struct batch *batch,
                                       const struct small_boxes *boxes, bool usual)
{
    struct box_block list[BATCH * SMALL_BOX_COLUMNS * SMALL_BOX_ROWS];
    struct box_block *end = list;
    int32_t ids[BATCH][SURFACE_FACES];
    for (int number = 0; number < boxes->count; number++) {
        const int first_block = boxes->first_blocks[number];
        UNROLLED_FOR (int face = 0; face < 3; face++)
            ids[number][face] = fill->id + number * SURFACE_FACES + face;
        for (uint64_t open = boxes->open[number]; open; open &= open - 1) {
            const int bit = __builtin_ctzll(open);
            const int block = first_block + (bit >> 2) * TILE_BLOCKS + (bit & 3);
            *end++ = (struct box_block){(uint16_t)block, (uint16_t)number};
        }
    }
    struct samples *samples = fill->samples;
    uint32_t changed_boxes = 0;
    for (const struct box_block *first = list; first < end; first += BLOCKS_AT_ONCE) {
        const ptrdiff_t count = MIN(end - first, BLOCKS_AT_ONCE);
        struct entries entries[BLOCKS_AT_ONCE][BLOCK_SAMPLES / LANES];
        for (ptrdiff_t k = 0; k < count; k++) {
            const struct box_block item = first[k];
            const struct box_lanes box = spread_box(batch, item.number, ids[item.number]);
            UNROLLED_FOR (int i = 0; i < BLOCK_SAMPLES; i += LANES)
                entries[k][i / LANES] = enter_box(&box, places_x(fill, item.block, i),
                                                  places_y(fill, item.block, i), usual);
        }
        for (ptrdiff_t k = 0; k < count; k++) {
            const struct box_block item = first[k];
            uint32_t changed = 0;
            fill->id = ids[item.number][0];
            UNROLLED_FOR (int i = 0; i < BLOCK_SAMPLES; i += LANES)
                changed |= commit(fill, samples, item.block * BLOCK_SAMPLES + i,
                                  entries[k][i / LANES].nearness, entries[k][i / LANES].ids);
            changed_boxes |= (uint32_t)(changed != 0) << item.number;
            note_farthest(samples, item.block);
        }
    }
    return changed_boxes;
}

static uint32_t fill_small_boxes(struct fill *fill, const struct batch *batch,
                                 const struct small_boxes *boxes)
{
    if (!(batch->unusual << (BATCH - boxes->count)))
        return fill_each_block(fill, batch, boxes, true);
    return fill_each_block(fill, batch, boxes, false);
}

#endif
