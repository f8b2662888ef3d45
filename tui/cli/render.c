#include "src/api/animation_saving.h"
#include "src/os/file.h"
#include "tui/cli/commands.h"
#include "tui/cli/figure_files.h"
#include "tui/cli/output_names.h"
#include "tui/cli/progress.h"
#include "tui/cli/series.h"
#include "tui/term/picture.h"

#include <unistd.h>

enum { LEAST_ON_SHEET = 16 };

static enum status write_png(struct job *job, const char *path)
{
    const enum status status = job_check_outputs(job, path == job->options->output ? NULL : path);
    if (status != STATUS_OK)
        return status;
    const struct destination to = {path, .stop = job->stop};
    return job_report(job, save_png(&to, &job->image, job->pool, &job->said));
}

static enum status render_files(struct series *series)
{
    struct job *job = series->job;
    int size[2];
    size_of_picture(job->options, size);
    enum status status = check_output_names(job->options->output, &series->variants);
    if (status == STATUS_OK)
        status = series_aim(series, size[0], size[1]);
    struct progress progress = progress_start("rendering");
    struct text path = {0};
    for (size_t i = 0; i < series->count && status == STATUS_OK; i++) {
        name_output(&path, job->options->output, &series->variants, i, series_number(series, i));
        if (job->options->skips_existing && access(path.bytes, F_OK) == 0)
            continue;
        status = series_draw(series, i);
        if (status == STATUS_OK)
            status = write_png(job, path.bytes);
        else if (series_goes_on(series, i, status))
            status = STATUS_OK;
        progress_show(&progress, (double)(i + 1) / (double)series->count);
    }
    progress_end(&progress);
    text_free(&path);
    return status;
}

static const struct image *draw_for_animation(void *context, size_t index)
{
    struct series *series = context;
    const bool is_drawn = series_draw(series, index) == STATUS_OK &&
                          job_check_outputs(series->job, NULL) == STATUS_OK;
    return is_drawn ? &series->job->image : NULL;
}

/* Frames keep the scene's time, even if only some are drawn. */
static enum status render_animation(struct series *series)
{
    struct job *job = series->job;
    const struct settings *settings = &job->options->settings;
    int size[2];
    size_of_picture(job->options, size);
    const enum status status = series_aim(series, size[0], size[1]);
    if (status != STATUS_OK)
        return status;
    const struct animation animation = {
        series->count,
        (settings->has_frames ? series->values.step : 1) / settings->frames_per_second,
        !rgba_is_opaque(settings->style.floor_rgba), draw_for_animation, series};
    struct progress progress = progress_start("rendering");
    const struct destination to = {job->options->output, NULL, job->stop, progress_show,
                                   .context = &progress};
    const bool is_saved = save_animation(&to, &animation, job->pool, &job->said);
    progress_end(&progress);
    return job_report(job, is_saved);
}

static struct picture_form choose_form(const struct options *options)
{
    const bool on_terminal = isatty(STDOUT_FILENO);
    struct abilities abilities = abilities_guess(STDOUT_FILENO);
    if (on_terminal && options->display != DISPLAY_ASCII)
        abilities_probe(&abilities);
    if (options->depth != COLOURS_NONE)
        abilities.depth = options->depth;
    const enum display display =
        !on_terminal && options->display == DISPLAY_AUTO ? DISPLAY_ASCII : options->display;

    /* By default, leave room for the prompt. */
    int cells[2] = {abilities.columns, MAX(abilities.rows - (on_terminal ? 2 : 0), 1)};
    const int cell_size[2] = {abilities.cell_width, abilities.cell_height};
    for (int i = 0; i < 2; i++) {
        if (options->settings.size[i])
            cells[i] =
                CLAMP(options->settings.size[i] / cell_size[i], 1, IMAGE_MAX_SIDE / CELL_HEIGHT);
        cells[i] = options->cells[i] ? options->cells[i] : cells[i];
    }
    struct picture_form form = picture_form_for(&abilities, display, cells[0], cells[1]);
    if (options->settings.size[0] && !display_is_text(form.display))
        picture_form_resize(&form, &abilities, options->settings.size);
    return form;
}

static enum status write_picture(struct job *job, const struct picture_form *form)
{
    struct picture picture = {0};
    enum status status;
    if (picture_encode(&picture, form, &job->image, job->stop)) {
        if (display_is_text(form->display))
            cell_grid_write(&picture.bytes, &picture.grid);
        else if (isatty(STDOUT_FILENO))
            text_add(&picture.bytes, "\n");
        status = write_and_free("-", &picture.bytes);
    } else {
        status = job_stopped(job);
    }
    picture_free(&picture);
    return status;
}

