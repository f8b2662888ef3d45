#include "raster/light/occlusion.h"

#include <stdlib.h>

#include "src/base/memory.h"
#include "src/maths/maths.h"

enum { ROWS_AT_ONCE = 8, CELLS = SURVEY_PHASES * SURVEY_PHASES };

struct row_sweep {
    const struct occlusion *occlusion;
    struct stop *stop;
    void (*do_row)(const struct occlusion *occlusion, int y);
};

/* A spiral by the golden angle, denser near its middle so that small creases show too. */
static void lay_out_taps(struct occlusion *occlusion)
{
    static const uint8_t scattered[CELLS] = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    for (int cell = 0; cell < CELLS; cell++) {
        for (int i = 0; i < OCCLUSION_TAPS; i++) {
            const double share = (i + (scattered[cell] + 0.5) / CELLS) / OCCLUSION_TAPS;
            const double radius = 1.2 + occlusion->survey->reach * share * (0.15 + 0.85 * share);
            const struct sine_cosine angle =
                maths_sine_cosine(137.508 * i + 157.5 * scattered[cell]);
            occlusion->taps[cell / SURVEY_PHASES][cell % SURVEY_PHASES][i] =
                (struct tap){(int)round(radius * angle.cosine), (int)round(radius * angle.sine)};
        }
    }
}

/* The ground hides nothing from itself, so only what is within reach of the model can be shaded. */
static void find_shaded_columns(struct occlusion *occlusion, bool takes_all)
{
    const struct survey *survey = occlusion->survey;
    const int reach = (int)survey->reach + 2 * SURVEY_PHASES; /* with that of the smoothing */
    const int rows = reach / SURVEY_SQUARE + 1;
    occlusion->shaded =
        memory_resize(occlusion->shaded, (size_t)survey->square_rows, sizeof *occlusion->shaded);
    for (int y = 0; y < survey->square_rows; y++) {
        int32_t *columns = occlusion->shaded[y];
        columns[0] = survey->view.width;
        columns[1] = 0;
        for (int near = MAX(y - rows, 0); near < MIN(y + rows + 1, survey->square_rows); near++) {
            for (int x = 0; x < survey->square_columns; x++) {
                if (!takes_all && !survey->shows_model[near * survey->square_columns + x])
                    continue;
                columns[0] = MIN(columns[0], x * SURVEY_SQUARE - reach);
                columns[1] = MAX(columns[1], (x + 1) * SURVEY_SQUARE + reach);
            }
        }
    }
}

static void do_rows(void *context, size_t index, int thread)
{
    (void)thread;
    const struct row_sweep *sweep = context;
    const int first = (int)index * ROWS_AT_ONCE;
    if (stop_requested(sweep->stop))
        return;
    for (int y = first; y < MIN(first + ROWS_AT_ONCE, sweep->occlusion->survey->view.height); y++)
        sweep->do_row(sweep->occlusion, y);
}

void occlusion_compute(struct occlusion *occlusion, const struct survey *survey, struct pool *pool,
                       const struct pass *pass)
{
    const struct view *view = &survey->view;
    occlusion->survey = survey;
    occlusion->measured = memory_resize(occlusion->measured, survey_size(survey), sizeof(float));
    occlusion->rough = memory_resize(occlusion->rough, survey_size(survey), sizeof(float));
    occlusion->row_samples = (size_t)view->width + TILE_SIDE / 2; /* the last lanes run over */
    occlusion->samples =
        memory_resize(occlusion->samples, occlusion->row_samples * (size_t)view->height,
                      sizeof *occlusion->samples);
    lay_out_taps(occlusion);
    find_shaded_columns(occlusion, pass->without_culling);
    const size_t bands = (size_t)(view->height + ROWS_AT_ONCE - 1) / ROWS_AT_ONCE;
    pool_for(pool, bands, do_rows,
             &(struct row_sweep){occlusion, pass->stop, pass->kernels->measure_openness});
    pool_for(pool, bands, do_rows,
             &(struct row_sweep){occlusion, pass->stop, pass->kernels->finish_openness});
}

void occlusion_free(struct occlusion *occlusion)
{
    free(occlusion->measured);
    free(occlusion->rough);
    free(occlusion->samples);
    free(occlusion->shaded);
}
