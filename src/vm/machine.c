#include "src/vm/machine.h"

#include "src/base/memory.h"
#include "src/vm/batch.h"
#include "src/vm/resume.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_WATCHED_DEPTH = 16 };

struct machine *machine_new(struct synth_state *state)
{
    struct machine *machine = memory_zeroed(1, sizeof *machine);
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
    machine->call.build_details = resume_for_operator;
    machine->call.fuel = HEARTBEAT;
    machine->call.effects.is_recording = state->batch;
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
    for (size_t i = 0; i < head->tape->forks.count; i++) {
        const struct loop_plan *loop = head->tape->forks.items[i]->loop;
        if (loop) /* so that frame_loop_state can tell which it has started */
            ((struct loop_state *)frame_slot(frame, loop->state))->list = NULL;
    }
    ARRAY_PUSH(NULL, &machine->roots, frame);
    return frame;
}

void machine_start_at(struct machine *machine, uint32_t instruction)
{
    machine->call.bases[0] = (char *)machine->roots.items[0];
    machine->at = &machine_frame(machine)->tape->code[instruction];
    machine->tally.depth = machine_frame(machine)->depth;
    machine->watched_depth = MIN(machine->max_depth, machine->tally.depth + FIRST_WATCHED_DEPTH);
    machine->tally.stack_bytes = machine_frame(machine)->stack_bytes;
}

void machine_free_stack(struct machine *machine)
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
    assert(!machine->abandoned && "forks read its lists, so it outlasts them");
    scope_merge(&machine->blocks, &machine->built);
    scope_release(&machine->call.heap, &machine->blocks, NULL, NULL);
    hand_over(machine->state, &machine->call.heap.kept);
    heap_free(&machine->call.heap);
    op_call_tidy(&machine->call);
    if (machine->state->batch)
        batch_add_work(machine->state->batch,
                       machine->call.effects.work - machine->reuse.others_work);
    effects_free(&machine->call.effects);
    free(machine->probe_marks.items);
    machine_free_stack(machine);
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

void machine_bind(struct machine *machine, int thread)
{
    assert(thread >= 0 && thread < machine->state->worker_count);
    machine->worker = &machine->state->workers[thread];
    machine->call.geometry = &machine->call.geometry_pool->geometries[thread];
    machine->call.notes = &machine->worker->notes;
    if (machine->state->batch)
        machine->reuse.arena = &machine->state->batch->arenas[thread].arena;
}
