/* Kernels that draw a patch, with a lane for each triangle. See lanes.h for how it is included.
 *
 * Samples are written in the order of the triangles, so ties do not depend on the number of lanes.
 */
#ifndef CORBEL_RASTER_KERNELS_TRIANGLES_H
#define CORBEL_RASTER_KERNELS_TRIANGLES_H

#include "raster/kernels/slivers.h"

/* A speck covers no more than a block's worth of samples, which are tested across the lanes. Its
 * corners are close enough for floats to hold its edge functions exactly. */
#define SPECK_MOST_ACROSS 6.0F

/* Triangles that run anticlockwise. */
struct triangle_lanes {
    floats x[3];
    floats y[3];
    floats nearness[3];
    floats snapped_x[3]; /* whole numbers */
    floats snapped_y[3];
    ints left; /* of the samples that it may cover */
    ints top;
    ints width;
    ints height;
};

/* What the lanes found, to be read one by one. */
struct triangle_table {
    int32_t left[LANES];
    int32_t top[LANES];
    int32_t width[LANES];
    int32_t height[LANES];
    float nearest[LANES];
    float farthest[LANES];
    /* Of specks. Each bit is a sample, in rows of four from the left and top. */
    int32_t covered[LANES];
    float rise_x[LANES];
    float rise_y[LANES];
    float at_corner[LANES]; /* the nearness at the left and top */
    /* Of the others. */
    float x[3][LANES];
    float y[3][LANES];
    float nearness[3][LANES];
    int32_t snapped_x[3][LANES];
    int32_t snapped_y[3][LANES];
};

/* The compiler puts these doubles in lanes. */
static void place_points(struct patch_drawing *restrict drawing)
{
    const size_t count = drawing->patch->point_count;
    const float *restrict points = drawing->patch->points;
    const struct clip_point origin = drawing->origin;
    const struct clip_point steps[3] = {drawing->steps[0], drawing->steps[1], drawing->steps[2]};
    for (size_t i = 0; i < count; i++) {
        const struct clip_point clip =
            clip_steps(origin, steps, points[i], points[count + i], points[2 * count + i]);
        const double inverse = 1 / clip.w;
        const float x = (float)(clip.x * inverse);
        const float y = (float)(clip.y * inverse);
        drawing->points[i] = (struct placed_point){x, y, (float)(clip.n * inverse),
                                                   guard_slack(x, y, (float)clip.w)};
    }
}

ALWAYS_INLINE floats snap_lanes(floats position)
{
    return CONVERT_LANES(CONVERT_LANES((position + SNAP_OFFSET) * SUBSAMPLES + 0.5F, ints) -
                             SNAP_OFFSET * SUBSAMPLES,
                         floats);
}

ALWAYS_INLINE floats least_of(const floats three[3])
{
    return lanes_min(lanes_min(three[0], three[1]), three[2]);
}

ALWAYS_INLINE floats greatest_of(const floats three[3])
{
    return lanes_max(lanes_max(three[0], three[1]), three[2]);
}

ALWAYS_INLINE void swap_last_two(mask m, floats three[3])
{
    const floats second = three[1];
    three[1] = choose(m, three[2], second);
    three[2] = choose(m, second, three[2]);
}

/* Returns the lanes whose corners need clipping. Those are set to a point. */
ALWAYS_INLINE mask fetch_triangles(const struct patch_drawing *drawing, int first,
                                   struct triangle_lanes *lanes)
{
    floats slack[3];
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        floats words[4];
        gather_quads(drawing->points, load_ints(&drawing->corners[k][first]) * 4, words);
        lanes->x[k] = words[0];
        lanes->y[k] = words[1];
        lanes->nearness[k] = words[2];
        slack[k] = words[3];
    }
    const mask is_clipped = (mask)~lanes_less(every(0), least_of(slack));
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        lanes->x[k] = choose(is_clipped, every(0), lanes->x[k]);
        lanes->y[k] = choose(is_clipped, every(0), lanes->y[k]);
        lanes->snapped_x[k] = snap_lanes(lanes->x[k]);
        lanes->snapped_y[k] = snap_lanes(lanes->y[k]);
    }
    return is_clipped;
}

ALWAYS_INLINE void span_lanes(const floats three[3], float slack, int side, ints *first,
                              ints *count)
{
    *first = CONVERT_LANES(lanes_clamp(least_of(three) + (0.5F - slack), 0, (float)side), ints);
    *count = CONVERT_LANES(lanes_clamp(greatest_of(three) + (0.5F + slack), 0, (float)side), ints) -
             *first;
}

