#include "tui/cli/commands.h"
#include "tui/cli/progress.h"

#include <string.h>
#include <unistd.h>

static enum status write_mesh(struct job *job, const struct part *model,
                              const struct mesh_layout *layout, bool as_scene)
{
    const enum status status = job_check_outputs(job, NULL);
    if (status != STATUS_OK)
        return status;
    struct progress progress = progress_start("writing");
    const struct destination to = {job->options->output, .stop = job->stop,
                                   .progress = progress_show, .context = &progress};
    const bool is_saved = as_scene ? save_scene(&to, &job->film, layout, &job->said)
                                   : save_model(&to, model, layout, &job->said);
    progress_end(&progress);
    return job_report(job, is_saved);
}

enum status run_export(struct job *job)
{
    const struct options *options = job->options;
    const char *path = options->output;
    if (!path)
        return report_error(STATUS_USAGE,
                            "'export' needs somewhere to write: -o OUT.stl, .obj, .ply or .glb");
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(STATUS_USAGE,
                            "a mesh would garble the terminal; give -o a file or a pipe");
    struct mesh_layout layout = {mesh_format_for(path, &job->said), options->up, options->frames,
                                 options->frames_per_second};
    if (job_report(job, layout.format != MESH_UNKNOWN) != STATUS_OK)
        return STATUS_USAGE;
    enum status status = job_compile(job, GOAL_MODEL);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    /* Between two mesh files, the axis is that of the one that is read. */
    if (job->shows_mesh)
        layout.up = (struct axis){.index = 2};
    const bool as_scene = film_saves_as_scene(&job->film, &layout) && !options->has_region;
    if (options->has_frames && !as_scene)
        return report_error(
            STATUS_USAGE,
            "only a whole scene in .glb holds an animation; for one frame, use --frame");
    if (!options->has_region)
        return write_mesh(job, job->film.model, &layout, as_scene);
    status = job_report(job, viewer_choose_region(&job->viewer, job->film.still,
                                                  &job->film.options.synth, &options->region,
                                                  &job->said));
    return status == STATUS_OK ? write_mesh(job, job->viewer.chosen.shot.model, &layout, false)
                               : status;
}
