#include "raster/draw/shapes.h"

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
        tile->batch.corner[i][lane] = (float)(instance->origin.at[i] + parts[3].at[i]);
        UNROLLED_FOR (int edge = 0; edge < 3; edge++)
            tile->batch.edges[edge][i][lane] = (float)parts[edge].at[i];
    }
}

void batch_set_patch(struct tile *tile, int lane)
{
    const struct instance *instance = &tile->instances[lane];
    if (instance->primitive->sides == BOX_PATCH_TURNED) {
        batch_set_box_patch(tile, lane);
        return;
    }
    const float *low = instance->primitive->low;
    const float *high = instance->primitive->high;
    if (!instance->linear) {
        UNROLLED_FOR (int i = 0; i < 3; i++) {
            tile->batch.corner[i][lane] = (float)(instance->origin.at[i] + low[i]);
            UNROLLED_FOR (int edge = 0; edge < 3; edge++)
                tile->batch.edges[edge][i][lane] = edge == i ? high[i] - low[i] : 0;
        }
        return;
    }
    const struct linear map = *instance->linear;
    const struct vec3 corner =
        vec3_add(instance->origin, linear_apply(&map, vec3(low[0], low[1], low[2])));
    for (int i = 0; i < 3; i++) {
        tile->batch.corner[i][lane] = (float)corner.at[i];
        for (int edge = 0; edge < 3; edge++)
            tile->batch.edges[edge][i][lane] =
                (float)(map.columns[edge].at[i] * (high[edge] - low[edge]));
    }
}

void batch_set_placed(struct tile *tile, int lane, const struct placed_primitive *placed,
                      uint64_t order)
{
    const struct primitive *primitive = &placed->primitive;
    tile->instances[lane] =
        (struct instance){primitive, vec3_subtract(primitive->origin, tile->view.eye), order,
                          primitive->look, &placed->linear};
    batch_set(tile, lane);
}

void tile_set_margins(struct tile *tile, bool has_lines)
{
    /* Rounding grows with the focal length, and a turned sample is a quarter off its centre. */
    const double rounding = 0.02 + 1e-5 * (tile->view.focal + tile->view.width);
    const double margin = rounding + (tile->pass->rotated_grid ? 0.25 : 0);
    tile->has_line_margins = has_lines;
    tile->lens.margin = (float)(margin + (has_lines ? tile->pass->line_width : 0));
    tile->lens.depth_margin = (float)(has_lines ? segment_bias(tile) : 1) * (1 + 1e-4F);
}

static struct half_plane plane_of(const struct batch *batch, int lane, int axis, bool second)
{
    const float(*slab)[BATCH] = batch->slabs[axis];
    const double ratio = second ? slab[SLAB_RATIO][lane] : 1;
    return (struct half_plane){slab[SLAB_A][lane] * ratio, slab[SLAB_B][lane] * ratio,
                               slab[SLAB_C][lane] * ratio + (second ? slab[SLAB_SHIFT][lane] : 0)};
}

static struct half_plane nearer_than(struct half_plane front, struct half_plane back)
{
    return (struct half_plane){front.a - back.a, front.b - back.b, front.c - back.c};
}

/* A box shows where each plane that faces the eye is nearer than each that faces away. Also lowers
 * `nearest` to what the box reaches inside the tile. */
static int box_outline(const struct batch *batch, int lane, struct half_plane *outline,
                       float *nearest)
{
    int count = 0;
    for (int i = 0; i < 3; i++) {
        if (batch->slabs[i][SLAB_BETWEEN][lane] != 0)
            continue;
        const struct half_plane front = plane_of(batch, lane, i, false);
        const double rise = (fmax(front.a, 0) + fmax(front.b, 0)) * TILE_SIDE;
        const double rounding =
            1e-4 * ((fabs(front.a) + fabs(front.b)) * TILE_SIDE + fabs(front.c));
        *nearest = MIN(*nearest, (float)(front.c + rise + rounding));
        outline[count++] = front;
        for (int j = 0; j < 3; j++) {
            if (j != i)
                outline[count++] = nearer_than(front, plane_of(batch, lane, j, true));
            if (batch->slabs[j][SLAB_BETWEEN][lane] != 0)
                outline[count++] = nearer_than(front, plane_of(batch, lane, j, false));
        }
    }
    return count;
}

static bool choose_inside_box(struct tile *tile, int lane, struct block_rect rect)
{
    struct half_plane outline[TILE_MAX_HALF_PLANES];
    float nearest = tile->batch.nearest[lane];
    if (!tile->pass->without_culling &&
        !tile->pass->kernels->is_open(&tile->samples, rect, nearest))
        return false;
    const int sides = box_outline(&tile->batch, lane, outline, &nearest);
    return tile_choose_blocks(tile, rect, nearest, outline, sides);
}