/* Returns those that face the eye, and sets those that do so only once they have been turned.
 * Products that round to the same may differ, so such a sliver is left to the exact edges. */
ALWAYS_INLINE mask find_facing(const struct patch_drawing *drawing, struct triangle_lanes *lanes,
                               uint32_t *turned, uint32_t *unsure)
{
    const floats *x = lanes->snapped_x;
    const floats *y = lanes->snapped_y;
    const floats one = (x[2] - x[0]) * (y[2] - y[1]);
    const floats other = (y[2] - y[0]) * (x[2] - x[1]);
    const mask is_front = lanes_less(one, other);
    const mask is_back = lanes_less(other, one);
    *unsure = mask_bits((mask) ~(is_front | is_back) & lanes_less(every(0x1p24F), lanes_abs(one)));
    *turned = drawing->patch->two_sided ? mask_bits(is_back) : 0;
    if (!*turned)
        return is_front;
    swap_last_two(is_back, lanes->x);
    swap_last_two(is_back, lanes->y);
    swap_last_two(is_back, lanes->nearness);
    swap_last_two(is_back, lanes->snapped_x);
    swap_last_two(is_back, lanes->snapped_y);
    return is_front | is_back;
}

/* Each edge function is a sum of a term for the column and one for the row. None is more than
 * `side` samples across. */
ALWAYS_INLINE ints cover_specks(const struct triangle_lanes *lanes, mask is_speck, bool is_rotated,
                                int side)
{
    const floats turn = choose(is_speck, every(is_rotated ? SUBSAMPLES / 4.0F : 0), every(0));
    const floats shift_x = choose(lanes_negative(-(lanes->top & 1)), -turn, turn);
    const floats shift_y = choose(lanes_negative(-(lanes->left & 1)), turn, -turn);
    const floats from_x = (CONVERT_LANES(lanes->left, floats) + 0.5F) * SUBSAMPLES;
    const floats from_y = (CONVERT_LANES(lanes->top, floats) + 0.5F) * SUBSAMPLES;
    floats columns[3][BLOCK_SIDE];
    floats rows[3][BLOCK_SIDE];
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        const floats a = lanes->snapped_y[(k + 1) % 3] - lanes->snapped_y[k];
        const floats b = lanes->snapped_x[k] - lanes->snapped_x[(k + 1) % 3];
        const mask owns_samples_on_it = lanes_less(every(0), a * 4096 + b);
        const floats start = a * (from_x - lanes->snapped_x[k]) +
                             b * (from_y - lanes->snapped_y[k]) +
                             choose(owns_samples_on_it, every(0.5F), every(-0.5F));
        UNROLLED_FOR (int i = 0; i < side; i++) {
            columns[k][i] = start + a * (float)(i * SUBSAMPLES) + b * (i % 2 ? -shift_y : shift_y);
            rows[k][i] = b * (float)(i * SUBSAMPLES) + a * (i % 2 ? -shift_x : shift_x);
        }
    }
    ints covered = every_int(0);
    UNROLLED_FOR (int y = 0; y < side; y++) {
        ints row = every_int(0);
        UNROLLED_FOR (int x = 0; x < side; x++) {
            const ints signs = bits_of(columns[0][x] + rows[0][y]) |
                               bits_of(columns[1][x] + rows[1][y]) |
                               bits_of(columns[2][x] + rows[2][y]);
            row |= (~signs & (x - lanes->width)) >> 31 & 1 << (y * BLOCK_SIDE + x);
        }
        covered |= row & (y - lanes->height) >> 31;
    }
    return choose_ints(is_speck, covered, every_int(0));
}

ALWAYS_INLINE bool are_within(const struct triangle_lanes *lanes, mask m, int side)
{
    return !mask_bits(m & lanes_negative((side - lanes->width) | (side - lanes->height)));
}

