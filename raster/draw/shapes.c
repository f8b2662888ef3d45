#include "raster/draw/shapes.h"

#include "raster/draw/boxes.h"
#include "raster/draw/cut_box.h"
#include "raster/draw/cylinder.h"
#include "raster/draw/edges.h"
#include "raster/draw/patch.h"
#include "raster/draw/polygon.h"
#include "src/mesh/box_patch.h"

#include <string.h>

static void batch_set_box_patch(struct tile *tile, int lane)
{
    const struct instance *instance = &tile->instances[lane];
    const struct patch *patch = instance->primitive->patch;
    struct vec3 parts[4] = {box_patch_edge(patch, 0), box_patch_edge(patch, 1),
                            box_patch_edge(patch, 2), patch_point(patch, 0)};
    for (int i = 0; instance->linear && i < 4; i++)
        parts[i] = linear_apply(instance->linear, parts[i]);
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        tile->batch.frames[lane].corner[i] = (float)(instance->origin.at[i] + parts[3].at[i]);
        UNROLLED_FOR (int edge = 0; edge < 3; edge++)
            tile->batch.frames[lane].edges[edge][i] = (float)parts[edge].at[i];
    }
}

void batch_set_patch(struct tile *tile, int lane)
{
    const struct instance *instance = &tile->instances[lane];
    tile->batch.is_box[lane] = patch_is_box(instance->primitive);
    if (instance->primitive->sides == BOX_PATCH_TURNED) {
        batch_set_box_patch(tile, lane);
        return;
    }
    const float *low = instance->primitive->low;
    const float *high = instance->primitive->high;
    if (!instance->linear) {
        UNROLLED_FOR (int i = 0; i < 3; i++) {
            tile->batch.frames[lane].corner[i] = (float)(instance->origin.at[i] + low[i]);
            UNROLLED_FOR (int edge = 0; edge < 3; edge++)
                tile->batch.frames[lane].edges[edge][i] = edge == i ? high[i] - low[i] : 0;
        }
        return;
    }
    const struct linear map = *instance->linear;
    const struct vec3 corner =
        vec3_add(instance->origin, linear_apply(&map, vec3(low[0], low[1], low[2])));
    for (int i = 0; i < 3; i++) {
        tile->batch.frames[lane].corner[i] = (float)corner.at[i];
        for (int edge = 0; edge < 3; edge++)
            tile->batch.frames[lane].edges[edge][i] =
                (float)(map.columns[edge].at[i] * (high[edge] - low[edge]));
    }
}

void batch_set_placed(struct tile *tile, int lane, const struct placed_primitive *placed,
                      uint64_t order)
{
    const struct primitive *primitive = &placed->primitive;
    batch_set(tile, lane,
              (struct instance){primitive, vec3_subtract(primitive->origin, tile->view.eye), order,
                                primitive->look, &placed->linear});
}

struct margins tile_margins(const struct tile *tile, bool has_lines)
{
    /* Rounding grows with the focal length, and a turned sample is a quarter off its centre. */
    const double rounding = 0.02 + 1e-5 * (tile->view.focal + tile->view.width);
    const double margin = rounding + (tile->pass->rotated_grid ? 0.25 : 0);
    return (struct margins){(float)(margin + (has_lines ? tile->pass->line_width : 0)),
                            (float)(has_lines ? segment_bias(tile) : 1) * (1 + 1e-4F)};
}

static enum cut_fate fate_of(const struct tile *tile, int lane)
{
    const struct cutaway *cutaway = &tile->pass->cutaway;
    const int axis = cutaway->axis;
    const double corner = tile->view.eye.at[axis] + tile->batch.frames[lane].corner[axis];
    struct bounds reach = {0};
    reach.low.at[axis] = corner;
    reach.high.at[axis] = corner;
    for (int edge = 0; edge < 3; edge++) {
        reach.low.at[axis] += fminf(tile->batch.frames[lane].edges[edge][axis], 0);
        reach.high.at[axis] += fmaxf(tile->batch.frames[lane].edges[edge][axis], 0);
    }
    return cutaway_fate(cutaway, &reach);
}

