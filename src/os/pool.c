#include "src/os/pool.h"

#include "src/base/memory.h"
#include "src/base/stop.h"
#include "src/os/thread.h"

#include <assert.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>

#define THREAD_STACK_BYTES ((size_t)1 << 20)

/* Waking a sleeping thread takes longer than many tasks do, so an idle one watches this long. */
#define WATCH_SECONDS 200e-6

/* What belongs to one of a pool's threads. The first is the outside thread's. */
struct seat {
    _Alignas(CACHE_LINE) pthread_t thread;
    struct occupation occupation;
};

struct pool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct task *first;
    struct task *last;
    atomic_int idle_surplus; /* idle threads less queued tasks */
    atomic_uint changes;
    int sleepers;
    int named; /* threads that have taken their number */
    int thread_count;
    _Atomic(struct timeline *) timeline;
    struct task_group lifetime; /* what the pool's own threads wait for */
    struct seat seats[];
};

/* Set only in a pool's own threads. To any other pool, such a thread is the outside one. */
static _Thread_local const struct pool *own_pool;
static _Thread_local int own_number;

int pool_this_thread(const struct pool *pool)
{
    return pool == own_pool ? own_number : 0;
}

const struct timeline *pool_start_timeline(struct pool *pool, size_t capacity, bool keeps_names)
{
    pool->timeline = timeline_new(pool->thread_count, capacity, keeps_names);
    return pool->timeline;
}

struct occupation pool_occupation(const struct pool *pool)
{
    return pool->seats[pool_this_thread(pool)].occupation;
}

void pool_occupy(struct pool *pool, struct occupation now)
{
    const int thread = pool_this_thread(pool);
    const struct occupation before = pool->seats[thread].occupation;
    struct timeline *timeline = pool->timeline;
    pool->seats[thread].occupation = now;
    if (!timeline)
        return;
    const bool is_renamed = now.procedure != before.procedure || now.object != before.object;
    if (now.activity != before.activity || (is_renamed && timeline->keeps_names))
        timeline_record(timeline, thread, &now);
}

enum activity pool_set_activity(struct pool *pool, enum activity activity)
{
    struct occupation occupation = pool_occupation(pool);
    const enum activity before = occupation.activity;
    occupation.activity = activity;
    pool_occupy(pool, occupation);
    return before;
}

static void announce_change(struct pool *pool)
{
    atomic_fetch_add(&pool->changes, 1);
    if (pool->sleepers)
        pthread_cond_broadcast(&pool->changed);
}

/* Called and left with the lock held. */
static void await_change(struct pool *pool)
{
    const unsigned seen = atomic_load(&pool->changes);
    atomic_fetch_add(&pool->idle_surplus, 1);
    pthread_mutex_unlock(&pool->lock);
    pool_occupy(pool, (struct occupation){.activity = ACTIVITY_WAITING});
    const double give_up = clock_seconds() + WATCH_SECONDS;
    while (atomic_load(&pool->changes) == seen && clock_seconds() < give_up)
        sched_yield();
    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (atomic_load(&pool->changes) == seen)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pool->sleepers--;
    atomic_fetch_sub(&pool->idle_surplus, 1);
}

/* Called and left with the lock held. */
static void run_first_task(struct pool *pool)
{
    struct task *task = pool->first;
    struct task_group *group = task->group;
    pool->first = task->next;
    atomic_fetch_add(&pool->idle_surplus, 1);
    pthread_mutex_unlock(&pool->lock);
    pool_occupy(pool, task->occupation);
    task->run(task, pool_this_thread(pool));
    pthread_mutex_lock(&pool->lock);
    if (--group->unfinished == 0)
        announce_change(pool);
}

void pool_wait(struct pool *pool, struct task_group *group)
{
    const struct occupation occupation = pool_occupation(pool);
    pthread_mutex_lock(&pool->lock);
    while (group->unfinished) {
        if (pool->first)
            run_first_task(pool);
        else
            await_change(pool);
    }
    pthread_mutex_unlock(&pool->lock);
    pool_occupy(pool, occupation);
}

