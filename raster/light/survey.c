#include "raster/light/survey.h"

#include "src/base/memory.h"

#include <stdlib.h>

/* Larger pictures are surveyed at every other pixel, or more coarsely still. */
enum { MOST_SAMPLES = 640 * 1024 };

struct surveying {
    struct survey *survey;
    const struct ground *ground;
};

static void repeat_edge(const struct survey *survey, int edge, int y, int way)
{
    const float distance = survey->distances[survey_index(survey, edge, y)];
    for (int i = 1; i <= SURVEY_MARGIN; i++)
        survey->distances[survey_index(survey, edge + i * way, y)] = distance;
}

static bool square_shows_model(const struct tile *tile, int left, int top)
{
    int32_t any = 0;
    for (int y = top; tile->cleared && y < top + SURVEY_SQUARE; y += BLOCK_SIDE)
        for (int i = 0; i < SURVEY_SQUARE * BLOCK_SIDE; i++)
            any |= tile->samples.ids[tile_index(left, y) + i];
    return any != 0;
}

static void record_squares(const struct survey *survey, const struct tile *tile)
{
    for (int y = 0; y < tile->height; y += SURVEY_SQUARE)
        for (int x = 0; x < tile->width; x += SURVEY_SQUARE)
            survey->shows_model[(tile->y + y) / SURVEY_SQUARE * survey->square_columns +
                                (tile->x + x) / SURVEY_SQUARE] = square_shows_model(tile, x, y);
}

static void record_tile(void *context, struct tile *tile)
{
    const struct surveying *surveying = context;
    const int width = surveying->survey->view.width;
    record_squares(surveying->survey, tile);
    for (int y = 0; y < tile->height; y++) {
        tile->pass->kernels->survey_row(surveying->survey, surveying->ground, tile, y);
        if (tile->x == 0)
            repeat_edge(surveying->survey, 0, tile->y + y, -1);
        if (tile->x + tile->width == width)
            repeat_edge(surveying->survey, width - 1, tile->y + y, 1);
    }
}

void survey_take(struct survey *survey, struct tile_pool *tile_pool, const struct pass *pass,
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
    const int whole_tiles = (coarse.view.width + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE;
    survey->run_length = (size_t)(whole_tiles + 2 * SURVEY_MARGIN) / SURVEY_PHASES;
    survey->distances = memory_resize(survey->distances, survey_size(survey), sizeof(float));
    for (int i = 0; i < 3; i++)
        survey->normals[i] = memory_resize(survey->normals[i], survey_size(survey), sizeof(float));
    survey->square_columns = (coarse.view.width + SURVEY_SQUARE - 1) / SURVEY_SQUARE;
    survey->square_rows = (coarse.view.height + SURVEY_SQUARE - 1) / SURVEY_SQUARE;
    survey->shows_model =
        memory_resize(survey->shows_model,
                      (size_t)survey->square_columns * (size_t)survey->square_rows, sizeof(bool));
    tile_pool_draw(tile_pool, &coarse, record_tile, &(struct surveying){survey, ground});
}

void survey_free(struct survey *survey)
{
    free(survey->distances);
    free(survey->shows_model);
    for (int i = 0; i < 3; i++)
        free(survey->normals[i]);
}
