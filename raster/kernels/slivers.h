/* Kernels that draw long, thin triangles. See lanes.h for how it is included.
 *
 * A sliver covers few of the samples in the blocks that it touches. So each lane takes a row or a
 * column across it, and tests only the samples that lie next to its line. */
#ifndef CORBEL_RASTER_KERNELS_SLIVERS_H
#define CORBEL_RASTER_KERNELS_SLIVERS_H

#include "raster/draw/polygon.h"
#include "raster/kernels/fill.h"

enum { SLIVER_MOST_ACROSS = 2, SLIVER_LEAST_LENGTH = 8, SLIVER_STEPS_AT_ONCE = 64 };

/* More than floats lose of a position within the guard band. */
#define SLIVER_SLACK 0.01F

/* A strip around a triangle. Its steps are the rows of samples if it is steep, else the columns. */
struct sliver {
    bool is_steep;
    float slope;
    float low;   /* its lower side, at the tile's edge */
    int samples; /* across it, at most */
};

/* The corners are in samples. */
ALWAYS_INLINE struct sliver sliver_around(const float x[3], const float y[3])
{
    float step_x = x[0] - x[2];
    float step_y = y[0] - y[2];
    UNROLLED_FOR (int k = 0; k < 2; k++) {
        const float next_x = x[k + 1] - x[k];
        const float next_y = y[k + 1] - y[k];
        const bool is_longer =
            next_x * next_x + next_y * next_y > step_x * step_x + step_y * step_y;
        step_x = is_longer ? next_x : step_x;
        step_y = is_longer ? next_y : step_y;
    }
    const bool is_steep = fabsf(step_y) > fabsf(step_x);
    const float slope = is_steep ? step_x / step_y : step_y / step_x;
    float low = INFINITY;
    float high = -INFINITY;
    UNROLLED_FOR (int k = 0; k < 3; k++) {
        const float offset = is_steep ? x[k] - slope * y[k] : y[k] - slope * x[k];
        low = MIN(low, offset);
        high = MAX(high, offset);
    }
    return (struct sliver){is_steep, slope, low - SLIVER_SLACK,
                           (int)(high - low + 2 * SLIVER_SLACK) + 1};
}

/* The depth test of one sample. `changed_blocks` has a word for each row of blocks, whose farthest
 * are still to be noted. */
ALWAYS_INLINE bool commit_sample(const struct fill *fill, unsigned at, float nearness,
                                 uint32_t *changed_blocks)
{
    struct samples *samples = fill->samples;
    const unsigned block = at / BLOCK_SAMPLES;
    /* This is the sample's own, unless its block has been closed. */
    const float old = MAX(samples->nearness[at], samples->farthest[block]);
    if (!(old * (1 + DEPTH_TIE) < nearness ||
          (old * (1 - DEPTH_TIE) < nearness && wins_tie(fill, (int)at))))
        return false;
    samples->nearness[at] = MAX(old, nearness);
    samples->ids[at] = fill->id;
    changed_blocks[block / TILE_BLOCKS] |= 1U << block % TILE_BLOCKS;
    return true;
}

/* The samples that a sliver may cover, along it and across. The ends are exclusive. */
struct sliver_bounds {
    int first;
    int end;
    int low;
    int high;
};

/* Leaves out the steps at which it passes beside them. */
ALWAYS_INLINE void narrow_steps(const struct sliver *sliver, struct sliver_bounds *bounds)
{
    if (fabsf(sliver->slope) < 0x1p-6F)
        return;
    const float per_sample = 1 / sliver->slope;
    const float one = ((float)(bounds->low - sliver->samples) - sliver->low) * per_sample;
    const float other = ((float)bounds->high - sliver->low) * per_sample;
    bounds->first = MAX(bounds->first, (int)MIN(one, other) - 1);
    bounds->end = MIN(bounds->end, (int)MAX(one, other) + 1);
}

/* One sample at each of some steps: the `nth` across. */
ALWAYS_INLINE bool fill_sliver_steps(const struct fill *fill, const struct polygon *polygon,
                                     const struct sliver *sliver, struct sliver_bounds bounds,
                                     int nth, bool is_steep, uint32_t *changed_blocks)
{
    int32_t places[SLIVER_STEPS_AT_ONCE];
    float nearnesses[SLIVER_STEPS_AT_ONCE];
    uint64_t covered = 0;
    for (int i = 0; i < bounds.end - bounds.first; i += LANES) {
        const ints step = lane_numbers() + (bounds.first + i);
        const floats side = (CONVERT_LANES(step, floats) + 0.5F) * sliver->slope + sliver->low;
        const ints across =
            CONVERT_LANES(lanes_clamp(side + (0.5F + (float)nth), -1, TILE_SIDE) + 1, ints) - 1;
        const ints x = is_steep ? across : step;
        const ints y = is_steep ? step : across;
        ints signs = (across - bounds.low) | (bounds.high - 1 - across) | (bounds.end - 1 - step);
        UNROLLED_FOR (int k = 0; k < 3; k++)
            signs |= (4 * x + 2) * polygon->a[k] + (4 * y + 2) * polygon->b[k] + polygon->c[k];
        const floats level =
            (CONVERT_LANES(x, floats) + 0.5F) * polygon->plane[0] +
            ((CONVERT_LANES(y, floats) + 0.5F) * polygon->plane[1] + polygon->plane[2]);
        store(nearnesses + i, lanes_clamp(level, polygon->farthest, polygon->nearest));
        store_ints(places + i, ((y >> 2) * TILE_BLOCKS + (x >> 2)) * BLOCK_SAMPLES +
                                   (y & 3) * BLOCK_SIDE + (x & 3));
        covered |= (uint64_t)mask_bits(lanes_negative(~signs)) << i;
    }
    bool changed = false;
    for (; covered; covered &= covered - 1) {
        const int i = __builtin_ctzll(covered);
        changed |= commit_sample(fill, (unsigned)places[i], nearnesses[i], changed_blocks);
    }
    return changed;
}

/* For samples at their centres. True if it changed one. */
ALWAYS_INLINE bool fill_sliver(const struct fill *fill, const struct polygon *polygon,
                               const struct sliver *sliver, struct sliver_bounds bounds,
                               uint32_t *changed_blocks)
{
    bool changed = false;
    narrow_steps(sliver, &bounds);
    for (; bounds.first < bounds.end; bounds.first += SLIVER_STEPS_AT_ONCE) {
        struct sliver_bounds some = bounds;
        some.end = MIN(bounds.end, bounds.first + SLIVER_STEPS_AT_ONCE);
        for (int nth = 0; nth < sliver->samples; nth++) {
            if (sliver->is_steep)
                changed |=
                    fill_sliver_steps(fill, polygon, sliver, some, nth, true, changed_blocks);
            else
                changed |=
                    fill_sliver_steps(fill, polygon, sliver, some, nth, false, changed_blocks);
        }
    }
    return changed;
}

#endif
