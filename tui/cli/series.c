#include "tui/cli/series.h"

#include <string.h>

#include "raster/image/ink.h"
#include "raster/image/lettering.h"
#include "tui/cli/progress.h"

enum { MOST_FRAMED_TURNS = 72 };

static bool has_variants(const struct options *options)
{
    return options_vary_inputs(options) || options->words.count > 1;
}

bool options_ask_for_series(const struct options *options)
{
    return options->settings.has_frames || options->turntable || has_variants(options);
}

static enum status run_variant(struct series *series, size_t index)
{
    variants_choose(&series->variants, series->job, index);
    const enum status status = job_compile(series->job, GOAL_MODEL);
    return status == STATUS_OK ? job_synthesise(series->job, false) : status;
}

enum status series_open(struct series *series, struct job *job)
{
    const struct options *options = job->options;
    *series = (struct series){job, .values = options->settings.frames};
    if (options->words.count > 1 && (options->turntable || options->settings.has_frames))
        return report_error(STATUS_USAGE, "--frames and --turntable are for one file");
    if (has_variants(options)) {
        const enum status status = variants_open(&series->variants, job);
        series->count = series->variants.count;
        return status;
    }
    if (options->turntable)
        series->values =
            (struct frame_range){0, 360 - 360.0 / options->turntable, 360.0 / options->turntable};
    series->count = frame_range_count(&series->values);
    const enum status status = job_compile(job, GOAL_MODEL);
    return status == STATUS_OK ? job_synthesise(job, false) : status;
}

/* Backs off from the middle until the model fits from every side. */
static void frame_all_round(struct series *series, double aspect)
{
    const struct framing *framing = &series->job->options->settings.framing;
    const struct part *model = series->job->film.model;
    struct camera *camera = &series->viewpoint.shot.camera;
    if (framing->has_eye || framing->has_target || framing->width > 0 || !model ||
        model->primitives == 0)
        return;
    const struct vec3 middle = bounds_centre(&model->bounds);
    double distance = 0;
    *camera = framing->camera;
    for (int i = 0; i < MOST_FRAMED_TURNS; i++) {
        camera_frame(camera, model,
                     (struct bearing){360.0 * i / MOST_FRAMED_TURNS, framing->bearing.elevation},
                     aspect);
        distance = fmax(distance, vec3_length(vec3_subtract(camera->eye, camera->target)) +
                                      vec3_length(vec3_subtract(camera->target, middle)));
    }
    camera->target = middle;
    camera->eye = vec3_step(middle, bearing_direction(framing->bearing), distance);
}

/* One camera fits them all, so that a change of size shows. Of a single range, the two ends are
 * taken to tell. Several files are each framed by themselves. */
static enum status aim_at_variants(struct series *series, int width, int height)
{
    struct job *job = series->job;
    const struct framing *framing = &job->options->settings.framing;
    const struct variants *variants = &series->variants;
    series->viewpoint = settings_viewpoint(&job->options->settings, job->stop);
    series->viewpoint.size[0] = width;
    series->viewpoint.size[1] = height;
    if (job->options->words.count > 1)
        return STATUS_OK;
    const bool is_one_range =
        variants->variables.count == 1 && !variants->variables.items[0].values;
    const size_t stride =
        is_one_range || (framing->has_eye && framing->has_target) ? MAX(series->count - 1, 1) : 1;
    struct part all = {bounds_empty(), .primitives = 1};
    job->is_rehearsing = true;
    for (size_t i = 0; i < series->count && !stop_requested(job->stop); i += stride)
        if (run_variant(series, i) == STATUS_OK && job->film.model)
            all.bounds = bounds_union(&all.bounds, &job->film.model->bounds);
    job->is_rehearsing = false;
    series->viewpoint.shot.camera =
        framing_camera(framing, bounds_is_empty(&all.bounds) ? NULL : &all, (double)width / height);
    return stop_requested(job->stop) ? job_stopped(job) : STATUS_OK;
}

enum status series_aim(struct series *series, int width, int height)
{
    const struct options *options = series->job->options;
    if (has_variants(options))
        return aim_at_variants(series, width, height);
    const enum status status = job_aim(series->job, width, height, &series->viewpoint);
    /* The ground stays where it is in the frame that the camera is fitted to. */
    const struct part *model = series->job->film.model;
    if (options->settings.has_frames && model) {
        series->viewpoint.shot.has_ground_bounds = true;
        series->viewpoint.shot.ground_bounds = model->bounds;
    }
    if (status == STATUS_OK && options->turntable && !options->settings.framing.camera_name)
        frame_all_round(series, (double)width / height);
    return status;
}

