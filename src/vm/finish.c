#include "src/vm/finish.h"

#include "src/base/memory.h"
#include "src/vm/failure.h"
#include "src/vm/fork.h"
#include "src/vm/interpret.h"
#include "src/vm/probe_hooks.h"
#include "src/vm/profile.h"

#include <assert.h>

static void advance(void *context)
{
    struct machine *machine = context;
    interpret(machine);
    if (machine->awaited || machine->sleepy || machine->failed)
        return;
    const struct call_frame *root = machine_frame(machine);
    machine->last_frame = memory_string((const char *)root, root->tape->frame_bytes);
    if (machine->point && machine->point->loop)
        scope_merge(&machine->built, frame_slot(root, machine->point->loop->builder));
}

static void advance_on(struct machine *machine, int thread)
{
    machine_bind(machine, thread);
    profile_resume(machine);
    probe_enter(machine, machine_frame(machine));
    const double start = clock_seconds();
    if (machine->started == 0)
        machine->started = start;
    const size_t bytes = geometry_bytes(machine->call.geometry) + machine->call.heap.allocated;
    const uint64_t triangles = machine->call.triangles;
    if (!memory_guard(advance, machine))
        machine_fail_for_memory(machine);
    machine->tally.triangles += machine->call.triangles - triangles;
    machine->tally.seconds += clock_seconds() - start;
    machine->tally.has_read_time |= machine->call.effects.time_read > 0;
    machine->tally.bytes +=
        geometry_bytes(machine->call.geometry) + machine->call.heap.allocated - bytes;
    profile_charge(machine);
    if (!machine->awaited && !machine->sleepy)
        machine_gather_frames(machine);
}

static void wake_sleepers(struct synth_state *state)
{
    pthread_mutex_lock(&state->lock);
    struct machine *sleeper = state->sleepers;
    state->sleepers = NULL;
    atomic_store(&state->has_sleepers, false);
    pthread_mutex_unlock(&state->lock);
    while (sleeper) {
        struct machine *next = sleeper->next_sleeper;
        pool_submit(state->options.pool, sleeper->group, &sleeper->task);
        sleeper = next;
    }
}

/* These two return true if the machine has paused. It must then not be touched: another thread
 * may have resumed it already. */
static bool fall_asleep(struct machine *machine)
{
    struct synth_state *state = machine->state;
    pthread_mutex_lock(&state->lock);
    const bool sleeps = fork_is_ahead(machine);
    if (sleeps) {
        machine->next_sleeper = state->sleepers;
        state->sleepers = machine;
        atomic_store(&state->has_sleepers, true);
    }
    pthread_mutex_unlock(&state->lock);
    return sleeps;
}

static bool pause_for(struct machine *fork)
{
    struct synth_state *state = fork->state;
    int running = FORK_RUNNING;
    if (!atomic_compare_exchange_strong(&fork->fork_state, &running, FORK_AWAITED))
        return false;
    wake_sleepers(state);
    return true;
}

/* A trace names the procedure in which a machine starts. */
static void announce(const struct machine *machine)
{
    struct pool *pool = machine->state->options.pool;
    struct occupation occupation = pool_occupation(pool);
    occupation.activity = ACTIVITY_SYNTHESIS;
    occupation.procedure = machine->roots.items[0]->tape->proc->decl->name.text;
    pool_occupy(pool, occupation);
}

static void run_task(struct task *task, int thread)
{
    struct machine *machine = (struct machine *)task;
    announce(machine);
    while (!machine->failed) {
        machine->awaited = NULL;
        machine->sleepy = false;
        advance_on(machine, thread);
        if (!machine->awaited && !machine->sleepy)
            break;
        if (machine->sleepy ? fall_asleep(machine) : pause_for(machine->awaited))
            return;
    }
    /* Forks read this machine's lists and frames, so it outlasts them. */
    while (machine->abandoned) {
        struct machine *fork = machine->abandoned;
        if (pause_for(fork))
            return;
        machine->abandoned = fork->next_fork;
        tally_add(&machine->tally, &fork->tally);
        machine_free(fork);
    }
    machine_free_stack(machine);

    struct machine *parent = machine->parent;
    if (atomic_exchange(&machine->fork_state, FORK_DONE) == FORK_AWAITED)
        pool_submit(parent->state->options.pool, parent->group, &parent->task);
}

void machine_finish(struct machine *machine)
{
    struct pool *pool = machine->state->options.pool;
    struct task_group group = {0};
    const struct occupation before = pool_occupation(pool);
    assert(!machine->parent && machine->at);
    machine->task.run = run_task;
    machine->group = &group;
    run_task(&machine->task, pool_this_thread(pool));
    pool_wait(pool, &group);
    assert(atomic_load(&machine->fork_state) == FORK_DONE);
    machine->group = NULL;
    pool_occupy(pool, before);
}
