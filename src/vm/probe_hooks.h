/* What a machine tells a probe. Both do nothing unless the tapes have one. */
#ifndef CORBEL_VM_PROBE_HOOKS_H
#define CORBEL_VM_PROBE_HOOKS_H

#include "src/vm/machine.h"

/* A call has its inputs and is about to start. */
void probe_call(struct machine *machine, struct call_frame *callee);

/* The machine goes on in this frame. */
static inline void probe_enter(struct machine *machine, const struct call_frame *frame)
{
    if (machine->state->options.stamp_calls)
        machine->call.stamp = frame->number;
}

#endif