/* The one picture, or with a series a sheet of them. `form` is NULL for a PNG. */
static enum status draw(struct job *job, struct series *series, const int size[2],
                        const struct picture_form *form)
{
    struct viewpoint own;
    struct viewpoint *viewpoint = series ? &series->viewpoint : &own;
    struct shot *shot = &viewpoint->shot;
    int cell[2] = {size[0], size[1]};
    if (series)
        series_cell_size(series, size, cell);
    if (series && MIN(cell[0], cell[1]) < LEAST_ON_SHEET)
        return report_error(
            STATUS_USAGE,
            "%zu pictures do not fit on one sheet; for a file each, use -o NAME-%%04d.png",
            series->count);
    const enum status status =
        series ? series_aim(series, cell[0], cell[1]) : job_aim(job, cell[0], cell[1], viewpoint);
    if (status != STATUS_OK)
        return status;
    if (form) {
        picture_suit_style(form, &shot->style, job->options->settings.has_background);
        shot->line_width = display_is_text(form->display) ? TEXT_LINE_WIDTH : 0;
    }
    return series ? series_draw_sheet(series, size) : job_draw(job, viewpoint);
}

static enum status render_one(struct job *job, struct series *series)
{
    const char *output = job->options->output;
    const struct picture_form form = output ? (struct picture_form){0} : choose_form(job->options);
    int size[2] = {form.width, form.height};
    if (output)
        size_of_picture(job->options, size);
    enum status status = draw(job, series, size, output ? NULL : &form);
    if (status == STATUS_OK)
        status = output ? write_png(job, output) : write_picture(job, &form);
    if (status == STATUS_OK && job->options->camera_file)
        status = write_camera(job);
    return status == STATUS_OK && !series ? job_report_blocks(job) : status;
}

static bool is_skipped(const struct options *options)
{
    return options->skips_existing && options->output && access(options->output, F_OK) == 0;
}

static enum status refuse_dependencies(void)
{
    return report_error(STATUS_USAGE, "--deps is for one picture that is always drawn");
}

static enum status refuse_animation(void)
{
    return report_error(
        STATUS_USAGE,
        "--animate needs --frames, --turntable or --sweep, and -o with one file's name");
}

static enum status render_series(struct series *series)
{
    struct job *job = series->job;
    const bool animates = job->options->animates;
    const bool has_many_files = names_many_files(job->options->output, &series->variants);
    if (job->options->camera_file)
        return report_error(STATUS_USAGE, "--camera-json is for one picture");
    if (job->options->settings.figure.plain.crops && !has_many_files)
        return report_error(
            STATUS_USAGE,
            "--crop is for a file of each picture, and not for a sheet or an animation");
    if (has_many_files) {
        if (animates)
            return refuse_animation();
        return job->options->dependency_file ? refuse_dependencies() : render_files(series);
    }
    if (is_skipped(job->options))
        return STATUS_OK;
    return animates ? render_animation(series) : render_one(job, series);
}

enum status run_render(struct job *job)
{
    const char *output = job->options->output;
    if (output && strcmp(output, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(
            STATUS_USAGE, "a PNG would garble the terminal; leave out -o to see the picture here");
    if (output && strchr(output + path_folder_length(output), '.') &&
        !path_has_ending(output, ".png"))
        return report_error(STATUS_USAGE, "'render' writes a PNG, so '%s' should end in .png",
                            output);
    if (job->options->dependency_file && job->options->skips_existing)
        return refuse_dependencies();
    if (job->options->animates && !(output && options_ask_for_series(job->options)))
        return refuse_animation();
    if (job->options->settings.figure.plain.crops && !output)
        return report_error(STATUS_USAGE, "--crop is for a PNG, so it needs -o");
    if (read_labels(job) != STATUS_OK)
        return STATUS_FAULT;
    if (!options_ask_for_series(job->options)) {
        if (is_skipped(job->options))
            return STATUS_OK;
        enum status status = job_compile(job, GOAL_MODEL);
        status = status == STATUS_OK ? job_synthesise(job, false) : status;
        return status == STATUS_OK ? render_one(job, NULL) : status;
    }
    struct series series;
    enum status status = series_open(&series, job);
    if (status == STATUS_OK)
        status = render_series(&series);
    series_close(&series);
    return MAX(status, series.worst);
}
