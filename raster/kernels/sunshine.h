/* Kernels that read the shadow maps. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_SUNSHINE_H
#define CORBEL_RASTER_KERNELS_SUNSHINE_H

#include "raster/kernels/spots.h"
#include "raster/light/shadow.h"

/* A point is lifted off its surface by so many of a map's samples. */
#define SHADOW_LIFT 1.25F
#define SHADOW_MOST_SLOPE 3.0F

/* The ground may lie beyond the model's depth, but is still in front of nothing. */
#define SHADOW_LEAST_NEARNESS 0.5F

/* What is known of some spots before a map is read for each. */
enum sun_cover { SUN_ON_ALL, SUN_ON_NONE, SUN_DAPPLED };

/* The cubic B-spline's weights for four samples, `t` past the second. */
ALWAYS_INLINE void spline_weights(floats t, floats weights[4])
{
    const floats rest = 1 - t;
    weights[0] = rest * rest * rest * (1.0F / 6);
    weights[1] = (t * 0.5F - 1) * t * t + 2.0F / 3;
    weights[2] = (rest * 0.5F - 1) * rest * rest + 2.0F / 3;
    weights[3] = t * t * t * (1.0F / 6);
}

/* Compares 4 by 4 samples, each with the surface's own plane at that sample. */
ALWAYS_INLINE floats filter_shadow(const struct shadow_map *map, struct vectors at,
                                   struct vectors normal)
{
    const floats facing = lanes_max(
        along(normal, map->to_nearness) * (map->sample_size / map->sample_depth), every(1e-3F));
    const floats tilt = -map->sample_size / facing;
    const floats slope_x =
        lanes_clamp(along(normal, map->to_x) * tilt, -SHADOW_MOST_SLOPE, SHADOW_MOST_SLOPE) *
        map->sample_depth;
    const floats slope_y =
        lanes_clamp(along(normal, map->to_y) * tilt, -SHADOW_MOST_SLOPE, SHADOW_MOST_SLOPE) *
        map->sample_depth;
    const floats from_x = lanes_clamp(at.x, 2, (float)map->width - 2) - 0.5F;
    const floats from_y = lanes_clamp(at.y, 2, (float)map->height - 2) - 0.5F;
    const ints x = CONVERT_LANES(from_x, ints);
    const ints y = CONVERT_LANES(from_y, ints);
    const floats past_x = from_x - CONVERT_LANES(x, floats);
    const floats past_y = from_y - CONVERT_LANES(y, floats);
    const floats own =
        lanes_max(at.z, every(SHADOW_LEAST_NEARNESS)) + (0.5F * map->sample_depth + 4 * DEPTH_TIE);
    floats down[4];
    spline_weights(past_y, down);
    const ints first = (y - 1) * map->width + x - 1;
    floats hidden[4] = {0};
    UNROLLED_FOR (int row = 0; row < 4; row++) {
        floats nearness[4];
        gather_quads(map->nearness + (ptrdiff_t)row * map->width, first, nearness);
        const floats level = own + ((float)row - 1 - past_y) * slope_y;
        UNROLLED_FOR (int i = 0; i < 4; i++)
            hidden[i] = choose(lanes_less(level + ((float)i - 1 - past_x) * slope_x, nearness[i]),
                               hidden[i] + down[row], hidden[i]);
    }
    floats across[4];
    spline_weights(past_x, across);
    const floats sunshine = 1 - ((hidden[0] * across[0] + hidden[1] * across[1]) +
                                 (hidden[2] * across[2] + hidden[3] * across[3]));
    /* The weights sum to 1 only within their rounding. */
    return choose(lanes_less(every(1e-5F), sunshine), lanes_saturate(sunshine), every(0));
}

/* How much of the sun reaches each spot, from 0 to 1. Those that are not `facing` it get none. */
ALWAYS_INLINE floats sunshine_at(const struct shadows *shadows, const struct spots *spots,
                                 mask facing, enum sun_cover cover)
{
    floats sunshine = choose(facing, every(cover == SUN_ON_NONE ? 0 : 1), every(0));
    mask waiting = facing;
    for (int i = 0; cover == SUN_DAPPLED && i < shadows->count && mask_bits(waiting); i++) {
        const struct shadow_map *map = &shadows->maps[i];
        const struct vectors lifted =
            stepped(spots->position, spots->normal, every(SHADOW_LIFT * map->sample_size));
        const struct vectors at = {map->origin.x + along(lifted, map->to_x),
                                   map->origin.y + along(lifted, map->to_y),
                                   map->origin.z + along(lifted, map->to_nearness)};
        const mask served = waiting & lanes_less(spots->distance, every(map->farthest)) &
                            lanes_less(every(2), lanes_min(at.x, at.y)) &
                            lanes_less(at.x, every((float)map->width - 2)) &
                            lanes_less(at.y, every((float)map->height - 2));
        if (mask_bits(served))
            sunshine = choose(served, filter_shadow(map, at, spots->normal), sunshine);
        waiting &= (mask)~served;
    }
    return sunshine;
}

#endif
