#include "tui/editor/baking.h"

#include "src/api/bake.h"

#include <assert.h>

static void note_progress(void *context, double share)
{
    struct baking *baking = context;
    atomic_store(&baking->percent, (int)(100 * share));
}

static void run(struct background_task *task, struct pool *pool)
{
    struct baking *baking = (struct baking *)task;
    const struct order *order = &baking->build.order;
    baking->program = order_load(order);
    const struct launch_request request = order_request(order);
    struct tapes *tapes = launch_compile(baking->program, &request, &baking->said);
    if (!tapes) {
        diagnostics_add_all(&baking->said, &baking->program->errors);
        return;
    }
    baking->film.options = order_options(order, pool, &task->stop);
    film_load(&baking->film, tapes);
    tapes_free(tapes);
    const struct bake bake = {
        &baking->film, baking->frames, order->settings->engine.frames_per_second,
        NULL,          note_progress,  baking};
    baking->build.succeeded = bake_run(&bake, &baking->said);
}

void baking_start(struct baking *baking, const struct order *order, struct frame_range frames)
{
    assert(!baking->is_running);
    *baking = (struct baking){{.task.run = run}, baking->wake, true, .frames = frames};
    runner_open(&baking->runner, order->settings->threads, baking->wake);
    build_begin(&baking->build, order);
    runner_start(&baking->runner, &baking->build.task);
}

bool baking_collect(struct baking *baking)
{
    return baking->is_running && runner_collect(&baking->runner);
}

void baking_end(struct baking *baking)
{
    if (!baking->is_running)
        return;
    if (baking->runner.task) {
        runner_cancel(&baking->runner);
        runner_wait(&baking->runner, INFINITY);
    }
    film_clear(&baking->film);
    runner_close(&baking->runner);
    diagnostics_free(&baking->said);
    program_free(baking->program);
    build_end(&baking->build);
    baking->is_running = false;
}
