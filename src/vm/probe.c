#include "src/vm/probe.h"

#include "src/vm/closure.h"
#include "src/vm/failure.h"
#include "src/vm/finish.h"
#include "src/vm/resume.h"
#include "src/vm/synth.h"

/* A row that the call did not need is often the endless side of a recursion's `if`. So a probe may
 * go only this much deeper than the synthesis did. */
enum { SPARE_DEPTH = 5000 };

uint32_t probe_call_count(const struct synthesis *synthesis)
{
    return synthesis->state ? synthesis->state->probed_calls : 0;
}

bool probe_open(struct synthesis *synthesis)
{
    struct synth_state *state = synthesis->state;
    if (!state || !state->probed_inputs)
        return false;
    state->options.max_depth =
        MIN(state->options.max_depth, (uint64_t)state->deepest + SPARE_DEPTH);
    struct machine *holder = machine_new(state);
    state->probe_frames = holder;
    closure_restore(holder, state->probed_inputs->closure, state->probed_inputs->bytes);
    struct call_frame *called = holder->roots.items[0];
    struct call_frame head = *called;
    head.tape = state->tapes->probe;
    struct call_frame *frame = machine_add_root(holder, &head);
    for (size_t i = 0; i < head.tape->proc->decl->inputs.count; i++) {
        const struct tape_value *passed = called->tape->inputs[i];
        if (!head.tape->inputs[i])
            continue;
        if (!passed)
            return false;
        const struct reference from = {passed, passed->slot, passed->bytes, passed->flag};
        *(struct link *)frame_slot(frame, head.tape->inputs[i]->link) =
            (struct link){called, arena_copy(&holder->stack, &from, sizeof from), 0};
    }
    return true;
}

bool probe_open_call(struct synthesis *synthesis, struct suspension *inputs)
{
    struct synth_state *state = synthesis->state;
    if (state->probe_frames) {
        machine_gather_frames(state->probe_frames);
        machine_free(state->probe_frames);
        state->probe_frames = NULL;
    }
    state->probed_inputs = inputs;
    return probe_open(synthesis);
}

enum probe_outcome probe_read(struct synthesis *synthesis, size_t index, struct stop *stop,
                              union value *value)
{
    struct synth_state *state = synthesis->state;
    struct call_frame *frame = ARRAY_LAST(&state->probe_frames->roots);
    const struct reference *wanted = &frame->tape->outputs[index];
    synthesis_set_stop(synthesis, stop);
    struct machine *machine = machine_new(state);
    ARRAY_PUSH(NULL, &machine->roots, frame);
    machine_start_at(machine, wanted->flag ? wanted->value->entry : 0);
    if (wanted->flag && *frame_flag(frame, wanted->flag) != FLAG_READY)
        machine_finish(machine);
    const bool evaluated = !machine->failed;
    const bool needs_scene = machine->call.lacks_matrix;
    if (evaluated)
        value_copy(value, operand_address(&machine->call, wanted->operand), wanted->bytes);
    else if (!needs_scene)
        failure_report(machine, &synthesis->diagnostics);
    machine_keep_blocks(machine);
    machine_free(machine);
    if (needs_scene)
        return PROBE_NEEDS_SCENE;
    const struct type type = state->tapes->probed.items[index]->type;
    return evaluated && resume_details(synthesis, type, value) ? PROBE_READ : PROBE_FAILED;
}
