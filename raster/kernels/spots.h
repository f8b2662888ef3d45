/* Kernels that find where a tile's samples lie. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_SPOTS_H
#define CORBEL_RASTER_KERNELS_SPOTS_H

#include "raster/kernels/lanes.h"
#include "raster/light/survey.h"

/* Points on a surface or on the ground, in local coordinates. Other lanes hold harmless numbers. */
struct spots {
    mask on_surface;
    mask on_ground;
    floats distance;
    struct vectors position;
    struct vectors normal;
    ints rgba;
};

ALWAYS_INLINE struct vectors round_normals(const struct tile *tile, ints ids,
                                           struct vectors position, struct vectors offset)
{
    floats parts[3];
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        floats row[4];
        gather_quads(tile->faces, ((ids & -SURFACE_FACES) + i) * 4, row);
        parts[i] = dot((struct vectors){row[0], row[1], row[2]}, position);
    }
    return unit((struct vectors){parts[0] + offset.x, parts[1] + offset.y, parts[2] + offset.z});
}

/* `x` and `y` are in the tile's samples. */
ALWAYS_INLINE struct spots find_spots(const struct tile *tile, const struct ground *ground,
                                      floats x, floats y, ints ids, floats nearness)
{
    const struct rays *rays = &tile->lens.rays;
    const bool parallel = rays->orthographic;
    const struct vectors ray =
        stepped(stepped(every_vector(rays->start), every_vector(rays->across), x),
                every_vector(rays->down), y);
    const floats fall = parallel ? every(rays->forward.z) : ray.z;
    const floats drop = parallel ? ground->centre.z - ray.z : every(ground->centre.z);

    struct spots spots = {lanes_negative(-ids), .normal = every_vector(vec3f(0, 0, 1))};
    spots.on_ground = (mask)~spots.on_surface &
                      lanes_less(fall, every(ground->visible ? -GROUND_LEAST_FALL : -INFINITY));
    spots.distance = choose(spots.on_surface, parallel ? ORTHOGRAPHIC_FAR - nearness : 1 / nearness,
                            choose(spots.on_ground, drop / fall, every(1)));
    spots.position = parallel ? stepped(ray, every_vector(rays->forward), spots.distance)
                              : scaled(ray, spots.distance);
    if (!mask_bits(spots.on_surface))
        return spots;

    floats face[4];
    gather_quads(tile->faces, ids * 4, face);
    spots.normal = (struct vectors){face[0], face[1], face[2]};
    spots.rgba = bits_of(face[3]);
    const mask is_round = lanes_equal(ids & FACE_ROUND, every_int(FACE_ROUND));
    if (mask_bits(is_round))
        spots.normal = choose_vectors(
            is_round, round_normals(tile, ids, spots.position, spots.normal), spots.normal);
    return spots;
}

/* A lane for each block, since a block's row has one sample of each phase. */
static void survey_row(const struct survey *survey, const struct ground *ground,
                       const struct tile *tile, int y)
{
    for (int left = 0; left < tile->width; left += LANES * BLOCK_SIDE) {
        const ints index = tile_index(left, y) + lane_numbers() * BLOCK_SAMPLES;
        floats ids[BLOCK_SIDE] = {0};
        floats nearness[BLOCK_SIDE] = {0};
        if (tile->cleared) {
            gather_quads(tile->samples.ids, index, ids);
            gather_quads(tile->samples.nearness, index, nearness);
        }
        for (int phase = 0; phase < SURVEY_PHASES; phase++) {
            const floats x =
                CONVERT_LANES(lane_numbers() * BLOCK_SIDE + left + phase, floats) + 0.5F;
            const struct spots spots = find_spots(tile, ground, x, every((float)y + 0.5F),
                                                  bits_of(ids[phase]), nearness[phase]);
            const size_t at = survey_index(survey, tile->x + left + phase, tile->y + y);
            store(survey->distances + at,
                  choose(spots.on_surface | spots.on_ground, spots.distance, every(INFINITY)));
            store(survey->normals[0] + at, spots.normal.x);
            store(survey->normals[1] + at, spots.normal.y);
            store(survey->normals[2] + at, spots.normal.z);
        }
    }
}

#endif
