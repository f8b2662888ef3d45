#include "raster/light/shadow.h"

#include "src/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BORDER = 6, LEAST_SIDE = 256, MOST_SIDE = 4096 };

/* A map serves distances up to this many times its nearest, while there are maps to spare. */
#define DEPTH_RATIO 4.0F

/* Rectangles across the sun's rays, in the picture's local units; z is unused. */
static struct vec3 across_rays(const struct shadows *shadows, struct vec3 local)
{
    return vec3(vec3_dot(local, shadows->axes.right), vec3_dot(local, shadows->axes.down), 0);
}

struct coverage {
    struct bounds model; /* nothing outside it can be in shadow */
    float nearest;
    float farthest;
    struct bounds shown[SHADOW_MAX_MAPS];
};

/* Notes each surveyed point that might be in shadow: its distance, and the map that it falls to. */
static void cover_survey(const struct shadows *shadows, const struct survey *survey,
                         struct coverage *coverage)
{
    enum { STRIDE = SURVEY_PHASES };
    for (int y = 0; y < survey->view.height; y += STRIDE) {
        for (int x = 0; x < survey->view.width; x += STRIDE) {
            const float distance = survey->distances[survey_index(survey, x, y)];
            if (distance == INFINITY)
                continue;
            const struct vec3f local =
                rays_point(&survey->rays, (float)x + 0.5F, (float)y + 0.5F, distance);
            const struct vec3 point = across_rays(shadows, vec3(local.x, local.y, local.z));
            if (point.x < coverage->model.low.x || point.x > coverage->model.high.x ||
                point.y < coverage->model.low.y || point.y > coverage->model.high.y)
                continue;
            coverage->nearest = MIN(coverage->nearest, distance);
            coverage->farthest = MAX(coverage->farthest, distance);
            int map = 0;
            while (distance > shadows->maps[map].farthest)
                map++;
            bounds_include(&coverage->shown[map], point);
        }
    }
}

static struct coverage find_coverage(struct shadows *shadows, const struct pass *pass,
                                     const struct survey *survey)
{
    struct coverage coverage = {bounds_empty(), .nearest = INFINITY};
    for (int corner = 0; corner < 8; corner++)
        bounds_include(
            &coverage.model,
            across_rays(shadows,
                        view_local(&pass->view, bounds_corner(&pass->model->bounds, corner))));
    shadows->count = 1;
    shadows->maps[0].farthest = INFINITY;
    coverage.shown[0] = bounds_empty();
    cover_survey(shadows, survey, &coverage);
    if (pass->view.orthographic || !(coverage.farthest > DEPTH_RATIO * coverage.nearest))
        return coverage;

    /* Each map serves the same ratio of distances. */
    float ratio = sqrtf(coverage.farthest / coverage.nearest);
    shadows->count = 2;
    if (ratio > DEPTH_RATIO) {
        ratio = sqrtf(ratio);
        shadows->count = 4;
    }
    float farthest = coverage.nearest;
    for (int i = 0; i < shadows->count; i++) {
        farthest *= ratio;
        shadows->maps[i].farthest = i + 1 < shadows->count ? farthest : INFINITY;
        coverage.shown[i] = bounds_empty();
    }
    cover_survey(shadows, survey, &coverage);
    return coverage;
}

static void copy_tile(void *context, struct tile *tile)
{
    const struct shadow_map *map = context;
    for (int y = 0; y < tile->height; y++) {
        float *row = map->nearness + (size_t)(tile->y + y) * (size_t)map->width + tile->x;
        prefetch_row_ahead(row, (size_t)map->width, tile->width, tile->height - y);
        if (!tile->cleared)
            memset(row, 0, (size_t)tile->width * sizeof *row);
        for (int x = 0; tile->cleared && x < tile->width; x += BLOCK_SIDE)
            memcpy(row + x, &tile->samples.nearness[tile_index(x, y)], BLOCK_SIDE * sizeof *row);
    }
}

/* What the survey showed, widened for what it passed over, within the model. */
static struct bounds region_to_map(const struct bounds *shown, const struct bounds *model)
{
    if (bounds_is_empty(shown))
        return *model;
    const double margin = 0.15 * vec3_length(bounds_size(shown));
    return (struct bounds){vec3_max(vec3_subtract(shown->low, vec3(margin, margin, 0)), model->low),
                           vec3_min(vec3_add(shown->high, vec3(margin, margin, 0)), model->high)};
}

static int whole_blocks(double samples)
{
    return ((int)samples + 2 * BORDER + BLOCK_SIDE) / BLOCK_SIDE * BLOCK_SIDE;
}

static void cast_map(const struct shadows *shadows, struct shadow_map *map,
                     struct tile_pool *tile_pool, const struct pass *pass,
                     const struct bounds *region, double nearest)
{
    const struct view *picture = &pass->view;
    const double side =
        CLAMP(1.15 * sqrt((double)picture->width * picture->height), LEAST_SIDE, MOST_SIDE);
    const struct vec3 size = bounds_size(region);
    const double finest = fmax(fmax(sqrt(size.x * size.y), fmax(size.x, size.y) / 2) / side, 1e-9);
    /* A model that is small in the picture needs no more than two samples to a pixel. */
    const double pixel = (picture->orthographic ? 1 : nearest) / picture->focal;
    const double sample_size = CLAMP(pixel / 2, finest, 8 * finest);
    const struct vec3 middle = vec3_divide(bounds_centre(region), picture->scale);
    const struct vec3 centre = vec3_step(vec3_step(picture->eye, shadows->axes.right, middle.x),
                                         shadows->axes.down, middle.y);
    map->width = whole_blocks(size.x / sample_size);
    map->height = whole_blocks(size.y / sample_size);
    map->nearness =
        memory_resize(map->nearness, (size_t)map->width * (size_t)map->height, sizeof(float));

    struct pass from_sun = *pass;
    from_sun.view = view_parallel(shadows->axes, centre, picture->scale / sample_size,
                                  &pass->model->bounds, map->width, map->height);
    from_sun.need = NEED_DEPTH_ONLY;
    from_sun.line_width = 0;
    tile_pool_draw(tile_pool, &from_sun, copy_tile, map);

    const struct clip_point origin =
        view_clip(&from_sun.view, view_local(&from_sun.view, picture->eye));
    const double depth_scale = from_sun.view.scale / picture->scale;
    map->origin = vec3f_of(vec3(origin.x, origin.y, origin.n));
    map->to_x = vec3f_of(vec3_divide(shadows->axes.right, sample_size));
    map->to_y = vec3f_of(vec3_divide(shadows->axes.down, sample_size));
    map->to_nearness = vec3f_of(vec3_scale(shadows->axes.forward, -depth_scale));
    map->sample_size = (float)sample_size;
    map->sample_depth = (float)(sample_size * depth_scale);
}

void shadows_cast(struct shadows *shadows, struct tile_pool *tile_pool, const struct pass *pass,
                  const struct survey *survey, struct vec3 sun)
{
    shadows->axes = camera_axes(&(struct camera){.eye = sun});
    const struct coverage coverage = find_coverage(shadows, pass, survey);
    for (int i = 0; i < shadows->count; i++) {
        const struct bounds region = region_to_map(&coverage.shown[i], &coverage.model);
        cast_map(shadows, &shadows->maps[i], tile_pool, pass, &region,
                 i > 0 ? shadows->maps[i - 1].farthest : coverage.nearest);
    }
}

void shadows_free(struct shadows *shadows)
{
    for (int i = 0; i < SHADOW_MAX_MAPS; i++)
        free(shadows->maps[i].nearness);
}
