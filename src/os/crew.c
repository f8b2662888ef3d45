#include "src/os/crew.h"

#include "src/base/memory.h"

#include <assert.h>
#include <pthread.h>
#include <sched.h>

/* A thread needs memory of its own, which a few steps would not repay. */
enum { MOST_MEMBERS = 64, LEAST_STEPS_EACH = 16 };

/* A piece is likely to be ready sooner than a sleeping thread would wake. */
enum { GLANCES_BEFORE_SLEEP = 200 };

struct team {
    void (*take_part)(struct team *team, size_t member);
    void (*dismiss)(struct team *team); /* makes every member end soon */
    atomic_bool failed;
};

struct member {
    struct task task;
    struct team *team;
    size_t number;
};

static void take_part(void *context)
{
    const struct member *member = context;
    member->team->take_part(member->team, member->number);
}

static void run_member(struct task *task, int thread)
{
    (void)thread;
    struct member *member = (struct member *)task;
    if (!memory_guard(take_part, member))
        atomic_store(&member->team->failed, true);
    member->team->dismiss(member->team);
}

/* The calling thread is member 0. Those that have not started when it is done never do. */
static void run_team(struct pool *pool, struct team *team, size_t size)
{
    struct member members[MOST_MEMBERS];
    struct task_group group = {0};
    members[0] = (struct member){.team = team};
    for (size_t i = 1; i < size; i++) {
        members[i] = (struct member){{.run = run_member}, team, i};
        pool_submit(pool, &group, &members[i].task);
    }
    run_member(&members[0].task, 0);
    if (size > 1)
        pool_recall(pool, &group);
}

size_t crew_size(struct crew crew, size_t steps)
{
    if (!crew.pool || steps < 2)
        return 1;
    const size_t threads = (size_t)MIN(pool_threads(crew.pool), MOST_MEMBERS);
    return MIN(threads, 2 + steps / LEAST_STEPS_EACH);
}

struct loop {
    struct team team;
    struct stop *stop;
    size_t count;
    size_t step;
    void (*body)(void *context, struct range range);
    void *context;
    atomic_size_t next;
};

static void claim_ranges(struct team *team, size_t member)
{
    struct loop *loop = (struct loop *)team;
    while (!stop_requested(loop->stop)) {
        const size_t first = atomic_fetch_add(&loop->next, loop->step);
        if (first >= loop->count)
            return;
        loop->body(loop->context,
                   (struct range){first, MIN(first + loop->step, loop->count), member});
    }
}

static void end_loop(struct team *team)
{
    struct loop *loop = (struct loop *)team;
    atomic_store(&loop->next, loop->count);
}

bool crew_for(struct crew crew, size_t count, size_t step,
              void (*body)(void *context, struct range range), void *context)
{
    struct loop loop = {{claim_ranges, end_loop, false}, crew.stop, count, step, body, context, 0};
    run_team(crew.pool, &loop.team, crew_size(crew, (count + step - 1) / step));
    if (atomic_load(&loop.team.failed))
        memory_fail();
    return !stop_requested(crew.stop);
}

struct race {
    struct team team;
    struct stop *stop;
    const struct relay *relay;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    atomic_uint changes;
    /* Counts of pieces. */
    atomic_size_t begun;
    atomic_size_t claimed;
    atomic_bool is_worked[RELAY_MOST_SLOTS];
    atomic_bool is_over;
    bool is_complete;
};

static void announce(struct race *race)
{
    pthread_mutex_lock(&race->lock);
    atomic_fetch_add(&race->changes, 1);
    pthread_cond_broadcast(&race->changed);
    pthread_mutex_unlock(&race->lock);
}

static void await_change(struct race *race, unsigned seen)
{
    for (int i = 0; i < GLANCES_BEFORE_SLEEP && atomic_load(&race->changes) == seen; i++)
        sched_yield();
    pthread_mutex_lock(&race->lock);
    while (atomic_load(&race->changes) == seen && !atomic_load(&race->is_over))
        pthread_cond_wait(&race->changed, &race->lock);
    pthread_mutex_unlock(&race->lock);
}

/* `seen` is the count of changes before the caller last looked for anything else to do. */
static void work_or_wait(struct race *race, size_t member, unsigned seen)
{
    size_t piece = atomic_load(&race->claimed);
    if (piece == atomic_load(&race->begun)) {
        await_change(race, seen);
    } else if (atomic_compare_exchange_strong(&race->claimed, &piece, piece + 1)) {
        const size_t slot = piece % race->relay->slots;
        race->relay->work(race->relay->context, slot, member);
        atomic_store(&race->is_worked[slot], true);
        announce(race);
    }
}

static void lead_race(struct race *race)
{
    const struct relay *relay = race->relay;
    bool has_more = true;
    for (size_t ended = 0; !atomic_load(&race->is_over) && !stop_requested(race->stop);) {
        const size_t begun = atomic_load(&race->begun);
        const unsigned seen = atomic_load(&race->changes);
        if (has_more && begun - ended < relay->slots) {
            has_more = relay->begin(relay->context, begun % relay->slots);
            atomic_store(&race->begun, begun + has_more);
            announce(race);
        } else if (ended == begun) {
            race->is_complete = true;
            return;
        } else if (!atomic_exchange(&race->is_worked[ended % relay->slots], false)) {
            work_or_wait(race, 0, seen);
        } else if (!relay->end(relay->context, ended++ % relay->slots)) {
            return;
        }
    }
}

static void join_race(struct team *team, size_t member)
{
    struct race *race = (struct race *)team;
    if (member == 0) {
        lead_race(race);
        return;
    }
    while (!atomic_load(&race->is_over))
        work_or_wait(race, member, atomic_load(&race->changes));
}

static void end_race(struct team *team)
{
    struct race *race = (struct race *)team;
    atomic_store(&race->is_over, true);
    announce(race);
}

size_t relay_slots(struct crew crew, size_t pieces)
{
    const size_t size = crew_size(crew, pieces);
    return size == 1 ? 1 : MIN(3 * size, RELAY_MOST_SLOTS);
}

bool crew_relay(struct crew crew, const struct relay *relay)
{
    assert(relay->slots >= 1 && relay->slots <= RELAY_MOST_SLOTS);
    struct race race = {{join_race, end_race, false}, crew.stop, .relay = relay};
    pthread_mutex_init(&race.lock, NULL);
    pthread_cond_init(&race.changed, NULL);
    run_team(crew.pool, &race.team, MIN(crew_size(crew, SIZE_MAX), (relay->slots + 1) / 2));
    pthread_cond_destroy(&race.changed);
    pthread_mutex_destroy(&race.lock);
    if (atomic_load(&race.team.failed))
        memory_fail();
    return race.is_complete;
}