/* Returns those that cover a sample. */
ALWAYS_INLINE uint32_t set_up_specks(const struct triangle_lanes *lanes, mask is_speck,
                                     bool is_rotated, struct triangle_table *table)
{
    ints covered;
    if (are_within(lanes, is_speck, 2))
        covered = cover_specks(lanes, is_speck, is_rotated, 2);
    else if (are_within(lanes, is_speck, 3))
        covered = cover_specks(lanes, is_speck, is_rotated, 3);
    else
        covered = cover_specks(lanes, is_speck, is_rotated, BLOCK_SIDE);
    const floats *x = lanes->x;
    const floats *y = lanes->y;
    const floats *n = lanes->nearness;
    const floats inverse = 1 / ((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]));
    const floats rise_x = ((n[1] - n[0]) * (y[2] - y[0]) - (n[2] - n[0]) * (y[1] - y[0])) * inverse;
    const floats rise_y = ((n[2] - n[0]) * (x[1] - x[0]) - (n[1] - n[0]) * (x[2] - x[0])) * inverse;
    store_ints(table->covered, covered);
    store(table->rise_x, rise_x);
    store(table->rise_y, rise_y);
    store(table->at_corner, n[0] + rise_x * (CONVERT_LANES(lanes->left, floats) - x[0]) +
                                rise_y * (CONVERT_LANES(lanes->top, floats) - y[0]));
    return mask_bits(lanes_negative(-covered));
}

/* True if it changed a sample. */
ALWAYS_INLINE bool fill_speck(const struct fill *fill, const struct triangle_table *table, int lane,
                              uint32_t *changed_blocks)
{
    bool changed = false;
    uint32_t covered = (uint32_t)table->covered[lane];
    do {
        const int bit = __builtin_ctz(covered);
        const int x = table->left[lane] + (bit & 3);
        const int y = table->top[lane] + (bit >> 2);
        const int at = tile_index(x, y);
        const int32_t quarters_x = fill->pattern->x[at & 15] + 4 * ((x & ~3) - table->left[lane]);
        const int32_t quarters_y = fill->pattern->y[at & 15] + 4 * ((y & ~3) - table->top[lane]);
        const float rise =
            (float)quarters_x * table->rise_x[lane] + (float)quarters_y * table->rise_y[lane];
        float nearness = table->at_corner[lane] + 0.25F * rise;
        nearness = MAX(nearness, table->farthest[lane]);
        nearness = MIN(nearness, table->nearest[lane]);
        changed |= commit_sample(fill, (unsigned)at, nearness, changed_blocks);
        covered &= covered - 1;
    } while (covered);
    return changed;
}

/* In doubles, since the products of a long, thin triangle cancel. */
ALWAYS_INLINE void find_triangle_plane(const struct triangle_table *table, int lane, float plane[3])
{
    struct vec3 corners[3];
    UNROLLED_FOR (int k = 0; k < 3; k++)
        corners[k] = vec3(table->x[k][lane], table->y[k][lane], table->nearness[k][lane]);
    const struct vec3 normal =
        vec3_cross(vec3_subtract(corners[1], corners[0]), vec3_subtract(corners[2], corners[0]));
    const double inverse = 1 / normal.z;
    plane[0] = (float)(-normal.x * inverse);
    plane[1] = (float)(-normal.y * inverse);
    plane[2] = (float)(vec3_dot(normal, corners[0]) * inverse);
}

ALWAYS_INLINE struct sliver sliver_in_table(const struct triangle_table *table, int lane)
{
    float x[3];
    float y[3];
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        x[k] = (float)table->snapped_x[k][lane] / SUBSAMPLES;
        y[k] = (float)table->snapped_y[k][lane] / SUBSAMPLES;
    }
    return sliver_around(x, y);
}

ALWAYS_INLINE struct polygon polygon_in_table(const struct triangle_table *table, int lane)
{
    struct polygon polygon;
    polygon.farthest = table->farthest[lane];
    polygon.nearest = table->nearest[lane];
    UNROLLED_FOR (int k = 0; k < 3; k++)
        polygon_set_edge(&polygon, k, table->snapped_x[k][lane], table->snapped_y[k][lane],
                         table->snapped_x[(k + 1) % 3][lane], table->snapped_y[(k + 1) % 3][lane]);
    return polygon;
}

static __attribute__((noinline)) bool
fill_triangle(struct fill *fill, const struct triangle_table *table, int lane, float hidden_at)
{
    const struct block_rect rect = {table->left[lane] >> 2, table->top[lane] >> 2,
                                    (table->left[lane] + table->width[lane] + 3) >> 2,
                                    (table->top[lane] + table->height[lane] + 3) >> 2};
    struct polygon polygon = polygon_in_table(table, lane);
    choose_blocks_inside(fill, rect, hidden_at, &polygon, 3);
    if (fill->block_count == 0)
        return false;
    find_triangle_plane(table, lane, polygon.plane);
    return fill_inside(fill, &polygon, 3);
}

