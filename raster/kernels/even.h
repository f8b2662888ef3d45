/* Kernels that find cells of pixels which are lit evenly: they show one flat, matt face or the
 * ground, in the open, and wholly in or out of the sun. See lanes.h for how it is included. */
#ifndef CORBEL_RASTER_KERNELS_EVEN_H
#define CORBEL_RASTER_KERNELS_EVEN_H

#include "raster/kernels/light.h"

enum {
    CELL_PIXELS = 16, /* along its side; a whole number of any set's lanes */
    CELL_BLOCKS = 2 * CELL_PIXELS / BLOCK_SIDE,
    MOST_CELL_SHADOW = 3000, /* samples of a shadow map that are looked through for one */
};

/* In the tile's pixels. */
struct cell {
    int x;
    int y;
};

/* Points of a cell's plane, a little outside it. */
struct cell_corners {
    struct vec3f at[4];
    struct vec3f normal;
    float farthest;
};

struct cell_light {
    enum sun_cover sun;
    bool is_even; /* its first sample can stand for all */
};

/* The id of all its samples, or -1. */
ALWAYS_INLINE int32_t cell_id(const struct tile *tile, struct cell cell)
{
    if (!tile->cleared)
        return 0;
    const int32_t id = tile->samples.ids[tile_index(2 * cell.x, 2 * cell.y)];
    for (int row = 0; row < CELL_BLOCKS; row++) {
        const int32_t *ids =
            &tile->samples.ids[tile_index(2 * cell.x, 2 * cell.y + row * BLOCK_SIDE)];
        ints differences = every_int(0);
        for (int i = 0; i < CELL_BLOCKS * BLOCK_SAMPLES; i += LANES)
            differences |= load_ints(ids + i) ^ id;
        if (mask_bits(lanes_negative(-differences)))
            return -1;
    }
    return id;
}

ALWAYS_INLINE bool is_cell_open(const struct occlusion *occlusion, const struct tile *tile,
                                struct cell cell)
{
    const struct survey *survey = occlusion->survey;
    const struct cell in_picture = {tile->x / 2 + cell.x, tile->y / 2 + cell.y};
    const int left = (int)((float)in_picture.x * survey->per_pixel) - survey->left - 1;
    const int top = (int)((float)in_picture.y * survey->per_pixel) - survey->top - 1;
    const int side = (int)(CELL_PIXELS * survey->per_pixel) + 3;
    const int right = MIN(left + side, survey->view.width);
    uint32_t any = 0;
    for (int y = MAX(top, 0); y < MIN(top + side, survey->view.height); y++) {
        const int32_t *columns = occlusion->shaded[y / SURVEY_SQUARE];
        for (int x = MAX(MAX(left, columns[0]), 0); x < MIN(right, columns[1]); x++)
            any |=
                (uint32_t)occlusion->samples[(size_t)y * occlusion->row_samples + (size_t)x].packed;
    }
    return any >> 24 == 0;
}

/* The plane is the one with the corners' normal through a point. Returns how many of them lie on
 * it; the rays of the others miss it. */
ALWAYS_INLINE int find_cell_corners(const struct rays *rays, struct cell cell, struct vec3f point,
                                    struct cell_corners *corners)
{
    int count = 0;
    corners->farthest = 0;
    for (int i = 0; i < 4; i++) {
        const float x = (float)(2 * (cell.x + (i & 1) * CELL_PIXELS));
        const float y = (float)(2 * (cell.y + (i >> 1) * CELL_PIXELS));
        const struct vec3f ray = rays_at(rays, x, y);
        const float fall = vec3f_dot(rays->orthographic ? rays->forward : ray, corners->normal);
        if (!(fall < 0))
            continue;
        const float start = rays->orthographic ? vec3f_dot(ray, corners->normal) : 0;
        const float distance = (vec3f_dot(point, corners->normal) - start) / fall;
        corners->at[count++] = rays_point(rays, x, y, distance);
        corners->farthest = MAX(corners->farthest, distance);
    }
    return count;
}

/* The least and the greatest that the map's samples in a rectangle are nearer than a plane. */
ALWAYS_INLINE void compare_map(const struct shadow_map *map, const int rect[4],
                               const float plane[3], float range[2])
{
    floats least = every(INFINITY);
    floats negated = every(INFINITY);
    for (int y = rect[1]; y < rect[3]; y++) {
        const float *row = map->nearness + (size_t)y * (size_t)map->width;
        for (int x = rect[0]; x < rect[2]; x += LANES) {
            const floats level = CONVERT_LANES(lane_numbers() + x, floats) * plane[0] +
                                 ((float)y * plane[1] + plane[2]);
            const floats lead = load(row + x) - lanes_max(level, every(SHADOW_LEAST_NEARNESS));
            least = lanes_min(least, lead);
            negated = lanes_min(negated, -lead);
        }
    }
    range[0] = least_lane(least);
    range[1] = -least_lane(negated);
}

