#include "src/vm/call_log.h"

#include "src/vm/closure.h"
#include "src/vm/frame_values.h"

#include <stdlib.h>

static struct logged_call call_from(struct call_log *log, const struct machine *machine,
                                    const struct call_frame *caller, const struct node *site)
{
    struct logged_call call = {
        .site = site, .caller = caller->number, .first_turn = (uint32_t)log->turns.count};
    for (const struct node *loop = site->loop; loop; loop = loop->loop) {
        const struct loop_state *state = frame_loop_state(machine, caller, loop);
        if (!state)
            continue;
        ARRAY_PUSH(NULL, &log->turns, (struct logged_turn){loop->at.begin, (uint32_t)state->index});
        call.turn_count++;
    }
    return call;
}

void call_log_add(struct call_log *log, struct machine *machine, struct call_frame *callee)
{
    const struct proc *proc = callee->tape->proc;
    if (proc->role != PROC_WRITTEN)
        callee->number = callee->caller->number;
    if (proc->role != PROC_WRITTEN ||
        (log->keeps_inputs && proc != machine->state->tapes->probe->proc))
        return;
    if (log->calls.count == (log->keeps_inputs ? CALL_LOG_MOST_INPUTS : CALL_LOG_MOST)) {
        if (!log->is_full)
            stop_after(machine->state->options.stop, 1e-9);
        log->is_full = true;
        return;
    }
    while (log->counts.count <= proc->id)
        ARRAY_PUSH(NULL, &log->counts, 0);
    struct logged_call call = call_from(log, machine, callee->caller, callee->site);
    call.proc = proc;
    call.number = ++log->counts.items[proc->id];
    call.inputs = log->keeps_inputs ? closure_of_inputs(machine, callee) : NULL;
    ARRAY_PUSH(NULL, &log->calls, call);
    callee->number = (uint32_t)log->calls.count;
}

void call_log_fail(struct call_log *log, const struct machine *machine)
{
    if (!log->failure.site && machine->at->node && !stop_requested(machine->state->options.stop))
        log->failure = call_from(log, machine, machine_frame(machine), machine->at->node);
}

void call_log_free(struct call_log *log)
{
    free(log->calls.items);
    free(log->turns.items);
    free(log->counts.items);
}
