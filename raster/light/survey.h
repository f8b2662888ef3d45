/* A coarse first look at what the picture shows, for placing shadows and finding occlusion. */
#ifndef CORBEL_RASTER_LIGHT_SURVEY_H
#define CORBEL_RASTER_LIGHT_SURVEY_H

#include "raster/draw/tile_pool.h"
#include "raster/light/ground.h"

enum {
    /* A row is stored as this many runs, each of every fourth sample. Samples of one phase look in
     * the same directions for occlusion, so they fill the lanes. */
    SURVEY_PHASES = BLOCK_SIDE,
    /* The distances at the left and right edges are repeated this far. */
    SURVEY_MARGIN = TILE_SIDE,
    /* The side of the squares for which it notes whether they show any of the model. */
    SURVEY_SQUARE = 16,
};

/* A zeroed survey is ready to be taken. */
struct survey {
    struct view view; /* of the part of the picture that the model can cover, shade or shadow */
    struct rays rays;
    int left; /* of that part, in its samples */
    int top;
    float reach;     /* how far a sample looks for occlusion */
    float per_pixel; /* its samples for each of the picture's pixels, each way */
    size_t run_length;
    float *distances; /* local, along the view; infinite where there is nothing */
    float *normals[3];
    int square_columns;
    int square_rows;
    bool *shows_model; /* by square */
};

/* `pass` is the picture's, at one sample a pixel. The ground counts as a surface. */
void survey_take(struct survey *survey, struct tile_pool *tile_pool, const struct pass *pass,
                 const struct ground *ground, struct vec3 sun);
void survey_free(struct survey *survey);

/* Whether it has any of a square of the picture's pixels. The rest shows only the background. */
bool survey_meets(const struct survey *survey, int left, int top, int side);

static inline size_t survey_index(const struct survey *survey, int x, int y)
{
    const size_t column = (size_t)x + SURVEY_MARGIN;
    return ((size_t)y * SURVEY_PHASES + column % SURVEY_PHASES) * survey->run_length +
           column / SURVEY_PHASES;
}

/* The length of each array. */
static inline size_t survey_size(const struct survey *survey)
{
    return (size_t)survey->view.height * SURVEY_PHASES * survey->run_length;
}

#endif
