#include "src/vm/machine.h"

#include "src/base/memory.h"
#include "src/vm/failure.h"
#include "src/vm/fork.h"
#include "src/vm/interpret.h"
#include "src/vm/probe_hooks.h"
#include "src/vm/profile.h"

#include <stdlib.h>

static void run_task(struct task *task, int thread);

struct machine *machine_new(struct synth_state *state)
{
    struct machine *machine = memory_zeroed(1, sizeof *machine);
    machine->task.run = run_task;
    machine->state = state;
    machine->max_depth = state->options.max_depth;
    machine->stack.budget = state->budget;
    machine->call.bases[1] = state->tapes->constants.bytes;
    machine->call.heap.budget = state->budget;
    machine->call.scratch.budget = state->budget;
    machine->call.geometry_pool = &state->geometry_pool;
    machine->call.files = state->options.files;
    machine->call.world = state->options.world;
    machine->call.stop = state->options.stop;
    machine->call.fuel = HEARTBEAT;
    machine->brief = true;
    machine->patience = state->options.analysis ? INT64_MAX : 0;
    machine->observed = state->options.profile || state->tapes->probe;
    return machine;
}

struct call_frame *machine_add_root(struct machine *machine, const struct call_frame *head)
{
    struct call_frame *frame = arena_push(&machine->stack, head->tape->frame_bytes);
    *frame = *head;
    memset(frame->scopes, 0, head->tape->cleared_bytes);
    ARRAY_PUSH(NULL, &machine->roots, frame);
    return frame;
}

void machine_start_at(struct machine *machine, uint32_t instruction)
{
    machine->call.bases[0] = (char *)machine->roots.items[0];
    machine->at = &machine_frame(machine)->tape->code[instruction];
    machine->tally.depth = machine_frame(machine)->depth;
    machine->tally.stack_bytes = machine_frame(machine)->stack_bytes;
}

static void free_stack(struct machine *machine)
{
    budget_return(machine->state->budget, BUDGET_CONTROL,
                  machine->waiting.capacity * sizeof(struct continuation));
    free(machine->waiting.items);
    free(machine->roots.items);
    memset(&machine->waiting, 0, sizeof machine->waiting);
    memset(&machine->roots, 0, sizeof machine->roots);
    arena_free(&machine->stack);
}

static void hand_over(struct synth_state *state, struct scope *blocks)
{
    if (!blocks->last)
        return;
    pthread_mutex_lock(&state->lock);
    scope_merge(&state->lasting, blocks);
    pthread_mutex_unlock(&state->lock);
}

void machine_keep_blocks(struct machine *machine)
{
    hand_over(machine->state, &machine->blocks);
}

void machine_free(struct machine *machine)
{
    if (!machine)
        return;
    scope_merge(&machine->blocks, &machine->built);
    scope_release(&machine->call.heap, &machine->blocks, NULL, NULL);
    hand_over(machine->state, &machine->call.heap.kept);
    heap_free(&machine->call.heap);
    op_call_tidy(&machine->call);
    free_stack(machine);
    free(machine->failure.message);
    free(machine->failure.notes);
    free(machine->last_frame);
    free(machine);
}

/* Nothing is freed here: a frame of an open call lies in a block of another frame. */
static void gather_frame(struct machine *machine, struct call_frame *frame)
{
    for (uint32_t i = 0; i < frame->tape->scope_count; i++)
        scope_merge(&machine->blocks, &frame->scopes[i]);
    while (frame->forks) {
        struct machine *fork = frame->forks;
        frame->forks = fork->next_fork;
        fork->next_fork = machine->abandoned;
        machine->abandoned = fork;
        atomic_store(&fork->cancelled, true);
    }
}

void machine_gather_frames(struct machine *machine)
{
    if (machine_frame(machine))
        gather_frame(machine, machine_frame(machine));
    for (size_t i = 0; i < machine->waiting.count; i++)
        gather_frame(machine, machine->waiting.items[i].frame);
    for (size_t i = 0; i < machine->roots.count; i++)
        gather_frame(machine, machine->roots.items[i]);
}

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

void machine_bind(struct machine *machine, int thread)
{
    machine->worker = &machine->state->workers[thread];
    machine->call.geometry = &machine->call.geometry_pool->geometries[thread];
    machine->call.notes = &machine->worker->notes;
}

static void advance_on(struct machine *machine, int thread)
{
    machine_bind(machine, thread);
    profile_resume(machine);
    probe_enter(machine, machine_frame(machine));
    const double start = clock_seconds();
    const size_t bytes = geometry_bytes(machine->call.geometry) + machine->call.heap.allocated;
    if (!memory_guard(advance, machine))
        machine_fail_for_memory(machine);
    machine->tally.seconds += clock_seconds() - start;
    machine->tally.has_read_time |= machine->call.has_read_time;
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

static void run_task(struct task *task, int thread)
{
    struct machine *machine = (struct machine *)task;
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
        machine_free(fork);
    }
    free_stack(machine);

    struct machine *parent = machine->parent;
    if (atomic_exchange(&machine->fork_state, FORK_DONE) == FORK_AWAITED)
        pool_submit(parent->state->options.pool, parent->group, &parent->task);
}

void machine_finish(struct machine *machine)
{
    struct pool *pool = machine->state->options.pool;
    struct task_group group = {0};
    const enum activity before = pool_set_activity(pool, ACTIVITY_SYNTHESIS);
    machine->group = &group;
    run_task(&machine->task, pool_this_thread());
    pool_wait(pool, &group);
    machine->group = NULL;
    pool_set_activity(pool, before);
}