void pool_recall(struct pool *pool, struct task_group *group)
{
    const struct occupation occupation = pool_occupation(pool);
    pthread_mutex_lock(&pool->lock);
    for (struct task **link = &pool->first; *link;) {
        if ((*link)->group == group) {
            *link = (*link)->next;
            group->unfinished--;
            atomic_fetch_add(&pool->idle_surplus, 1);
        } else {
            pool->last = *link;
            link = &(*link)->next;
        }
    }
    atomic_fetch_sub(&pool->idle_surplus, 1); /* it waits, but not for work */
    while (group->unfinished)
        await_change(pool);
    atomic_fetch_add(&pool->idle_surplus, 1);
    pthread_mutex_unlock(&pool->lock);
    pool_occupy(pool, occupation);
}

void pool_submit(struct pool *pool, struct task_group *group, struct task *task)
{
    task->group = group;
    task->next = NULL;
    task->occupation = pool_occupation(pool);
    pthread_mutex_lock(&pool->lock);
    group->unfinished++;
    if (pool->first)
        pool->last->next = task;
    else
        pool->first = task;
    pool->last = task;
    atomic_fetch_sub(&pool->idle_surplus, 1);
    announce_change(pool);
    pthread_mutex_unlock(&pool->lock);
}

bool pool_has_idle_thread(const struct pool *pool)
{
    return atomic_load_explicit(&pool->idle_surplus, memory_order_relaxed) > 0;
}

static void serve(void *context)
{
    struct pool *pool = context;
    pthread_mutex_lock(&pool->lock);
    own_pool = pool;
    own_number = ++pool->named;
    pthread_mutex_unlock(&pool->lock);
    pool_wait(pool, &pool->lifetime);
}

struct pool *pool_create(int threads)
{
    assert(threads >= 1 && threads <= POOL_MAX_THREADS);
    struct pool *pool = memory_zeroed(1, sizeof *pool + (size_t)threads * sizeof(struct seat));
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    pool->lifetime.unfinished = 1;
    pool->thread_count = 1;

    while (pool->thread_count < threads &&
           thread_start(&pool->seats[pool->thread_count].thread, THREAD_STACK_BYTES, serve, pool))
        pool->thread_count++;
    return pool;
}

void pool_destroy(struct pool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    assert(!pool->first && "every task has been waited for");
    pool->lifetime.unfinished = 0;
    announce_change(pool);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 1; i < pool->thread_count; i++)
        pthread_join(pool->seats[i].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    timeline_free(pool->timeline);
    free(pool);
}

int pool_threads(const struct pool *pool)
{
    return pool->thread_count;
}

struct loop {
    const struct pool *pool;
    void (*body)(void *context, size_t index, int thread);
    void *context;
    size_t count;
    atomic_size_t next;
    atomic_bool failed;
};

struct loop_share {
    struct task task;
    struct loop *loop;
};

static void claim_indices(void *context)
{
    struct loop *loop = context;
    const int thread = pool_this_thread(loop->pool);
    for (size_t index; (index = atomic_fetch_add(&loop->next, 1)) < loop->count;)
        loop->body(loop->context, index, thread);
}

static void work_on_loop(struct loop *loop)
{
    if (memory_guard(claim_indices, loop))
        return;
    atomic_store(&loop->next, loop->count);
    atomic_store(&loop->failed, true);
}

static void run_loop_share(struct task *task, int thread)
{
    (void)thread;
    work_on_loop(((struct loop_share *)task)->loop);
}

void pool_for(struct pool *pool, size_t count,
              void (*body)(void *context, size_t index, int thread), void *context)
{
    for (size_t index = 0; !pool && index < count; index++)
        body(context, index, 0);
    if (!pool || count == 0)
        return;
    struct loop loop = {pool, .body = body, .context = context, .count = count};
    struct task_group group = {0};
    const size_t helpers = MIN((size_t)pool->thread_count, count) - 1;
    struct loop_share *shares = memory_zeroed(helpers, sizeof *shares);
    for (size_t i = 0; i < helpers; i++) {
        shares[i] = (struct loop_share){.task.run = run_loop_share, .loop = &loop};
        pool_submit(pool, &group, &shares[i].task);
    }
    work_on_loop(&loop);
    pool_wait(pool, &group);
    free(shares);
    if (atomic_load(&loop.failed))
        memory_fail();
}
