/* The one task pool. Waiting for tasks runs tasks, so work nests freely.
 *
 * A pool of N threads starts N - 1 of its own; the other is whichever thread waits, and only one
 * outside thread may use a pool at a time. */
#ifndef CORBEL_OS_POOL_H
#define CORBEL_OS_POOL_H

#include "src/base/common.h"
#include "src/os/timeline.h"

enum { POOL_MAX_THREADS = 1024 };

struct pool;

/* Tasks that are waited for together. Zero it before use. */
struct task_group {
    size_t unfinished;
};

/* Embed it in the task's own data. `run` sets up its own memory guard, and may free the task. */
struct task {
    void (*run)(struct task *task, int thread);
    struct task_group *group;
    struct task *next;
    struct occupation occupation; /* that of whoever submitted it */
};

/* Starts as many of the threads as the system allows. */
struct pool *pool_create(int threads);
void pool_destroy(struct pool *pool);

/* Tasks are told which thread runs them, by a number below this. */
int pool_threads(const struct pool *pool);

/* The calling thread's number, which is 0 for any thread that is not this pool's own. */
int pool_this_thread(const struct pool *pool);

void pool_submit(struct pool *pool, struct task_group *group, struct task *task);
void pool_wait(struct pool *pool, struct task_group *group);

/* Drops the group's tasks that have not started, and waits for the rest without running any. */
void pool_recall(struct pool *pool, struct task_group *group);

/* Keeps a timeline of so many changes for each thread. Call it before any task is submitted. */
const struct timeline *pool_start_timeline(struct pool *pool, size_t capacity, bool keeps_names);

/* Tells the timeline, if there is one, what this thread does from now on. Returns what it did. */
enum activity pool_set_activity(struct pool *pool, enum activity activity);

/* The same with what it works on. The names last until the thread is occupied otherwise, and the
 * tasks that it has submitted meanwhile are done. */
struct occupation pool_occupation(const struct pool *pool);
void pool_occupy(struct pool *pool, struct occupation now);

/* Whether a task submitted now would start at once. Cheap enough to poll. */
bool pool_has_idle_thread(const struct pool *pool);

/* Calls body for each index below `count`, on all threads or without a pool on this one, and
 * returns when all are done. If a call runs out of memory the rest are skipped, and so does the
 * caller. */
void pool_for(struct pool *pool, size_t count,
              void (*body)(void *context, size_t index, int thread), void *context);

#endif
