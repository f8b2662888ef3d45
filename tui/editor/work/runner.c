#include "tui/editor/work/runner.h"

#include "src/base/memory.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

#define GRACE_SECONDS 0.15

enum { KEPT_CHANGES = 4096 };

static void run_errand(void *context)
{
    struct runner *runner = context;
    runner->errand->run(runner->errand, runner->pool);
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
        runner->errand->out_of_memory = !memory_guard(run_errand, runner);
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

void runner_start(struct runner *runner, struct errand *errand)
{
    *errand = (struct errand){errand->run, .started = clock_seconds()};
    pthread_mutex_lock(&runner->lock);
    runner->errand = errand;
    runner->working = true;
    pthread_cond_signal(&runner->changed);
    pthread_mutex_unlock(&runner->lock);
}

void runner_cancel(struct runner *runner)
{
    if (!runner->errand)
        return;
    runner->errand->cancelled = true;
    stop_cancel(&runner->errand->stop);
}

struct errand *runner_collect(struct runner *runner)
{
    pthread_mutex_lock(&runner->lock);
    struct errand *done = runner->working ? NULL : runner->errand;
    if (done)
        runner->errand = NULL;
    pthread_mutex_unlock(&runner->lock);
    return done;
}

double runner_cancel_if_slow(struct runner *runner, double now)
{
    const double due = runner->errand->started + GRACE_SECONDS;
    if (now < due)
        return due;
    runner_cancel(runner);
    return INFINITY;
}
