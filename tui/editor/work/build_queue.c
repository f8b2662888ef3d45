#include "tui/editor/work/build_queue.h"

void build_queue_hold(struct build_queue *build_queue, struct build **holder, struct build *build)
{
    struct build *before = *holder;
    *holder = build;
    if (build)
        build->holders++;
    if (before && --before->holders == 0) {
        before->next_unheld = build_queue->unheld;
        build_queue->unheld = before;
        build_queue_hold(build_queue, &before->earlier, NULL);
        /* The build still has to know that it had one. */
        build_queue_hold(build_queue, &(struct build *){before->owner}, NULL);
    }
}

static void release(struct build_queue *build_queue, struct build *build)
{
    build_queue_hold(build_queue, &build, NULL);
}

static void free_builds(struct build *build)
{
    while (build) {
        struct build *next = build->next_unheld;
        build_free(build);
        build = next;
    }
}

static void run_sweep(struct background_task *task, struct pool *pool)
{
    (void)pool;
    free_builds(((struct sweep *)task)->builds);
}

static struct build *build_of(const struct build_queue *build_queue, struct background_task *task)
{
    const bool is_other = task == &build_queue->pick.task || task == &build_queue->sweep.task;
    return is_other ? NULL : (struct build *)task;
}

void build_queue_want(struct build_queue *build_queue, struct build *build)
{
    build_queue_hold(build_queue,
                     build->probed_name ? &build_queue->wanted_values : &build_queue->wanted_model,
                     build);
    release(build_queue, build);
}

bool build_queue_pick(struct build_queue *build_queue, const struct pick *pick)
{
    if (build_queue->runner.task == &build_queue->pick.task)
        return false;
    build_queue_hold(build_queue, &build_queue->pick.build, pick->build);
    text_free(&build_queue->pick.words);
    build_queue->pick = *pick;
    build_queue->pick.task.run = pick_run;
    build_queue->wants_pick = true;
    return true;
}

static void take_build(struct build_queue *build_queue, struct build *build)
{
    if (build->task.out_of_memory) {
        build->succeeded = false;
        build->failure = (struct diagnostic){.message = "out of memory"};
    }
    build_queue_hold(build_queue, &build->earlier, NULL);
    const bool outdated = build->task.cancelled && !build->succeeded && build_queue->wanted_model;
    if (build->probed_name && !build->task.cancelled) {
        build_queue_hold(build_queue, &build_queue->values, build);
    } else if (!build->probed_name && !outdated) {
        build_queue_hold(build_queue, &build_queue->latest, build);
        if (build->succeeded)
            build_queue_hold(build_queue, &build_queue->good, build);
    }
    release(build_queue, build);
}

void build_queue_collect(struct build_queue *build_queue)
{
    struct background_task *done = runner_collect(&build_queue->runner);
    if (done == &build_queue->pick.task) {
        pick_tidy(&build_queue->pick);
        build_queue->picked = !done->cancelled;
    } else if (build_of(build_queue, done)) {
        take_build(build_queue, build_of(build_queue, done));
    }
}

static void start_next(struct build_queue *build_queue)
{
    struct build **wanted =
        build_queue->wanted_model ? &build_queue->wanted_model : &build_queue->wanted_values;
    if (build_queue->unheld) {
        build_queue->sweep = (struct sweep){.task.run = run_sweep, .builds = build_queue->unheld};
        build_queue->unheld = NULL;
        runner_start(&build_queue->runner, &build_queue->sweep.task);
    } else if (build_queue->wants_pick && !build_queue->wanted_model) {
        build_queue->wants_pick = false;
        runner_start(&build_queue->runner, &build_queue->pick.task);
    } else if (*wanted) {
        runner_start(&build_queue->runner, &(*wanted)->task);
        *wanted = NULL;
    }
}

double build_queue_advance(struct build_queue *build_queue, double now)
{
    if (!build_queue->runner.task) {
        start_next(build_queue);
        return INFINITY;
    }
    const struct build *running = build_of(build_queue, build_queue->runner.task);
    if (running && !running->probed_name)
        return build_queue->wanted_model ? runner_cancel_if_slow(&build_queue->runner, now)
                                         : INFINITY;
    if (build_queue->wanted_model || (running && build_queue->wanted_values))
        runner_cancel(&build_queue->runner);
    return INFINITY;
}

double build_queue_busy_since(const struct build_queue *build_queue)
{
    const struct build *running = build_of(build_queue, build_queue->runner.task);
    return running && !running->probed_name ? running->task.started : INFINITY;
}

void build_queue_give_up(struct build_queue *build_queue)
{
    build_queue_hold(build_queue, &build_queue->wanted_values, NULL);
    runner_cancel(&build_queue->runner);
}

void build_queue_close(struct build_queue *build_queue)
{
    runner_close(&build_queue->runner);
    build_queue_collect(build_queue);
    struct build **holders[] = {&build_queue->wanted_model, &build_queue->wanted_values,
                                &build_queue->pick.build,   &build_queue->latest,
                                &build_queue->good,         &build_queue->values};
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        build_queue_hold(build_queue, holders[i], NULL);
    free_builds(build_queue->unheld);
    text_free(&build_queue->pick.words);
}
