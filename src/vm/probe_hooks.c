#include "src/vm/probe_hooks.h"

#include "src/vm/closure.h"

void probe_call(struct machine *machine, struct call_frame *callee)
{
    struct synth_state *state = machine->state;
    const bool counts = state->options.probed_call > 0 || state->options.stamp_calls;
    if (!state->tapes->probe || !counts || state->probe_frames)
        return;
    state->deepest = MAX(state->deepest, callee->depth);
    if (callee->tape->proc != state->tapes->probe->proc || state->probed_calls == UINT32_MAX)
        return;
    callee->number = ++state->probed_calls;
    if (callee->number == state->options.probed_call)
        state->probed_inputs = closure_of_inputs(machine, callee);
}
