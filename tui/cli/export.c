#include "src/base/file.h"
#include "src/io/stl.h"
#include "tui/cli/commands.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

static enum status write_mesh(const struct job *job, const char *path)
{
    const struct part *model = job->synthesis->model;
    const uint64_t triangles = model ? model->triangles : 0;
    if (triangles > STL_MAX_TRIANGLES)
        return report_error(STATUS_FAULT,
                            "the model has %s%" PRIu64
                            " triangles, but an STL file holds at most %" PRIu32,
                            triangles == UINT64_MAX ? "over " : "", triangles, STL_MAX_TRIANGLES);
    const int error = stl_save(path, model, job->stop);
    if (error)
        return error == ECANCELED ? job_stopped(job) : report_write(path, error);
    if (model && model->lines > 0)
        report_warning("STL holds no lines, so %" PRIu64 " %s left out", model->lines,
                       model->lines == 1 ? "is" : "are");
    if (triangles == 0)
        report_warning("the model has no triangles");
    return STATUS_OK;
}

enum status run_export(struct job *job)
{
    const char *path = job->options->output;
    if (!path)
        return report_error(STATUS_USAGE, "'export' needs somewhere to write: -o OUT.stl");
    if (strcmp(path, "-") == 0 && isatty(STDOUT_FILENO))
        return report_error(STATUS_USAGE,
                            "a mesh would garble the terminal; give -o a file or a pipe");
    if (strchr(path + path_folder_length(path), '.') && !path_has_ending(path, ".stl"))
        return report_error(STATUS_USAGE, "'export' writes STL, so '%s' should end in .stl", path);
    enum status status = job_compile(job, true);
    if (status == STATUS_OK)
        status = job_synthesise(job, false);
    return status == STATUS_OK ? write_mesh(job, path) : status;
}