static __attribute__((noinline)) bool fill_thin_triangle(const struct fill *fill,
                                                         const struct triangle_table *table,
                                                         int lane, uint32_t *changed_blocks)
{
    const struct sliver sliver = sliver_in_table(table, lane);
    const int firsts[2] = {table->left[lane], table->top[lane]};
    const int ends[2] = {firsts[0] + table->width[lane], firsts[1] + table->height[lane]};
    const struct sliver_bounds bounds = {firsts[sliver.is_steep], ends[sliver.is_steep],
                                         firsts[!sliver.is_steep], ends[!sliver.is_steep]};
    struct polygon polygon = polygon_in_table(table, lane);
    find_triangle_plane(table, lane, polygon.plane);
    return fill_sliver(fill, &polygon, &sliver, bounds, changed_blocks);
}

/* `across` is the longer side of each one's rectangle. */
ALWAYS_INLINE mask find_thin(const struct triangle_lanes *lanes, floats across)
{
    const floats *x = lanes->x;
    const floats *y = lanes->y;
    const floats twice_area = (y[2] - y[0]) * (x[2] - x[1]) - (x[2] - x[0]) * (y[2] - y[1]);
    return lanes_less(twice_area, across * SLIVER_MOST_ACROSS) &
           lanes_less(every(SLIVER_LEAST_LENGTH), across);
}

/* Those of up to 4 by 4 blocks in which every sample is nearer. */
ALWAYS_INLINE mask find_hidden(const struct samples *samples, const struct triangle_lanes *lanes,
                               floats hidden_at)
{
    const ints left = lanes->left >> 2;
    const ints top = choose_ints(lanes_negative(-lanes->height), lanes->top >> 2, every_int(0));
    const ints last_column = ((lanes->left + lanes->width - 1) >> 2) - left;
    const ints last_row = ((lanes->top + lanes->height - 1) >> 2) - top;
    floats farthest[4] = {every(INFINITY), every(INFINITY), every(INFINITY), every(INFINITY)};
    for (int y = 0; y < 4; y++) {
        const mask has_row = lanes_negative(y - 1 - last_row) & lanes_negative(-lanes->height);
        if (!mask_bits(has_row))
            break;
        floats row[4];
        gather_quads(samples->farthest,
                     (top + choose_ints(has_row, every_int(y), every_int(0))) * TILE_BLOCKS + left,
                     row);
        UNROLLED_FOR (int x = 0; x < 4; x++)
            farthest[x] = lanes_min(farthest[x], row[x]);
    }
    UNROLLED_FOR (int x = 1; x < 4; x++)
        farthest[0] = choose(lanes_negative(last_column - x), farthest[0],
                             lanes_min(farthest[0], farthest[x]));
    return (mask)~lanes_less(farthest[0], hidden_at) &
           lanes_negative((last_column - 4) & (last_row - 4));
}

/* Those that have all the samples of their rectangle outside an edge, by over a sample. */
ALWAYS_INLINE mask find_missing(const struct triangle_lanes *lanes)
{
    const floats half_width = CONVERT_LANES(lanes->width, floats) * 0.5F;
    const floats half_height = CONVERT_LANES(lanes->height, floats) * 0.5F;
    const floats x = CONVERT_LANES(lanes->left, floats) + half_width;
    const floats y = CONVERT_LANES(lanes->top, floats) + half_height;
    floats inside[3];
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        const floats a = lanes->snapped_y[(k + 1) % 3] - lanes->snapped_y[k];
        const floats b = lanes->snapped_x[k] - lanes->snapped_x[(k + 1) % 3];
        inside[k] = a * (x - lanes->x[k]) + b * (y - lanes->y[k]) +
                    lanes_abs(a) * (half_width + 1) + lanes_abs(b) * (half_height + 1);
    }
    return lanes_less(least_of(inside), every(0));
}

ALWAYS_INLINE void tabulate_corners(const struct triangle_lanes *lanes,
                                    struct triangle_table *table)
{
    store_ints(table->width, lanes->width);
    store_ints(table->height, lanes->height);
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        store(table->x[k], lanes->x[k]);
        store(table->y[k], lanes->y[k]);
        store(table->nearness[k], lanes->nearness[k]);
        store_ints(table->snapped_x[k], CONVERT_LANES(lanes->snapped_x[k], ints));
        store_ints(table->snapped_y[k], CONVERT_LANES(lanes->snapped_y[k], ints));
    }
}

