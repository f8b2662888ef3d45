#include "raster/survey.h"

#include "src/base/memory.h"

#include <stdlib.h>

/* Larger pictures are surveyed at every other pixel, or more coarsely still. */
enum { MOST_SAMPLES = 640 * 1024 };

struct job {
    struct survey *survey;
    const struct ground *ground;
};

static void record_tile(void *context, struct tile *tile)
{
    const struct job *job = context;
    const struct rays *rays = &tile->lens.rays;
    tile_clear(tile);
    for (int y = 0; y < tile->height; y++) {
        const size_t first = survey_index(job->survey, tile->x, tile->y + y);
        float *distances = &job->survey->distances[first];
        struct vec3f *normals = &job->survey->normals[first];
        for (int x = 0; x < tile->width; x++) {
            const int32_t id = tile->samples.ids[tile_index(x, y)];
            const float at_x = (float)x + 0.5F;
            const float at_y = (float)y + 0.5F;
            normals[x] = vec3f(0, 0, 1);
            if (id) {
                distances[x] = rays_distance(rays, tile->samples.nearness[tile_index(x, y)]);
                normals[x] = tile_normal(tile, id, rays_point(rays, at_x, at_y, distances[x]));
            } else if (!ground_hit(job->ground, rays, at_x, at_y, &distances[x])) {
                distances[x] = INFINITY;
            }
        }
    }
}

void survey_take(struct survey *survey, struct crew *crew, const struct pass *pass,
                 const struct ground *ground)
{
    const double pixels = (double)pass->view.width * pass->view.height;
    survey->per_pixel = 1;
    while (pixels * survey->per_pixel * survey->per_pixel > MOST_SAMPLES)
        survey->per_pixel /= 2;
    struct pass coarse = *pass;
    coarse.view = view_resampled(&pass->view, survey->per_pixel);
    coarse.need = NEED_NORMALS;
    coarse.line_width = 0;
    survey->view = coarse.view;
    survey->rays = view_rays(&coarse.view);
    const size_t count = survey_index(survey, 0, coarse.view.height);
    survey->distances = memory_resize(survey->distances, count, sizeof *survey->distances);
    survey->normals = memory_resize(survey->normals, count, sizeof *survey->normals);
    crew_draw(crew, &coarse, record_tile, &(struct job){survey, ground});
}

void survey_free(struct survey *survey)
{
    free(survey->distances);
    free(survey->normals);
}
