#include "src/api/outline_saving.h"
#include "tui/cli/commands.h"
#include "tui/cli/output_names.h"
#include "tui/cli/progress.h"

#include <string.h>
#include <unistd.h>

static enum status write_file(struct job *job, const char *path, const struct settings *settings)
{
    struct arena arena = {0};
    enum status status = job_check_outputs(job, mesh_companion_path(&arena, path));
    if (status == STATUS_OK && path != job->options->output)
        status = job_check_outputs(job, path);
    arena_free(&arena);
    if (status != STATUS_OK)
        return status;
    struct progress progress = progress_start("writing");
    const struct destination to = {path,      job_converts_in_place(job) ? NULL : &job->inputs,
                                   job->stop, progress_show,
                                   &progress, job->tapes,
                                   job->pool};
    const bool is_saved = job->goal == GOAL_OUTLINES
                              ? save_outlines(&to, &job->film, settings, &job->said)
                              : save_film(&to, &job->film, &job->viewer, settings, &job->said);
    progress_end(&progress);
    return job_report(job, is_saved);
}

static enum status export_one(struct job *job, const char *path, bool is_flat)
{
    const struct options *options = job->options;
    enum status status = job_compile(job, is_flat ? GOAL_OUTLINES : GOAL_MODEL);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    const struct settings settings =
        job->shows_mesh ? settings_for_converting(&options->settings) : options->settings;
    if (job_report(job, film_fits_file(&job->film, path, &settings, &job->said)) != STATUS_OK)
        return STATUS_USAGE;
    return write_file(job, path, &settings);
}

static enum status export_each(struct job *job, struct variants *variants, bool is_flat)
{
    enum status worst = STATUS_OK;
    struct text path = {0};
    for (size_t i = 0; i < variants->count; i++) {
        variants_choose(variants, job, i);
        name_output(&path, job->options->output, variants, i, (int64_t)i + 1);
        const enum status status = export_one(job, text_string(&path), is_flat);
        worst = MAX(worst, status);
        if (status != STATUS_OK && !variant_failed(variants, job, i, status))
            break;
    }
    text_free(&path);
    return worst;
}

static enum status export_variants(struct job *job, bool is_flat)
{
    if (job->options->dependency_file)
        return report_error(STATUS_USAGE,
                            "--deps is for one mesh, so it does not go with --sweep or --variants");
    struct variants variants = {0};
    enum status status = variants_open(&variants, job);
    if (status == STATUS_OK)
        status = check_output_names(job->options->output, &variants);
    if (status == STATUS_OK)
        status = export_each(job, &variants, is_flat);
    variants_free(&variants, job);
    return status;
}

enum status run_export(struct job *job)
{
    const struct options *options = job->options;
    const char *path = options->output;
    if (!path)
        return report_error(
            STATUS_USAGE,
            "'export' needs somewhere to write: -o OUT.stl, .3mf, .obj, .ply, .glb, .svg or .dxf");
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(STATUS_USAGE,
                            "a mesh would garble the terminal; give -o a file or a pipe");
    const bool is_flat = outline_format_of(path) != OUTLINE_UNKNOWN;
    if (!is_flat && job_report(job, mesh_format_for(path, &job->said) != MESH_UNKNOWN) != STATUS_OK)
        return STATUS_USAGE;
    return options_vary_inputs(options) ? export_variants(job, is_flat)
                                        : export_one(job, path, is_flat);
}