/* By more than a bevel, and than the rounding of floats, all over the tile. */
static bool is_well_nearer(struct half_plane near, struct half_plane far)
{
    const struct half_plane lead = nearer_than(near, far);
    const double size = (fabs(near.a) + fabs(near.b) + fabs(far.a) + fabs(far.b)) * TILE_SIDE +
                        fabs(near.c) + fabs(far.c);
    return lead.c + (MIN(lead.a, 0) + MIN(lead.b, 0)) * TILE_SIDE > 4 * DEPTH_TIE * size;
}

static bool face_fills_tile(const struct batch *batch, int lane, int face)
{
    if (batch->slabs[face][SLAB_BETWEEN][lane] != 0)
        return false;
    const struct half_plane front = plane_of(batch, lane, face, false);
    for (int axis = 0; axis < 3; axis++) {
        if (axis == face)
            continue;
        const struct half_plane first = plane_of(batch, lane, axis, false);
        const bool is_between = batch->slabs[axis][SLAB_BETWEEN][lane] != 0;
        if (!is_well_nearer(front, plane_of(batch, lane, axis, true)) ||
            !(is_between ? is_well_nearer(front, first) : is_well_nearer(first, front)))
            return false;
    }
    return is_well_nearer(front, (struct half_plane){0});
}

static bool fill_box(struct tile *tile, int lane)
{
    const struct pass *pass = tile->pass;
    for (int face = 0; tile->fill.block_count > MANY_BLOCKS && face < 3; face++)
        if (!pass->without_culling && face_fills_tile(&tile->batch, lane, face))
            return pass->kernels->fill_face(&tile->fill, &tile->batch, lane, face);
    return pass->kernels->fill_box(&tile->fill, &tile->batch, lane);
}

static void draw_box(struct tile *tile, int lane, struct block_rect rect)
{
    const struct batch *batch = &tile->batch;
    if (!(rect_is_large(rect) ? choose_inside_box(tile, lane, rect)
                              : tile_choose_all_blocks(tile, rect, batch->nearest[lane])))
        return;
    tile_try_surface(tile, &tile->instances[lane]);
    if (!fill_box(tile, lane))
        return;
    struct vec3f normals[3];
    for (int i = 0; i < 3; i++)
        normals[i] = vec3f(batch->normals[i][0][lane], batch->normals[i][1][lane],
                           batch->normals[i][2][lane]);
    if (tile->instances[lane].primitive->shape == SHAPE_PATCH)
        keep_box_patch(tile, lane, normals);
    else
        tile_keep_surface(tile, &tile->instances[lane], normals, 3);
}

static enum cut_fate fate_of(const struct tile *tile, int lane)
{
    const struct cutaway *cutaway = &tile->pass->cutaway;
    const int axis = cutaway->axis;
    const double corner = tile->view.eye.at[axis] + tile->batch.corner[axis][lane];
    struct bounds reach = {0};
    reach.low.at[axis] = corner;
    reach.high.at[axis] = corner;
    for (int edge = 0; edge < 3; edge++) {
        reach.low.at[axis] += fminf(tile->batch.edges[edge][axis][lane], 0);
        reach.high.at[axis] += fmaxf(tile->batch.edges[edge][axis][lane], 0);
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

void draw_batch(struct tile *tile, int count, bool backwards)
{
    const struct pass *pass = tile->pass;
    struct batch *batch = &tile->batch;
    bool boxes_ready = false;
    /* A patch costs enough to be worth drawing after all that may hide it. */
    const bool sorts = tile->instances[0].primitive->shape == SHAPE_PATCH &&
                       !patch_is_box(tile->instances[0].primitive);
    const uint32_t showing = pass->kernels->project(&tile->lens, batch, count);
    for (uint32_t left = sorts ? open_lanes(tile, showing) : showing; left;) {
        int lane = backwards ? 31 - __builtin_clz(left) : __builtin_ctz(left);
        if (sorts)
            lane = nearest_lane(batch, left);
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
        } else if (instance->primitive->shape == SHAPE_BOX ||
                   (instance->primitive->shape == SHAPE_PATCH &&
                    patch_is_box(instance->primitive) && fate != CUT_CROSSES)) {
            if (!boxes_ready)
                pass->kernels->set_up_boxes(&tile->lens, batch, count);
            boxes_ready = true;
            draw_box(tile, lane, rect);
        } else if (pass->without_culling ||
                   pass->kernels->is_open(&tile->samples, rect, batch->nearest[lane])) {
            if (instance->primitive->shape == SHAPE_PATCH)
                draw_patch(tile, instance, fate == CUT_CROSSES);
            else
                draw_cylinder(tile, lane, fate == CUT_CROSSES);
        }
    }
}
