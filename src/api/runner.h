/* A thread, with a pool, that does one task at a time for another: the editor's or a host's. */
#ifndef CORBEL_API_RUNNER_H
#define CORBEL_API_RUNNER_H

#include "src/base/stop.h"
#include "src/os/pool.h"

#include <pthread.h>

/* Embed it first in the task's own data, which belongs to the runner until it is collected. */
struct background_task {
    void (*run)(struct background_task *task, struct pool *pool);
    struct stop stop;
    atomic_bool cancelled;
    bool out_of_memory;
    double started;
};

struct runner {
    struct background_task *task; /* the one started and not yet collected */
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct pool *pool;
    const struct timeline *timeline;
    int wake;
    bool has_thread;
    bool working;
    bool quitting;
};

/* A byte is written to `wake`, unless that is negative, whenever a task is done. It can be closed
 * even if this ran out of memory. */
void runner_open(struct runner *runner, int threads, int wake);

/* Cancels the task and waits for it, which is then still to be collected. */
void runner_close(struct runner *runner);

/* There must be no task. */
void runner_start(struct runner *runner, struct background_task *task);
void runner_cancel(struct runner *runner);

/* Until the task is done, or at most until a time on clock_seconds(). */
void runner_wait(struct runner *runner, double until);

/* The task if it is done, else NULL. */
struct background_task *runner_collect(struct runner *runner);

#endif
