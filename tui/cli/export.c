#include "src/io/export.h"
#include "src/api/recording.h"
#include "src/detail/region.h"
#include "src/os/file.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static void warn_of_losses(const struct part *model, enum mesh_format format)
{
    if (!model || model->primitives == 0) {
        report_warning("the model is empty");
        return;
    }
    if (format == MESH_STL && model->lines > 0)
        report_warning("STL holds no lines, so %" PRIu64 " %s left out", model->lines,
                       model->lines == 1 ? "is" : "are");
    if (format == MESH_STL && model->flags & (PART_HAS_OPAQUE | PART_HAS_TRANSLUCENT))
        report_warning("STL holds no colours; OBJ, PLY and GLB do");
}

static enum status choose_region(const struct job *job, const struct part **model)
{
    struct selection *selection = &job->scenery->selection;
    selection->world = job->synth_options.world;
    selection->region = &job->options->region;
    block_cache_begin(selection->cache, job->stop);
    selection_start(selection, job->film.synthesis, job->tapes, *model);
    select_region(selection);
    *model = selection->model;
    return stop_requested(job->stop) ? job_stopped(job) : job_report_blocks(job);
}

static enum status write_mesh(const struct job *job, const struct part *model,
                              enum mesh_format format, struct export_scene *scene)
{
    const struct options *options = job->options;
    const struct linear turn = linear_arc(vec3(0, 0, 1), axis_vector(options->up));
    /* Between two mesh files, the axis is that of the one that is read. */
    const bool turns = !job->shows_mesh && (options->up.index != 2 || options->up.negative);
    struct progress progress = progress_start("writing");
    const int error =
        export_mesh(&(struct export){options->output, format, model, turns ? &turn : NULL,
                                     job->stop, progress_show, &progress, scene});
    progress_end(&progress);
    if (error == EFBIG && model && model->triangles > UINT32_MAX / 128)
        return report_error(STATUS_FAULT,
                            "the model has %s%" PRIu64
                            " triangles, which is more than one %s file holds",
                            model->triangles == UINT64_MAX ? "over " : "", model->triangles,
                            mesh_format_name(format));
    if (error)
        return error == ECANCELED ? job_stopped(job) : report_write(options->output, error);
    warn_of_losses(model, format);
    return STATUS_OK;
}

static enum status write_scene(struct job *job)
{
    struct progress progress = progress_start("sampling");
    struct recording recording = {&job->film, job->options->frames, job->options->frames_per_second,
                                  progress_show, .context = &progress};
    const bool is_recorded = recording_run(&recording);
    progress_end(&progress);
    const enum status status = is_recorded
                                   ? write_mesh(job, job->film.model, MESH_GLB, &recording.scene)
                                   : job_report_film(job);
    if (status == STATUS_OK && recording.has_changing_models)
        report_warning(
            "glTF animates only placements, so the objects and their models are those of frame %g",
            job->film.time);
    if (status == STATUS_OK && recording.scene.sheared)
        report_warning("a glTF node cannot shear, so '%s' and any like it lose theirs",
                       recording.scene.sheared);
    arena_free(&recording.arena);
    return status;
}

enum status run_export(struct job *job)
{
    const char *path = job->options->output;
    if (!path)
        return report_error(STATUS_USAGE,
                            "'export' needs somewhere to write: -o OUT.stl, .obj, .ply or .glb");
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(STATUS_USAGE,
                            "a mesh would garble the terminal; give -o a file or a pipe");
    const enum mesh_format format =
        strchr(path + path_folder_length(path), '.') ? mesh_format_of(path) : MESH_STL;
    if (format == MESH_UNKNOWN)
        return report_error(STATUS_USAGE, "'%s' should end in .stl, .obj, .ply or .glb", path);
    enum status status = job_compile(job, GOAL_MODEL);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    if (status != STATUS_OK)
        return status;
    if (job->film.scene && format == MESH_GLB && !job->options->has_region)
        return write_scene(job);
    if (job->options->has_frames)
        return report_error(
            STATUS_USAGE,
            "only a whole scene in .glb holds an animation; for one frame, use --frame");
    const struct part *model = job->film.model;
    if (job->options->has_region)
        status = choose_region(job, &model);
    return status == STATUS_OK ? write_mesh(job, model, format, NULL) : status;
}
