#include "raster/encode/png.h"
#include "src/base/file.h"
#include "tui/cli/commands.h"
#include "tui/term/picture.h"

#include <unistd.h>

static enum status render_png(struct job *job)
{
    int size[2];
    size_of_picture(job->options, size);
    struct shot shot;
    enum status status = job_aim(job, size[0], size[1], &shot);
    if (status == STATUS_OK)
        status = job_draw(job, &shot);
    if (status != STATUS_OK)
        return status;
    struct text png = {0};
    if (encode_png(&job->image, job->stop, &png))
        return write_and_free(job->options->output, &png);
    text_free(&png);
    return job_stopped(job);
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
        if (options->size[i])
            cells[i] = CLAMP(options->size[i] / cell_size[i], 1, IMAGE_MAX_SIDE / CELL_HEIGHT);
        cells[i] = options->cells[i] ? options->cells[i] : cells[i];
    }
    struct picture_form form = picture_form_for(&abilities, display, cells[0], cells[1]);
    if (options->size[0] && !display_is_text(form.display)) {
        form.width = options->size[0];
        form.height = options->size[1];
    }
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

static enum status render_for_terminal(struct job *job)
{
    const struct picture_form form = choose_form(job->options);
    struct shot shot;
    enum status status = job_aim(job, form.width, form.height, &shot);
    if (status != STATUS_OK)
        return status;
    picture_suit_style(&form, &shot.style, job->options->has_background);
    shot.line_width = display_is_text(form.display) ? TEXT_LINE_WIDTH : 0;
    status = job_draw(job, &shot);
    return status == STATUS_OK ? write_picture(job, &form) : status;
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
    enum status status = job_compile(job, true);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    status = output ? render_png(job) : render_for_terminal(job);
    return status == STATUS_OK ? job_report_blocks(job) : status;
}