/* This answers for each point as filter_shadow would, or else says that they may differ. */
ALWAYS_INLINE enum sun_cover sun_in_map(const struct shadow_map *map,
                                        const struct cell_corners *corners)
{
    struct vec3f low = vec3f(INFINITY, INFINITY, 0);
    struct vec3f high = vec3f(-INFINITY, -INFINITY, 0);
    struct vec3f at;
    for (int i = 0; i < 4; i++) {
        const struct vec3f lifted =
            vec3f_step(corners->at[i], corners->normal, SHADOW_LIFT * map->sample_size);
        at = vec3f(map->origin.x + vec3f_dot(lifted, map->to_x),
                   map->origin.y + vec3f_dot(lifted, map->to_y),
                   map->origin.z + vec3f_dot(lifted, map->to_nearness));
        low = vec3f(MIN(low.x, at.x - 3), MIN(low.y, at.y - 3), 0);
        high = vec3f(MAX(high.x, at.x + 3), MAX(high.y, at.y + 3), 0);
    }
    const float width = (float)map->width;
    const float height = (float)map->height;
    if (high.x < 0 || high.y < 0 || low.x > width || low.y > height)
        return SUN_ON_ALL;
    const float tilt = -map->sample_depth / vec3f_dot(corners->normal, map->to_nearness);
    const float slopes[2] = {vec3f_dot(corners->normal, map->to_x) * tilt,
                             vec3f_dot(corners->normal, map->to_y) * tilt};
    if (!((high.x - low.x) * (high.y - low.y) < MOST_CELL_SHADOW &&
          fabsf(slopes[0]) + fabsf(slopes[1]) < SHADOW_MOST_SLOPE))
        return SUN_DAPPLED;
    /* Whole runs of sixteen, so that every set of lanes reads the same. */
    const int columns = ((int)(high.x - low.x) + 17) / 16 * 16;
    const int left = (int)CLAMP(low.x, 0, width - (float)columns);
    if (columns > map->width)
        return SUN_DAPPLED;
    const int rect[4] = {left, (int)MAX(low.y, 0), left + columns, (int)MIN(high.y + 1, height)};
    const float rise[2] = {slopes[0] * map->sample_depth, slopes[1] * map->sample_depth};
    const float plane[3] = {rise[0], rise[1],
                            at.z + rise[0] * (0.5F - at.x) + rise[1] * (0.5F - at.y)};
    float range[2];
    compare_map(map, rect, plane, range);
    if (range[1] < 0)
        return SUN_ON_ALL;
    const bool is_inside = low.x > 0 && low.y > 0 && high.x < width && high.y < height;
    return is_inside && range[0] > 8 * (map->sample_depth + DEPTH_TIE) ? SUN_ON_NONE : SUN_DAPPLED;
}

ALWAYS_INLINE enum sun_cover sun_on_cell(const struct shading *shading,
                                         const struct cell_corners *corners)
{
    if (vec3f_dot(corners->normal, shading->sun) <= 0)
        return SUN_ON_NONE;
    const struct shadows *shadows = shading->shadows;
    for (int i = 0; i < shadows->count; i++) {
        const enum sun_cover sun = sun_in_map(&shadows->maps[i], corners);
        if (sun != SUN_ON_ALL)
            return i == 0 && corners->farthest < shadows->maps[0].farthest ? sun : SUN_DAPPLED;
    }
    return SUN_ON_ALL;
}

static struct cell_light judge_cell(const struct shading *shading, const struct tile *tile,
                                    struct cell cell)
{
    const int32_t id = cell_id(tile, cell);
    const struct rays *rays = &tile->lens.rays;
    struct cell_corners corners = {.normal = vec3f(0, 0, 1)};
    struct vec3f point = shading->ground.centre;
    if (id < 0 || id % SURFACE_FACES == FACE_ROUND || (id == 0 && !shading->ground.visible))
        return (struct cell_light){SUN_DAPPLED, id == 0};
    if (id != 0) {
        const float nearness = tile->samples.nearness[tile_index(2 * cell.x, 2 * cell.y)];
        corners.normal = tile->faces[id].normal;
        point = rays_point(rays, (float)(2 * cell.x) + (float)tile->fill.pattern->x[0] / 4,
                           (float)(2 * cell.y) + (float)tile->fill.pattern->y[0] / 4,
                           rays->orthographic ? ORTHOGRAPHIC_FAR - nearness : 1 / nearness);
    }
    const int count = find_cell_corners(rays, cell, point, &corners);
    if (count < 4)
        return (struct cell_light){SUN_DAPPLED, count == 0 && id == 0};
    const enum sun_cover sun = sun_on_cell(shading, &corners);
    const bool is_plain = id == 0 || (shading->haze == 0 && !tile_has_decal(tile, id) &&
                                      tile->finishes[id / SURFACE_FACES] == FINISH_MATT);
    return (struct cell_light){sun, sun != SUN_DAPPLED && is_plain &&
                                        is_cell_open(shading->occlusion, tile, cell)};
}

#endif
