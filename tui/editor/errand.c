#include "tui/editor/errand.h"

#include "src/api/bake.h"
#include "src/api/outline_saving.h"

#include <assert.h>

static void note_progress(void *context, double share)
{
    struct errand *errand = context;
    atomic_store(&errand->percent, (int)(100 * share));
}

static bool bake(struct errand *errand)
{
    const double frames_per_second = errand->build.order.settings->engine.frames_per_second;
    return bake_run(&(struct bake){&errand->film, errand->frames, frames_per_second, NULL,
                                   note_progress, errand},
                    &errand->said);
}

static bool write_outline_file(struct errand *errand)
{
    struct build *build = &errand->build;
    if (!film_go_to(&errand->film, build->order.time)) {
        diagnostics_add_all(&errand->said, &errand->film.diagnostics);
        return false;
    }
    film_list_files(&errand->film, &build->files);
    const struct destination to = {errand->outline_path, &build->files, .stop = &build->task.stop};
    struct settings settings = settings_default();
    settings.has_unit = build->order.settings->engine.has_unit;
    settings.unit = build->order.settings->engine.unit;
    return save_outlines(&to, &errand->film, &settings, &errand->said);
}

static void run(struct background_task *task, struct pool *pool)
{
    struct errand *errand = (struct errand *)task;
    const struct order *order = &errand->build.order;
    errand->program = order_load(order);
    struct launch_request request = order_request(order);
    request.root.model_only = !errand->outline_path;
    request.root.outlines_only = errand->outline_path;
    struct tapes *tapes = launch_compile(errand->program, &request, &errand->said);
    if (!tapes) {
        diagnostics_add_all(&errand->said, &errand->program->errors);
        return;
    }
    errand->film.options = order_options(order, pool, &task->stop);
    errand->film.options.wants_models = !errand->outline_path;
    film_load(&errand->film, tapes);
    tapes_free(tapes);
    errand->build.succeeded = errand->outline_path ? write_outline_file(errand) : bake(errand);
}

void errand_start(struct errand *errand, const struct order *order, struct frame_range frames,
                  const char *outline_path)
{
    assert(!errand->is_running);
    *errand = (struct errand){
        {.task.run = run}, errand->wake, true, .frames = frames, .outline_path = outline_path};
    runner_open(&errand->runner, order->settings->threads, errand->wake);
    build_begin(&errand->build, order);
    runner_start(&errand->runner, &errand->build.task);
}

bool errand_collect(struct errand *errand)
{
    return errand->is_running && runner_collect(&errand->runner);
}

void errand_end(struct errand *errand)
{
    if (!errand->is_running)
        return;
    if (errand->runner.task) {
        runner_cancel(&errand->runner);
        runner_wait(&errand->runner, INFINITY);
    }
    film_clear(&errand->film);
    runner_close(&errand->runner);
    diagnostics_free(&errand->said);
    program_free(errand->program);
    build_end(&errand->build);
    errand->is_running = false;
}
