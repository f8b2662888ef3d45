#include "tui/editor/work/build_queue.h"

#include <assert.h>

/* An outdated model that is younger than this may as well finish, so a held key shows pictures. */
#define GRACE_SECONDS 0.15

static void release(struct build_queue *queue, struct build *build)
{
    if (!build)
        return;
    assert(build->holders > 0);
    if (--build->holders > 0)
        return;
    build->next_unheld = queue->unheld;
    queue->unheld = build;
}

void build_queue_hold(struct build_queue *queue, struct build **holder, struct build *build)
{
    if (build)
        build->holders++;
    release(queue, *holder);
    *holder = build;
}

/* These two hand the caller's hold over. */
static void put_model(struct build_queue *queue, struct model_build **place,
                      struct model_build *model)
{
    release(queue, (struct build *)*place);
    *place = model;
}

static void put_values(struct build_queue *queue, struct value_build **place,
                       struct value_build *values)
{
    release(queue, (struct build *)*place);
    *place = values;
}

static void free_builds(struct build *build)
{
    while (build) {
        struct build *next = build->next_unheld;
        build->free(build);
        build = next;
    }
}

static void dispose(struct background_task *task, struct pool *pool)
{
    (void)pool;
    free_builds(((struct disposal *)task)->builds);
}

void build_queue_want_model(struct build_queue *queue, const struct order *order,
                            bool is_next_frame)
{
    queue->edition += !is_next_frame;
    put_model(queue, &queue->wanted_model, model_build_new(order, &queue->builder, queue->edition));
}

void build_queue_want_values(struct build_queue *queue, struct value_build *values)
{
    queue->has_asked_for_count = values->run.counting_seconds == 0;
    put_values(queue, &queue->wanted_values, values);
}

bool build_queue_pick(struct build_queue *queue, const struct pick *pick)
{
    if (queue->runner.task == &queue->pick.task)
        return false;
    build_queue_hold(queue, &queue->pick.build, pick->build);
    text_free(&queue->pick.words);
    queue->pick = *pick;
    queue->pick.task.run = pick_run;
    queue->wants_pick = true;
    return true;
}

static void take_model(struct build_queue *queue, struct model_build *model)
{
    struct build *build = &model->build;
    if (build->task.out_of_memory) {
        build->succeeded = false;
        model->failure = (struct diagnostic){.message = "out of memory"};
        film_clear(&queue->builder.film);
    }
    if (build->succeeded) {
        build->holders++;
        put_model(queue, &queue->good, model);
    }
    const bool is_outdated = build->task.cancelled && !build->succeeded && queue->wanted_model;
    if (is_outdated)
        release(queue, build);
    else
        put_model(queue, &queue->latest, model);
}

static void take_values(struct build_queue *queue, struct value_build *values)
{
    if (values->build.task.out_of_memory)
        values->build.succeeded = false;
    if (values->build.task.cancelled)
        release(queue, &values->build);
    else
        put_values(queue, &queue->values, values);
}

/* Returns the build that is done, if one is. It lasts until the next work is started. */
static const struct build *take_what_is_done(struct build_queue *queue)
{
    struct background_task *done = runner_collect(&queue->runner);
    if (!done || done == &queue->disposal.task)
        return NULL;
    if (done == &queue->pick.task) {
        pick_tidy(&queue->pick);
        queue->picked = !done->cancelled;
        return NULL;
    }
    if (queue->running_model)
        take_model(queue, queue->running_model);
    else
        take_values(queue, queue->running_values);
    queue->running_model = NULL;
    queue->running_values = NULL;
    return (struct build *)done;
}

void build_queue_collect(struct build_queue *queue)
{
    const struct build *build = take_what_is_done(queue);
    if (build)
        file_list_add_all(&queue->files, &build->files);
}

static void start_next(struct build_queue *queue)
{
    if (queue->unheld) {
        queue->disposal = (struct disposal){.task.run = dispose, .builds = queue->unheld};
        queue->unheld = NULL;
        runner_start(&queue->runner, &queue->disposal.task);
    } else if (queue->wanted_model) {
        queue->running_model = queue->wanted_model;
        queue->wanted_model = NULL;
        runner_start(&queue->runner, &queue->running_model->build.task);
    } else if (queue->wants_pick) {
        queue->wants_pick = false;
        runner_start(&queue->runner, &queue->pick.task);
    } else if (queue->wanted_values) {
        queue->running_values = queue->wanted_values;
        queue->wanted_values = NULL;
        runner_start(&queue->runner, &queue->running_values->build.task);
    }
}

double build_queue_advance(struct build_queue *queue, double now)
{
    if (!queue->runner.task) {
        start_next(queue);
        return INFINITY;
    }
    const double grace_end = build_queue_busy_since(queue) + GRACE_SECONDS;
    if (queue->running_model && queue->wanted_model && now < grace_end)
        return grace_end;
    if (queue->wanted_model || (queue->running_values && queue->wanted_values))
        runner_cancel(&queue->runner);
    return INFINITY;
}

double build_queue_busy_since(const struct build_queue *queue)
{
    return queue->running_model ? queue->running_model->build.task.started : INFINITY;
}

void build_queue_give_up(struct build_queue *queue)
{
    put_values(queue, &queue->wanted_values, NULL);
    runner_cancel(&queue->runner);
}

void build_queue_close(struct build_queue *queue)
{
    runner_close(&queue->runner);
    take_what_is_done(queue);
    put_model(queue, &queue->wanted_model, NULL);
    put_model(queue, &queue->latest, NULL);
    put_model(queue, &queue->good, NULL);
    put_values(queue, &queue->wanted_values, NULL);
    put_values(queue, &queue->values, NULL);
    build_queue_hold(queue, &queue->pick.build, NULL);
    model_builder_free(&queue->builder);
    free_builds(queue->unheld);
    text_free(&queue->pick.words);
    file_list_free(&queue->files);
}
