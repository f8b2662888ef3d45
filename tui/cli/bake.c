#include "src/api/bake.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"

enum status run_bake(struct job *job)
{
    const struct options *options = job->options;
    if (options->settings.frames.step != 1 || frame_range_count(&options->settings.frames) < 2)
        return report_error(
            STATUS_USAGE,
            "'bake' takes every frame from one to a later one, as in --frames 1..120");
    const enum status status = job_compile(job, GOAL_MODEL);
    if (status != STATUS_OK)
        return status;
    if (!proc_makes_scene(job->launch))
        return report_error(STATUS_USAGE, "'%s' is no scene: it has no [Object] output",
                            job->launch->decl->name.text);

    job_load_film(job);
    struct progress progress = progress_start("simulating");
    const struct bake bake = {&job->film,
                              options->settings.frames,
                              options->settings.frames_per_second,
                              options->output,
                              progress_show,
                              &progress};
    const bool is_baked = bake_run(&bake, &job->said);
    progress_end(&progress);
    return job_report(job, is_baked);
}
