/* The kernel that draws a slim cylinder as a curved solid. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_ROD_H
#define CORBEL_RASTER_KERNELS_ROD_H

#include "raster/draw/tile.h"
#include "raster/kernels/fill.h"

ALWAYS_INLINE floats value_at(const float function[3], floats x, floats y)
{
    return x * function[0] + (y * function[1] + function[2]);
}

/* A ray enters at the farther of the wall and the near end, unless it has left by then. */
ALWAYS_INLINE uint32_t fill_rod_lanes(const struct fill *fill, const struct rod *rod, int at,
                                      floats x, floats y)
{
    const floats heading[2] = {value_at(rod->heading[0], x, y), value_at(rod->heading[1], x, y)};
    const floats square = heading[0] * heading[0] + heading[1] * heading[1];
    const floats aside = value_at(rod->aside, x, y);
    const floats inside = square - aside * aside;
    const mask misses = lanes_less(inside, every(0));
    if (!mask_bits((mask)~misses))
        return 0;
    const floats half_chord = lanes_sqrt(lanes_max(inside, every(0))) * rod->chord_scale;
    const floats middle = value_at(rod->middle, x, y);
    const floats wall = middle + half_chord;
    const floats end = value_at(rod->near_end, x, y);
    const floats entry = lanes_min(wall, end);
    const floats exit = lanes_max(middle - half_chord, lanes_max(value_at(rod->far_ends[0], x, y),
                                                                 value_at(rod->far_ends[1], x, y)));
    ints faces = every_int(FACE_ROUND);
    if (rod->has_bands)
        faces = CONVERT_LANES(
            lanes_clamp((aside / lanes_sqrt(square) + 1) * (ROD_BANDS / 2.0F), 0, ROD_BANDS - 1),
            ints);
    faces = choose_ints(lanes_less(end, wall), every_int(rod->end_face), faces);
    const floats nearness =
        choose(misses | lanes_less(entry, exit), every(0), lanes_min(entry, every(rod->nearest)));
    return commit(fill, fill->samples, at, nearness, faces + fill->id);
}

static bool fill_rod(const struct fill *fill, const struct rod *given)
{
    const struct rod rod = *given;
    uint32_t changed = 0;
    for (int b = 0; b < fill->block_count; b++) {
        const uint16_t block = fill->blocks[b];
        for (int i = 0; i < BLOCK_SAMPLES; i += LANES)
            changed |= fill_rod_lanes(fill, &rod, block * BLOCK_SAMPLES + i,
                                      places_x(fill, block, i) - (float)rod.x,
                                      places_y(fill, block, i) - (float)rod.y);
        note_farthest(fill->samples, block);
    }
    return changed != 0;
}

#endif
