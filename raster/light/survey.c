#include "raster/light/survey.h"

#include "src/base/memory.h"

#include <stdlib.h>

/* Larger pictures are surveyed at every other pixel, or more coarsely still. */
enum { MOST_SAMPLES = 640 * 1024 };

/* As a share of the picture's size. It stays within SURVEY_MARGIN. */
#define OCCLUSION_REACH 0.085

/* As a share of the model's size: more than a shadow's edge is blurred. */
#define SHADOW_BLUR 0.03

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

/* False if it is not ahead of the eye. */
static bool include_point(struct bounds *samples, const struct view *view, struct vec3 local)
{
    const struct clip_point clip = view_clip(view, local);
    if (!(clip.w > 0))
        return false;
    bounds_include(samples, vec3(clip.x / clip.w, clip.y / clip.w, 0));
    return true;
}

/* The samples around a model and its shadow on the ground; z is unused. */
static struct bounds samples_around(const struct view *view, const struct bounds *model,
                                    const struct ground *ground, struct vec3 sun)
{
    const struct bounds all = {vec3(0, 0, 0), vec3(view->width, view->height, 0)};
    if (ground->visible && !(sun.z > 0.01))
        return all;
    const double blur = SHADOW_BLUR * vec3_length(bounds_size(model));
    const struct bounds wider = {vec3_step(model->low, vec3(1, 1, 1), -blur),
                                 vec3_step(model->high, vec3(1, 1, 1), blur)};
    struct bounds samples = bounds_empty();
    for (int i = 0; i < 8; i++) {
        const struct vec3 corner = view_local(view, bounds_corner(&wider, i));
        const double height = ground->visible ? corner.z - ground->centre.z : 0;
        if (!include_point(&samples, view, corner) ||
            (height > 0 && !include_point(&samples, view, vec3_step(corner, sun, -height / sun.z))))
            return all;
    }
    return samples;
}

/* Leaves at least one sample, and keeps the squares where they were. */
static void crop_side(double low, double high, int *first, int *length)
{
    *first = (int)CLAMP(low, 0, *length - 1) / SURVEY_SQUARE * SURVEY_SQUARE;
    *length = (int)CLAMP(high + 1, *first + 1, *length) - *first;
}

/* So that a picture costs what its model covers. */
static struct view cropped(struct survey *survey, struct view view, const struct bounds *samples)
{
    const double margin = survey->reach + 2 * SURVEY_PHASES; /* with that of the smoothing */
    crop_side(samples->low.x - margin, samples->high.x + margin, &survey->left, &view.width);
    crop_side(samples->low.y - margin, samples->high.y + margin, &survey->top, &view.height);
    return view_from(&view, survey->left, survey->top);
}

void survey_take(struct survey *survey, struct tile_pool *tile_pool, const struct pass *pass,
                 const struct ground *ground, struct vec3 sun)
{
    const double pixels = (double)pass->view.width * pass->view.height;
    survey->per_pixel = 1;
    while (pixels * survey->per_pixel * survey->per_pixel > MOST_SAMPLES)
        survey->per_pixel /= 2;
    struct pass coarse = *pass;
    coarse.view = view_resampled(&pass->view, survey->per_pixel);
    survey->reach = (float)(OCCLUSION_REACH * sqrt((double)coarse.view.width * coarse.view.height));
    const struct bounds samples = samples_around(&coarse.view, &pass->model->bounds, ground, sun);
    coarse.view = cropped(survey, coarse.view, &samples);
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

bool survey_meets(const struct survey *survey, int left, int top, int side)
{
    const float x = (float)left * survey->per_pixel - (float)survey->left;
    const float y = (float)top * survey->per_pixel - (float)survey->top;
    const float length = (float)side * survey->per_pixel;
    return x + length > 0 && y + length > 0 && x < (float)survey->view.width &&
           y < (float)survey->view.height;
}

void survey_free(struct survey *survey)
{
    free(survey->distances);
    free(survey->shows_model);
    for (int i = 0; i < 3; i++)
        free(survey->normals[i]);
}
