#include "src/api/runner.h"

#include "src/base/memory.h"
#include "src/os/thread.h"

#include <assert.h>
#include <time.h>
#include <unistd.h>

#define STACK_BYTES ((size_t)8 << 20)

enum { KEPT_CHANGES = 4096 };

static void run_task(void *context)
{
    struct runner *runner = context;
    runner->task->run(runner->task, runner->pool);
}

static void serve(void *context)
{
    struct runner *runner = context;
    pthread_mutex_lock(&runner->lock);
    while (runner->working || !runner->quitting) {
        if (!runner->working) {
            pthread_cond_wait(&runner->changed, &runner->lock);
            continue;
        }
        pthread_mutex_unlock(&runner->lock);
        runner->task->out_of_memory = !memory_guard(run_task, runner);
        pthread_mutex_lock(&runner->lock);
        runner->working = false;
        pthread_cond_broadcast(&runner->changed);
        if (runner->wake >= 0 && write(runner->wake, "", 1) < 0)
            continue; /* the pipe is full, so its reader wakes anyway */
    }
    pthread_mutex_unlock(&runner->lock);
}

void runner_open(struct runner *runner, int threads, int wake)
{
    *runner = (struct runner){.wake = wake};
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&runner->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&runner->lock, NULL);
    runner->pool = pool_create(threads);
    runner->timeline = pool_start_timeline(runner->pool, KEPT_CHANGES, false);
    runner->has_thread = thread_start(&runner->thread, STACK_BYTES, serve, runner);
    if (!runner->has_thread)
        memory_fail();
}

void runner_close(struct runner *runner)
{
    runner_cancel(runner);
    pthread_mutex_lock(&runner->lock);
    runner->quitting = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    if (runner->has_thread)
        pthread_join(runner->thread, NULL);
    pool_destroy(runner->pool);
}

void runner_start(struct runner *runner, struct background_task *task)
{
    assert(!runner->task);
    *task = (struct background_task){task->run, .started = clock_seconds()};
    pthread_mutex_lock(&runner->lock);
    runner->task = task;
    runner->working = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

void runner_cancel(struct runner *runner)
{
    if (!runner->task)
        return;
    runner->task->cancelled = true;
    stop_cancel(&runner->task->stop);
}

void runner_wait(struct runner *runner, double until)
{
    const time_t seconds = (time_t)until;
    const struct timespec end = {seconds, (long)(1e9 * (until - (double)seconds))};
    pthread_mutex_lock(&runner->lock);
    while (runner->working && pthread_cond_timedwait(&runner->changed, &runner->lock, &end) == 0)
        continue;
    pthread_mutex_unlock(&runner->lock);
}

struct background_task *runner_collect(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    struct background_task *done = runner->working ? NULL : runner->task;
    if (done)
        runner->task = NULL;
    pthread_mutex_unlock(&runner->lock);
    return done;
}
