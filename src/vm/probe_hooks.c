#include "src/vm/probe_hooks.h"

#include "src/vm/call_log.h"
#include "src/vm/closure.h"

static void number_call(struct machine *machine, struct call_frame *callee)
{
    struct synth_state *state = machine->state;
    callee->number = ++state->probed_calls;
    machine->reuse.probed = effects_date(&machine->call.effects);
    if (callee->number != state->options.probed_call)
        return;
    state->probed_inputs = closure_of_inputs(machine, callee);
    if (state->options.counting_seconds > 0)
        stop_after(state->options.stop, state->options.counting_seconds);
}

void probe_call(struct machine *machine, struct call_frame *callee)
{
    struct synth_state *state = machine->state;
    const bool counts =
        state->options.probed_call > 0 || state->options.stamp_calls || state->options.call_log;
    if (!state->tapes->probe || !counts || state->probe_frames)
        return;
    state->deepest = MAX(state->deepest, callee->depth);
    if (state->options.call_log)
        call_log_add(state->options.call_log, machine, callee);
    else if (callee->tape->proc == state->tapes->probe->proc && state->probed_calls < UINT32_MAX)
        number_call(machine, callee);
    while (machine->probe_marks.count <= machine->waiting.count)
        ARRAY_PUSH(NULL, &machine->probe_marks, 0);
    machine->probe_marks.items[machine->waiting.count] = state->probed_calls;
}
