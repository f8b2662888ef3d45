#include "src/api/runner.h"

#include "src/base/memory.h"

#include <signal.h>
#include <unistd.h>

enum { KEPT_CHANGES = 4096 };

static void run_task(void *context)
{
    struct runner *runner = context;
    runner->task->run(runner->task, runner->pool);
}

static void *serve(void *context)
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
        if (write(runner->wake, "", 1) < 0)
            continue; /* the pipe is full, so its reader wakes anyway */
    }
    pthread_mutex_unlock(&runner->lock);
    return NULL;
}

void runner_open(struct runner *runner, int threads, int wake)
{
    *runner = (struct runner){.pool = pool_create(threads), .wake = wake};
    runner->timeline = pool_start_timeline(runner->pool, KEPT_CHANGES);
    pthread_mutex_init(&runner->lock, NULL);
    pthread_cond_init(&runner->changed, NULL);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const int error = pthread_create(&runner->thread, NULL, serve, runner);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (error)
        memory_fail();
}

void runner_close(struct runner *runner)
{
    runner_cancel(runner);
    pthread_mutex_lock(&runner->lock);
    runner->quitting = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
    pthread_join(runner->thread, NULL);
    pool_destroy(runner->pool);
}

void runner_start(struct runner *runner, struct background_task *task)
{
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

struct background_task *runner_collect(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    struct background_task *done = runner->working ? NULL : runner->task;
    if (done)
        runner->task = NULL;
    pthread_mutex_unlock(&runner->lock);
    return done;
}
