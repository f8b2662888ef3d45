#include "src/synth/profile.h"

#include "src/base/memory.h"

static struct cost_mark read_counters(const struct machine *machine)
{
    return (struct cost_mark){clock_seconds(), machine->call.triangles, machine->call.lines,
                              machine->call.heap.allocated, geometry_bytes(machine->call.geometry)};
}

/* A default's cost is its procedure's. */
static struct proc_cost *cost_of(const struct machine *machine, const struct call_frame *frame)
{
    return &machine->worker->costs[frame->tape->proc->owner->id];
}

void profile_resume(struct machine *machine)
{
    if (machine->worker->costs)
        machine->cost_mark = read_counters(machine);
}

void profile_charge(struct machine *machine)
{
    if (!machine->worker->costs)
        return;
    const struct cost_mark before = machine->cost_mark;
    const struct cost_mark now = read_counters(machine);
    struct proc_cost *cost = cost_of(machine, machine_frame(machine));
    cost->seconds += now.seconds - before.seconds;
    cost->triangles += now.triangles - before.triangles;
    cost->lines += now.lines - before.lines;
    cost->control_bytes += now.control_bytes - before.control_bytes;
    cost->geometry_bytes += now.geometry_bytes - before.geometry_bytes;
    machine->cost_mark = now;
}

void profile_call(const struct machine *machine, const struct call_frame *callee)
{
    if (!machine->worker->costs)
        return;
    struct proc_cost *cost = cost_of(machine, callee);
    cost->control_bytes += callee->tape->frame_bytes;
    if (callee->tape->proc->role != PROC_WRITTEN)
        return;
    cost->calls++;
    cost->depth = MAX(cost->depth, callee->depth);
    cost->stack_bytes = MAX(cost->stack_bytes, callee->stack_bytes);
}

void profile_detail(struct worker *worker, const struct node *detail, const struct bounds *extent,
                    const struct model *branch)
{
    if (!worker->costs)
        return;
    const struct bounds both = bounds_union(extent, &branch->extent);
    const double excess = vec3_length(vec3_subtract(bounds_size(&both), bounds_size(extent)));
    const double rounding = 1e-9 * (vec3_length(extent->low) + vec3_length(extent->high));
    if (excess <= rounding)
        return;
    for (size_t i = 0; i < worker->overflowing.count; i++)
        if (worker->overflowing.items[i] == detail)
            return;
    ARRAY_PUSH(NULL, &worker->overflowing, detail);
}

void proc_cost_add(struct proc_cost *total, const struct proc_cost *cost)
{
    total->calls += cost->calls;
    total->triangles += cost->triangles;
    total->lines += cost->lines;
    total->control_bytes += cost->control_bytes;
    total->geometry_bytes += cost->geometry_bytes;
    total->seconds += cost->seconds;
    total->depth = MAX(total->depth, cost->depth);
    total->stack_bytes = MAX(total->stack_bytes, cost->stack_bytes);
}

void profile_summarise(struct synthesis *synthesis)
{
    const struct synth_state *state = synthesis->state;
    const size_t proc_count = state->tapes->program->procs.count;
    if (!state->options.profile)
        return;
    synthesis->costs = memory_zeroed(proc_count, sizeof *synthesis->costs);
    for (int w = 0; w < state->worker_count; w++) {
        const struct worker *worker = &state->workers[w];
        for (size_t i = 0; i < proc_count; i++)
            proc_cost_add(&synthesis->costs[i], &worker->costs[i]);
        for (size_t i = 0; i < worker->overflowing.count; i++)
            diagnostics_add(
                &synthesis->diagnostics,
                &(struct diagnostic){SEVERITY_WARNING, worker->overflowing.items[i]->at,
                                     "the frame of this detail does not enclose its model", NULL});
    }
}