static int nearest_lane(const struct batch *batch, uint32_t lanes)
{
    /* Nearnesses are positive, so their bits are in their order. */
    uint32_t best = 0;
    for (; lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        uint32_t bits;
        memcpy(&bits, &batch->nearest[lane], sizeof bits);
        best = MAX(best, bits / BATCH * BATCH + (uint32_t)lane);
    }
    return (int)(best % BATCH);
}

static uint32_t open_lanes(const struct tile *tile, uint32_t lanes)
{
    for (uint32_t left = lanes; left && !tile->pass->without_culling; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        if (!tile->pass->kernels->is_open(&tile->samples, batch_rect(&tile->batch, lane),
                                          tile->batch.nearest[lane]))
            lanes ^= 1U << lane;
    }
    return lanes;
}

static void prefetch_headers(const struct tile *tile, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const struct primitive *primitive = tile->instances[__builtin_ctz(lanes)].primitive;
        if (primitive->shape == SHAPE_PATCH)
            __builtin_prefetch(primitive->patch);
    }
}

/* Returns the nearest of some lanes, whose points are then on their way. */
static int next_patch(const struct tile *tile, uint32_t lanes)
{
    const int lane = nearest_lane(&tile->batch, lanes);
    const struct primitive *primitive = tile->instances[lane].primitive;
    if (lanes && primitive->shape == SHAPE_PATCH) {
        const struct patch *patch = primitive->patch;
        prefetch_bytes(patch->points, patch->point_count * sizeof(float[3]));
        prefetch_bytes(patch->triangles, patch->triangle_count * sizeof *patch->triangles);
    }
    return lane;
}

void draw_batch(struct tile *tile, int count, bool backwards)
{
    const struct pass *pass = tile->pass;
    struct batch *batch = &tile->batch;
    bool boxes_ready = false;
    /* A patch costs enough to be worth drawing after all that may hide it. */
    const bool sorts = tile->instances[0].primitive->shape == SHAPE_PATCH && !batch->is_box[0];
    uint32_t showing = pass->kernels->project(&tile->lens, batch, count);
    const bool has_small_boxes =
        batch->small && count > 1 && pass->drawing == DRAWING_SHADED && !pass->cutaway.side;
    if (has_small_boxes)
        showing &= ~batch->small;
    int nearest = 0;
    if (sorts) {
        prefetch_headers(tile, showing);
        showing = open_lanes(tile, showing);
        nearest = next_patch(tile, showing);
    }
    for (uint32_t left = showing; left;) {
        int lane = backwards ? 31 - __builtin_clz(left) : __builtin_ctz(left);
        if (sorts) {
            lane = nearest;
            nearest = next_patch(tile, left ^ 1U << lane);
        }
        const struct block_rect rect = batch_rect(batch, lane);
        left ^= 1U << lane;
        const struct instance *instance = &tile->instances[lane];
        const enum cut_fate fate = UNLIKELY(pass->cutaway.side) ? fate_of(tile, lane) : CUT_KEEPS;
        if (fate == CUT_REMOVES)
            continue;
        if (UNLIKELY(tile->surface_count + TILE_SURFACE_RESERVE >= TILE_MAX_SURFACES))
            tile_make_room(tile);
        if (instance->primitive->shape == SHAPE_LINE || pass->drawing != DRAWING_SHADED) {
            if (pass->line_width > 0)
                draw_edges(tile, instance);
        } else if (instance->primitive->shape == SHAPE_BOX && fate == CUT_CROSSES) {
            draw_cut_box(tile, instance);
        } else if (batch->is_box[lane] && fate != CUT_CROSSES) {
            if (!boxes_ready)
                pass->kernels->set_up_boxes(tile, NULL, count);
            boxes_ready = true;
            draw_one_box(tile, lane, rect);
        } else if (pass->without_culling ||
                   pass->kernels->is_open(&tile->samples, rect, batch->nearest[lane])) {
            if (instance->primitive->shape == SHAPE_PATCH)
                draw_patch(tile, instance, fate == CUT_CROSSES);
            else
                draw_cylinder(tile, lane, fate == CUT_CROSSES);
        }
    }
    if (has_small_boxes)
        draw_small_boxes(tile);
}
