#include "tui/editor/work/sketcher.h"

#include "src/io/mesh_files.h"

#define LOOKING_SECONDS 0.05

/* A sketch that takes longer is held up by something other than the files. */
#define MOST_SECONDS 3

static void open_sketcher(struct sketcher *sketcher, const struct editor_settings *settings,
                          int wake)
{
    sketcher->settings = *settings;
    sketcher->settings.engine.timeout = MOST_SECONDS;
    sketcher->settings.synth.store = NULL;
    sketcher->settings.synth.reuse = 0;
    sketcher->settings.synth.files = mesh_files_new(settings->synth.memory);
    sketcher->settings.synth.files->makes_sketches = true;
    runner_open(&sketcher->runner, 1, wake);
}

static void start(struct sketcher *sketcher, const struct build_queue *queue)
{
    const struct model_build *awaited = queue->running_model;
    struct order order = awaited->build.order;
    if (!sketcher->settings.synth.files)
        open_sketcher(sketcher, order.settings, queue->runner.wake);
    order.settings = &sketcher->settings;
    sketcher->stands_in_since = build_queue_busy_since(queue);
    sketcher->running = &model_build_new(&order, &sketcher->builder, awaited->edition)->build;
    runner_start(&sketcher->runner, &sketcher->running->task);
}

/* A procedure may well fail on a sketch, and details would wait for the true files. */
static void take_sketch(struct sketcher *sketcher, struct build_queue *queue)
{
    if (!sketcher->running || !runner_collect(&sketcher->runner))
        return;
    struct build *done = sketcher->running;
    if (done->task.out_of_memory)
        film_clear(&sketcher->builder.film);
    else if (!done->task.cancelled && build_model(done) && !part_has_details(build_model(done)))
        build_queue_hold(queue, &sketcher->shown, done);
    build_queue_hold(queue, &sketcher->running, NULL);
}

void sketcher_collect(struct sketcher *sketcher, struct build_queue *queue)
{
    take_sketch(sketcher, queue);
    if (queue->latest && queue->latest->build.task.started >= sketcher->stands_in_since) {
        runner_cancel(&sketcher->runner);
        build_queue_hold(queue, &sketcher->shown, NULL);
    }
}

double sketcher_advance(struct sketcher *sketcher, const struct build_queue *queue, double now)
{
    const double since = build_queue_busy_since(queue);
    if (sketcher->running || !queue->running_model || since == sketcher->stands_in_since)
        return INFINITY;
    const struct mesh_files *files = queue->running_model->build.order.settings->synth.files;
    if (atomic_load(&files->large_read_at) < since)
        return now + LOOKING_SECONDS;
    start(sketcher, queue);
    return INFINITY;
}

void sketcher_close(struct sketcher *sketcher, struct build_queue *queue)
{
    if (sketcher->settings.synth.files)
        runner_close(&sketcher->runner);
    build_queue_hold(queue, &sketcher->running, NULL);
    build_queue_hold(queue, &sketcher->shown, NULL);
    model_builder_free(&sketcher->builder);
}

void sketcher_free(struct sketcher *sketcher)
{
    mesh_files_free(sketcher->settings.synth.files);
}
