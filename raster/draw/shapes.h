/* Drawing primitives into a tile. */
#ifndef CORBEL_RASTER_DRAW_SHAPES_H
#define CORBEL_RASTER_DRAW_SHAPES_H

#include "raster/draw/tile.h"

#include <string.h>

void batch_set_patch(struct tile *tile, int lane);

/* Puts an instance into a lane of the tile's batch. */
ALWAYS_INLINE void batch_set(struct tile *tile, int lane, struct instance instance)
{
    const struct primitive *primitive = instance.primitive;
    const enum shape shape = primitive->shape;
    tile->instances[lane] = instance;
    tile->batch.is_box[lane] = shape == SHAPE_BOX;
    if (shape == SHAPE_PATCH) {
        batch_set_patch(tile, lane);
        return;
    }
    struct lane_frame *frame = &tile->batch.frames[lane];
    memcpy(frame->edges, primitive->edges, sizeof frame->edges);
    UNROLLED_FOR (int i = 0; i < 3; i++)
        frame->corner[i] = (float)instance.origin.at[i];
}

/* The same for a primitive that has been placed, and stays where it is until it is drawn. */
void batch_set_placed(struct tile *tile, int lane, const struct placed_primitive *placed,
                      uint64_t order);

static inline struct block_rect batch_rect(const struct batch *batch, int lane)
{
    return (struct block_rect){batch->rect[0][lane], batch->rect[1][lane], batch->rect[2][lane],
                               batch->rect[3][lane]};
}

/* Lines reach further than solids. */
struct margins tile_margins(const struct tile *tile, bool has_lines);

/* For what is drawn next, once the tile has been traversed or while it is. */
static inline void tile_set_margins(struct tile *tile, bool has_lines)
{
    tile->lens.margin = tile->margins[has_lines].across;
    tile->lens.depth_margin = tile->margins[has_lines].depth;
}

/* Draws the first lanes of the batch, in order or backwards. */
void draw_batch(struct tile *tile, int count, bool backwards);

#endif