ALWAYS_INLINE void fill_triangle_lanes(struct tile *tile, struct patch_drawing *drawing, int first,
                                       uint32_t *changed_blocks)
{
    const struct pass *pass = tile->pass;
    const float slack = (pass->rotated_grid ? 0.25F : 0) + 1.0F / SUBSAMPLES;
    struct triangle_lanes lanes;
    uint32_t turned;
    uint32_t unsure;
    const uint32_t clipped = mask_bits(fetch_triangles(drawing, first, &lanes));
    mask shows = find_facing(drawing, &lanes, &turned, &unsure);
    drawing->left_over |= (uint64_t)(clipped | unsure) << first;
    span_lanes(lanes.x, slack, tile->width, &lanes.left, &lanes.width);
    span_lanes(lanes.y, slack, tile->height, &lanes.top, &lanes.height);
    shows &= lanes_negative(-lanes.width & -lanes.height);
    if (!mask_bits(shows))
        return;

    struct triangle_table table;
    const floats across = lanes_max(greatest_of(lanes.x) - least_of(lanes.x),
                                    greatest_of(lanes.y) - least_of(lanes.y));
    const mask is_speck = shows & lanes_less(across, every(SPECK_MOST_ACROSS)) &
                          lanes_negative((lanes.width - 5) & (lanes.height - 5));
    const floats nearest = greatest_of(lanes.nearness);
    const float margin = pass->without_culling ? INFINITY : 1 + 2 * DEPTH_TIE;
    uint32_t larger = mask_bits(shows & (mask)~is_speck);
    if (!are_within(&lanes, shows, 4 * BLOCK_SIDE))
        larger &= ~mask_bits(find_missing(&lanes));
    if (larger)
        larger &= ~mask_bits(find_hidden(&tile->samples, &lanes, nearest * margin));
    if (larger)
        tabulate_corners(&lanes, &table);
    const uint32_t thin = larger && !pass->rotated_grid ? mask_bits(find_thin(&lanes, across)) : 0;
    const uint32_t specks =
        mask_bits(is_speck) ? set_up_specks(&lanes, is_speck, pass->rotated_grid, &table) : 0;
    store_ints(table.left, lanes.left);
    store_ints(table.top, lanes.top);
    store(table.nearest, nearest);
    store(table.farthest, least_of(lanes.nearness));
    for (uint32_t left = specks | larger; left; left &= left - 1) {
        const int lane = __builtin_ctz(left);
        tile->orders[tile->fill.id / SURFACE_FACES] = drawing->order;
        bool changed;
        if (specks >> lane & 1)
            changed = fill_speck(&tile->fill, &table, lane, changed_blocks);
        else if (thin >> lane & 1)
            changed = fill_thin_triangle(&tile->fill, &table, lane, changed_blocks);
        else
            changed = fill_triangle(&tile->fill, &table, lane, table.nearest[lane] * margin);
        drawing->shown[drawing->shown_count] =
            (struct shown_triangle){(uint8_t)(first + lane), turned >> lane & 1};
        drawing->shown_count += changed;
        tile->fill.id += changed ? drawing->id_step : 0;
    }
}

static void fill_patch(struct tile *tile, struct patch_drawing *drawing)
{
    const int count = drawing->patch->triangle_count;
    const uint8_t(*triangles)[3] = drawing->patch->triangles;
    int32_t *second = drawing->corners[1 + drawing->is_mirrored];
    int32_t *third = drawing->corners[2 - drawing->is_mirrored];
    place_points(drawing);
    for (int i = 0; i < count; i++) {
        drawing->corners[0][i] = triangles[i][0];
        second[i] = triangles[i][1];
        third[i] = triangles[i][2];
    }
    for (int i = count; i % LANES; i++)
        UNROLLED_FOR (int k = 0; k < 3; k++)
            drawing->corners[k][i] = 0;
    uint32_t changed_blocks[TILE_BLOCKS] = {0};
    for (int first = 0; first < count; first += LANES)
        fill_triangle_lanes(tile, drawing, first, changed_blocks);
    drawing->left_over &= UINT64_MAX >> (PATCH_MAX_TRIANGLES - count);
    uint32_t rows = 0;
    for (int y = 0; y < TILE_BLOCKS; y++)
        rows |= (uint32_t)(changed_blocks[y] != 0) << y;
    for (; rows; rows &= rows - 1) {
        const int y = __builtin_ctz(rows);
        for (uint32_t row = changed_blocks[y]; row; row &= row - 1)
            note_farthest(&tile->samples, y * TILE_BLOCKS + __builtin_ctz(row));
    }
}

#endif
