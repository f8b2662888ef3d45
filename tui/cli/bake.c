#include <string.h>

#include "src/api/bake.h"
#include "src/os/file.h"
#include "tui/cli/commands.h"
#include "tui/cli/progress.h"

/* Frame by frame, the bodies that belong to a cache; or with NULL, all. */
static enum status write_cache(const struct bake *bake, const char *cache, const char *path)
{
    struct text out = {0};
    motions_write_heading(&out);
    for (size_t frame = 0; frame < bake->motions.all.items[0]->samples.count; frame++) {
        for (size_t i = 0; i < bake->motions.all.count; i++) {
            const struct motion *motion = bake->motions.all.items[i];
            if (!cache || strcmp(map_get(&bake->caches, motion->name), cache) == 0)
                motions_write_sample(&out, motion->name, &motion->samples.items[frame]);
        }
    }
    return write_and_free(path, &out);
}

/* A scene may name any file, so only one that is plainly a cache is replaced unasked. */
static enum status write_caches(struct bake *bake)
{
    struct map written = {0};
    enum status status = STATUS_OK;
    for (size_t i = 0; i < bake->motions.all.count && status == STATUS_OK; i++) {
        const char *path = map_get(&bake->caches, bake->motions.all.items[i]->name);
        if (!path_has_ending(path, ".csv"))
            status = report_error(STATUS_FAULT, "the cache '%s' should end in .csv", path);
        else if (!map_get(&written, path))
            status = write_cache(bake, path, path);
        map_put(&bake->arena, &written, path, bake);
    }
    return status;
}

enum status run_bake(struct job *job)
{
    const struct options *options = job->options;
    if (!bake_is_available())
        return report_error(STATUS_FAULT, "this build cannot simulate; install the Open Dynamics "
                                          "Engine (libode-dev, ode-devel) and build again");
    if (options->frames.step != 1 || frame_range_count(&options->frames) < 2)
        return report_error(
            STATUS_USAGE,
            "'bake' takes every frame from one to a later one, as in --frames 1..120");
    enum status status = job_compile(job, GOAL_MODEL);
    if (status != STATUS_OK)
        return status;
    if (!proc_makes_scene(job->launch))
        return report_error(STATUS_USAGE, "'%s' is no scene: it has no [Object] output",
                            job->launch->decl->name.text);

    job_load_film(job);
    struct progress progress = progress_start("simulating");
    struct bake bake = {&job->film, options->frames, options->frames_per_second, progress_show,
                        .context = &progress};
    const bool is_baked = bake_run(&bake);
    progress_end(&progress);
    if (!is_baked)
        status = job_report_film(job);
    else if (bake.motions.all.count == 0)
        status = report_error(STATUS_FAULT,
                              "the scene has no active body; give an object 'rigid: body()'");
    else
        status = options->output ? write_cache(&bake, NULL, options->output) : write_caches(&bake);
    film_clear(&job->film);
    arena_free(&bake.arena);
    return status;
}
