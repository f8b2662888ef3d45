#include "raster/draw/boxes.h"

#include "raster/draw/patch.h"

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

/* `number` is its place among those that were set up. */
ALWAYS_INLINE void keep_box(struct tile *tile, int lane, int number)
{
    const struct batch *batch = &tile->batch;
    const struct instance *instance = &tile->instances[lane];
    const bool is_patch = instance->primitive->shape == SHAPE_PATCH;
    if (tile->pass->need == NEED_FLAT_COLOURS && !is_patch &&
        look_finish(instance->look) != FINISH_GLOW) {
        const uint32_t rgba = instance->look.rgba;
        uint32_t *colours = &tile->colours[(size_t)tile->surface_count++ * SURFACE_FACES];
        for (int i = 0; i < 3; i++)
            colours[i] = dimmed(rgba, (uint32_t)batch->brightness[i][number]);
        return;
    }
    struct vec3f normals[3];
    for (int i = 0; i < 3; i++)
        normals[i] = vec3f(batch->normals[i][0][number], batch->normals[i][1][number],
                           batch->normals[i][2][number]);
    if (is_patch)
        keep_box_patch(tile, lane, normals);
    else
        tile_keep_surface(tile, instance, normals, 3);
}

void draw_one_box(struct tile *tile, int lane, struct block_rect rect)
{
    if (!(rect_is_large(rect) ? choose_inside_box(tile, lane, rect)
                              : tile_choose_all_blocks(tile, rect, tile->batch.nearest[lane])))
        return;
    tile_try_surface(tile, &tile->instances[lane]);
    if (fill_box(tile, lane))
        keep_box(tile, lane, lane);
}

void draw_small_boxes(struct tile *tile)
{
    const struct kernels *kernels = tile->pass->kernels;
    const struct small_boxes *boxes = &tile->small_boxes;
    kernels->choose_small_boxes(tile);
    if (boxes->count == 0)
        return;
    kernels->set_up_boxes(tile, boxes->lanes, boxes->count);
    tile_make_room(tile);
    const int first = tile->surface_count;
    for (int i = 0; i < boxes->count; i++)
        tile->orders[first + i] = tile->instances[boxes->lanes[i]].order;
    tile->fill.id = first * SURFACE_FACES;
    for (uint32_t changed = kernels->fill_small_boxes(&tile->fill, &tile->batch, boxes); changed;
         changed &= changed - 1) {
        const int number = __builtin_ctz(changed);
        tile->surface_count = first + number;
        keep_box(tile, boxes->lanes[number], number);
    }
}
