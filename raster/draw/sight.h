/* Whether some bounds may show in a tile. Where they lie takes long to work out, but can be found
 * early and for several at once; whether they are hidden is quick, and is asked as late as can be.
 */
#ifndef CORBEL_RASTER_DRAW_SIGHT_H
#define CORBEL_RASTER_DRAW_SIGHT_H

#include "raster/draw/tile.h"

enum { MOST_SAMPLES_ASKED = 32 };

/* Across and down. */
typedef double both_ways __attribute__((vector_size(2 * sizeof(double))));
typedef int64_t both_masks __attribute__((vector_size(2 * sizeof(int64_t))));

/* A part's bounds, in local coordinates. */
struct local_box {
    struct vec3 centre;
    struct vec3 half;
};

ALWAYS_INLINE struct local_box local_box(const struct view *view, const struct bounds *bounds)
{
    /* Primitives keep their edges as floats, so they may stick out by that rounding. */
    const struct vec3 size = bounds_size(bounds);
    const double rounding = (size.x + size.y + size.z) * 1e-6;
    return (struct local_box){
        view_local(view, bounds_centre(bounds)),
        vec3_scale(vec3_add(size, vec3(rounding, rounding, rounding)), view->scale / 2)};
}

ALWAYS_INLINE double reach_along(const struct local_box *box, struct vec3 direction)
{
    return vec3_dot(box->half, vec3_abs(direction));
}

/* Whether the box lies beyond one of the two planes through the eye and the tile's opposite sides.
 */
static inline bool is_beside_tile(const struct tile *tile, const struct local_box *box,
                                  struct vec3 sideways, double centre, int side, double margin)
{
    const struct view *view = &tile->view;
    const struct vec3 spread = vec3_scale(sideways, view->focal);
    const struct vec3 past_low = vec3_step(spread, view->axes.forward, centre + margin);
    const struct vec3 past_high = vec3_step(spread, view->axes.forward, centre - side - margin);
    return vec3_dot(box->centre, past_low) < -reach_along(box, past_low) ||
           vec3_dot(box->centre, past_high) > reach_along(box, past_high);
}

ALWAYS_INLINE both_ways both_abs(both_ways a)
{
    return (both_ways)((both_masks)a & INT64_MAX);
}

ALWAYS_INLINE both_ways both_clamp(both_ways a, both_ways most)
{
    const both_masks is_over = a > most;
    return (both_ways)((((both_masks)a & ~is_over) | ((both_masks)most & is_over)) & (a > 0));
}

/* The inverses are those of the depths of its centre and of its closest corner. */
ALWAYS_INLINE void find_spans(const struct tile *tile, const struct local_box *box,
                              const double inverse_depths[2], double margin, struct sight *sight)
{
    const struct view *view = &tile->view;
    both_ways sideways[3];
    both_ways slope = {0, 0};
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        sideways[i] = (both_ways){view->axes.right.at[i], view->axes.down.at[i]};
        slope += sideways[i] * box->centre.at[i];
    }
    slope *= inverse_depths[0];
    const both_ways skew = view->orthographic ? (both_ways){0, 0} : slope;
    both_ways reach = {0, 0};
    UNROLLED_FOR (int i = 0; i < 3; i++)
        reach += both_abs(sideways[i] - skew * view->axes.forward.at[i]) * box->half.at[i];
    reach = reach * (inverse_depths[1] * view->focal) + margin;
    const both_ways middle =
        slope * view->focal + ((both_ways){view->centre_x, view->centre_y} + 0.5);
    const both_ways size = {tile->width, tile->height};
    const both_ways first = both_clamp(middle - reach, size);
    const both_ways end = both_clamp(middle + reach, size);
    UNROLLED_FOR (int i = 0; i < 2; i++) {
        sight->first[i] = (int32_t)first[i];
        sight->end[i] = (int32_t)end[i];
    }
}

ALWAYS_INLINE struct sight sight_of(const struct tile *tile, const struct bounds *bounds,
                                    bool has_lines)
{
    const struct pass *pass = tile->pass;
    const struct view *view = &tile->view;
    const struct sight nowhere = {0};
    const struct sight anywhere = {.end = {tile->width, tile->height}, .nearest = INFINITY};
    const struct margins margins = tile->margins[has_lines];
    const struct local_box box = local_box(view, bounds);
    const double depth = vec3_dot(box.centre, view->axes.forward);
    const double closest = depth - reach_along(&box, view->axes.forward);
    if (pass->without_culling)
        return anywhere;
    if (UNLIKELY(pass->cutaway.side) && cutaway_fate(&pass->cutaway, bounds) == CUT_REMOVES)
        return nowhere;
    if (pass->least_depth > 0 && 2 * depth - closest < pass->least_depth)
        return nowhere;
    if (!view->orthographic && closest <= 0.9 * depth) {
        if (is_beside_tile(tile, &box, view->axes.right, view->centre_x, tile->width,
                           margins.across) ||
            is_beside_tile(tile, &box, view->axes.down, view->centre_y, tile->height,
                           margins.across))
            return nowhere;
    }
    if (!view->orthographic && closest <= 0)
        return 2 * depth - closest > 0 ? anywhere : nowhere;

    const double inverse_depths[2] = {view->orthographic ? 1 : 1 / depth,
                                      view->orthographic ? 1 : 1 / closest};
    struct sight sight;
    find_spans(tile, &box, inverse_depths, margins.across, &sight);
    sight.nearest = margins.depth *
                    (float)(view->orthographic ? ORTHOGRAPHIC_FAR - closest : inverse_depths[1]);
    return sight;
}

ALWAYS_INLINE bool sight_is_in_tile(const struct sight *sight)
{
    return ((sight->first[0] - sight->end[0]) & (sight->first[1] - sight->end[1])) < 0;
}

/* It is in the tile. A block at the edge of the sky, or of anything far, never hides what is behind
 * its other samples, so for a small sight those are asked one by one. */
static inline bool sight_is_open(const struct tile *tile, const struct sight *sight)
{
    const int32_t *first = sight->first;
    const int32_t *end = sight->end;
    if (!tile->cleared || sight->nearest == INFINITY)
        return true;
    const struct block_rect blocks = {first[0] / BLOCK_SIDE, first[1] / BLOCK_SIDE,
                                      (end[0] + BLOCK_SIDE - 1) / BLOCK_SIDE,
                                      (end[1] + BLOCK_SIDE - 1) / BLOCK_SIDE};
    if ((end[0] - first[0]) * (end[1] - first[1]) > MOST_SAMPLES_ASKED)
        return tile->pass->kernels->is_open(&tile->samples, blocks, sight->nearest);
    for (int32_t y = first[1]; y < end[1]; y++)
        for (int32_t x = first[0]; x < end[0]; x++)
            if (tile->samples.nearness[tile_index(x, y)] < sight->nearest)
                return true;
    return false;
}

#endif