enum status series_draw(struct series *series, size_t index)
{
    struct job *job = series->job;
    const double value = frame_range_at(&series->values, index);
    struct viewpoint viewpoint = series->viewpoint;
    enum status status = STATUS_OK;
    if (job->options->turntable) {
        camera_orbit(&viewpoint.shot.camera, value, 0);
    } else {
        status = has_variants(job->options) ? run_variant(series, index) : job_go_to(job, value);
        if (status == STATUS_OK && job->options->words.count > 1)
            viewpoint.shot.camera = framing_camera(&job->options->settings.framing, job->film.model,
                                                   (double)viewpoint.size[0] / viewpoint.size[1]);
        status = status == STATUS_OK ? job_follow_scene(job, &viewpoint) : status;
    }
    status = status == STATUS_OK ? job_draw(job, &viewpoint) : status;
    return status == STATUS_OK ? job_report_blocks(job) : status;
}

bool series_goes_on(struct series *series, size_t index, enum status status)
{
    series->worst = MAX(series->worst, status);
    return has_variants(series->job->options) &&
           variant_failed(&series->variants, series->job, index, status);
}

/* In a grid, the last sweep runs along each row. */
static int sheet_columns(const struct series *series)
{
    const struct variants *variants = &series->variants;
    if (variants->variables.count > 0 && ARRAY_LAST(&variants->variables).count < series->count)
        return (int)ARRAY_LAST(&variants->variables).count;
    return (int)ceil(sqrt((double)series->count));
}

void series_cell_size(const struct series *series, const int size[2], int cell[2])
{
    const int columns = sheet_columns(series);
    cell[0] = MAX(size[0] / columns, 1);
    cell[1] = MAX(size[1] / (((int)series->count + columns - 1) / columns), 1);
}

static void label_picture(struct series *series, size_t index, bool has_failed)
{
    const struct options *options = series->job->options;
    struct image *image = &series->job->image;
    struct text label = {0};
    if (has_variants(options))
        text_add(&label, variant_label(&series->variants, index));
    else
        text_format(&label, options->turntable ? "%g" : "frame %g",
                    frame_range_at(&series->values, index));
    text_add(&label, has_failed ? " failed" : "");
    struct arena arena = {0};
    const struct inking on = {image, &arena};
    struct caption caption = caption_of(&arena, text_string(&label), label.length,
                                        CLAMP(round(image->height / 24.0), 7, 20));
    const double shrinking = fmin(1, image->width / (caption.width + caption.height));
    caption.height *= shrinking;
    caption.width *= shrinking;
    ink_box(on, (struct spot){0, 0},
            (struct spot){round(caption.width + caption.height), round(1.9 * caption.height)},
            LABEL_PAPER);
    ink_caption(on, &caption, (struct spot){caption.height / 2, round(1.4 * caption.height)},
                LABEL_INK);
    arena_free(&arena);
    text_free(&label);
}

static void draw_blank(struct series *series)
{
    struct image *image = &series->job->image;
    image_resize(image, series->viewpoint.size[0], series->viewpoint.size[1]);
    draw_rectangle(image, 0, 0, image->width, image->height,
                   series->viewpoint.shot.style.floor_rgba);
}

enum status series_draw_sheet(struct series *series, const int size[2])
{
    struct image *picture = &series->job->image;
    struct image sheet = {0};
    image_resize(&sheet, size[0], size[1]);
    draw_rectangle(&sheet, 0, 0, size[0], size[1], series->viewpoint.shot.style.floor_rgba);
    struct progress progress = progress_start("rendering");
    enum status status = STATUS_OK;
    for (size_t i = 0; i < series->count; i++) {
        const enum status drawn = series_draw(series, i);
        if (drawn != STATUS_OK && !series_goes_on(series, i, drawn)) {
            status = drawn;
            break;
        }
        if (drawn != STATUS_OK)
            draw_blank(series);
        label_picture(series, i, drawn != STATUS_OK);
        const int left = (int)i % sheet_columns(series) * picture->width;
        const int top = (int)i / sheet_columns(series) * picture->height;
        for (int y = 0; y < picture->height; y++)
            memcpy(image_row(&sheet, top + y) + left, image_row(picture, y),
                   (size_t)picture->width * sizeof *sheet.pixels);
        progress_show(&progress, (double)(i + 1) / (double)series->count);
    }
    progress_end(&progress);
    image_free(picture);
    *picture = sheet;
    return status;
}

int64_t series_number(const struct series *series, size_t index)
{
    const struct frame_range *values = &series->values;
    const bool is_frame = series->job->options->settings.has_frames &&
                          values->first == floor(values->first) &&
                          values->step == floor(values->step);
    return is_frame ? (int64_t)frame_range_at(values, index) : (int64_t)index + 1;
}

void series_close(struct series *series)
{
    variants_free(&series->variants, series->job);
}
