#include "tui/cli/series.h"

#include <stdio.h>
#include <string.h>

#include "raster/image/lettering.h"
#include "src/check/callee.h"
#include "tui/cli/progress.h"

enum { USUAL_SWEEP_STEPS = 8, MOST_FRAMED_TURNS = 72 };

bool options_ask_for_series(const struct options *options)
{
    return options->settings.has_frames || options->turntable || options->sweep.text;
}

static enum status compile_with(struct series *series, double value)
{
    const struct input_sweep *sweep = &series->job->options->sweep;
    text_set_length(&series->definition, 0);
    text_format(&series->definition, "%.*s=%.12g", sweep->name_length, sweep->text, value);
    series->job->swept = series->definition.bytes;
    const enum status status = job_compile(series->job, GOAL_MODEL);
    return status == STATUS_OK ? job_synthesise(series->job, false) : status;
}

/* Without a step, an Int takes each whole number. */
static double usual_step(const struct series *series)
{
    const struct job *job = series->job;
    const struct root_request request = root_request_of(job->options);
    struct diagnostics scratch = {0};
    const pin_decls *inputs = &root_find(job->program, &request, &scratch)->decl->inputs;
    const char *text = job->options->sweep.text;
    const char *name = arena_string(&scratch.arena, text, strcspn(text, " ="));
    const size_t input = pin_named(inputs, name);
    const bool is_whole = input < inputs->count && type_is(inputs->items[input].type, TYPE_INT);
    diagnostics_free(&scratch);
    const double span = series->values.last - series->values.first;
    return is_whole || span == 0 ? 1 : span / USUAL_SWEEP_STEPS;
}

enum status series_open(struct series *series, struct job *job)
{
    const struct options *options = job->options;
    *series = (struct series){job, .values = options->settings.frames};
    enum status status;
    if (options->sweep.text) {
        series->values = options->sweep.values;
        status = compile_with(series, series->values.first);
        if (status == STATUS_OK && series->values.step == 0)
            series->values.step = usual_step(series);
    } else {
        status = job_compile(job, GOAL_MODEL);
        status = status == STATUS_OK ? job_synthesise(job, false) : status;
    }
    if (options->turntable)
        series->values =
            (struct frame_range){0, 360 - 360.0 / options->turntable, 360.0 / options->turntable};
    series->count = status == STATUS_OK ? frame_range_count(&series->values) : 0;
    return status;
}

/* Backs off from the middle until the model fits from every side. */
static void frame_all_round(struct series *series, double aspect)
{
    const struct framing *framing = &series->job->options->settings.framing;
    const struct part *model = series->job->film.model;
    struct camera *camera = &series->viewpoint.shot.camera;
    if (framing->has_eye || framing->has_target || !model || model->primitives == 0)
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

/* The first and the last model both fit, so that a change of size shows. */
static enum status frame_both_ends(struct series *series, double aspect)
{
    const struct job *job = series->job;
    struct part both = {job->film.model ? job->film.model->bounds : bounds_empty(),
                        .primitives = 1};
    const enum status status =
        compile_with(series, frame_range_at(&series->values, series->count - 1));
    if (status == STATUS_OK && job->film.model)
        both.bounds = bounds_union(&both.bounds, &job->film.model->bounds);
    series->viewpoint.shot.camera = framing_camera(
        &job->options->settings.framing, bounds_is_empty(&both.bounds) ? NULL : &both, aspect);
    return status;
}

enum status series_aim(struct series *series, int width, int height)
{
    const struct options *options = series->job->options;
    const enum status status = job_aim(series->job, width, height, &series->viewpoint);
    /* The ground stays where it is in the frame that the camera is fitted to. */
    const struct part *model = series->job->film.model;
    if (options->settings.has_frames && model) {
        series->viewpoint.shot.has_ground_bounds = true;
        series->viewpoint.shot.ground_bounds = model->bounds;
    }
    if (status == STATUS_OK && options->turntable && !options->settings.framing.camera_name)
        frame_all_round(series, (double)width / height);
    return status == STATUS_OK && options->sweep.text
               ? frame_both_ends(series, (double)width / height)
               : status;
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
        status = job->options->sweep.text ? compile_with(series, value) : job_go_to(job, value);
        status = status == STATUS_OK ? job_follow_scene(job, &viewpoint) : status;
    }
    status = status == STATUS_OK ? job_draw(job, &viewpoint) : status;
    return status == STATUS_OK ? job_report_blocks(job) : status;
}

static int sheet_columns(const struct series *series)
{
    return (int)ceil(sqrt((double)series->count));
}

void series_cell_size(const struct series *series, const int size[2], int cell[2])
{
    const int columns = sheet_columns(series);
    cell[0] = MAX(size[0] / columns, 1);
    cell[1] = MAX(size[1] / (((int)series->count + columns - 1) / columns), 1);
}

static void label_picture(const struct series *series, size_t index)
{
    const struct options *options = series->job->options;
    struct image *image = &series->job->image;
    char label[80];
    const double value = frame_range_at(&series->values, index);
    if (options->sweep.text)
        snprintf(label, sizeof label, "%.*s=%g", MIN(options->sweep.name_length, 40),
                 options->sweep.text, value);
    else
        snprintf(label, sizeof label, options->turntable ? "%g" : "frame %g", value);
    const int dot = CLAMP(image->height / 100, 1, 4);
    draw_rectangle(image, 0, 0, (LETTER_WIDTH * (int)strlen(label) + 3) * dot,
                   (LETTER_HEIGHT + 4) * dot, LABEL_PAPER);
    draw_letters(image, 2 * dot, 2 * dot, dot, label);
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
        status = series_draw(series, i);
        if (status != STATUS_OK)
            break;
        label_picture(series, i);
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
    series->job->swept = NULL;
    text_free(&series->definition);
}
