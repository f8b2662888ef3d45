#include "src/vm/profile.h"

#include "src/base/memory.h"
#include "src/vm/analysis.h"

static struct cost_mark read_counters(const struct machine *machine)
{
    return (struct cost_mark){
        clock_seconds(),     machine->tally.operators,     machine->call.triangles,
        machine->call.lines, machine->call.heap.allocated, geometry_bytes(machine->call.geometry)};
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
    if (machine->state->options.analysis)
        analysis_enter(machine->state->options.analysis, 0, NULL,
                       machine_frame(machine)->tape->proc);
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
    struct analysis *analysis = machine->state->options.analysis;
    if (!analysis)
        return;
    /* A frame's number is its entry. One that was captured by an earlier run may have any. */
    struct analysed_call *call =
        &analysis->calls.items[MIN(machine_frame(machine)->number, analysis->calls.count - 1)];
    call->operators += now.operators - before.operators;
    call->triangles += now.triangles - before.triangles;
    call->seconds += now.seconds - before.seconds;
    analysis->bytes[MEMORY_VALUES] += now.control_bytes - before.control_bytes;
    analysis->bytes[MEMORY_GEOMETRY] += now.geometry_bytes - before.geometry_bytes;
}

static void analyse_call(struct analysis *analysis, struct call_frame *callee)
{
    const struct tape *tape = callee->tape;
    const uint32_t parent = MIN(callee->caller->number, (uint32_t)analysis->calls.count - 1);
    const bool is_shown =
        tape->proc->role == PROC_WRITTEN && callee->caller->tape->proc->role != PROC_LAUNCH;
    callee->number = is_shown ? analysis_enter(analysis, parent, callee->site, tape->proc) : parent;
    analysis->calls.items[callee->number].calls += callee->number != parent;
    uint64_t parameters = 0;
    for (size_t i = 0; i < tape->proc->decl->inputs.count; i++)
        parameters += tape->inputs[i] ? tape->inputs[i]->bytes : 0;
    const uint64_t state = sizeof *callee + tape->cleared_bytes;
    analysis->bytes[MEMORY_PARAMETERS] += parameters;
    analysis->bytes[MEMORY_STATE] += state;
    analysis->bytes[MEMORY_VALUES] += tape->frame_bytes - parameters - state;
}

void profile_call(const struct machine *machine, struct call_frame *callee)
{
    if (machine->state->options.analysis)
        analyse_call(machine->state->options.analysis, callee);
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
                    const struct bounds *branch)
{
    if (!worker->costs)
        return;
    const struct bounds both = bounds_union(extent, branch);
    const double excess = vec3_length(vec3_subtract(bounds_size(&both), bounds_size(extent)));
    const double rounding = 1e-9 * (vec3_length(extent->low) + vec3_length(extent->high));
    if (excess <= rounding)
        return;
    for (size_t i = 0; i < worker->overflowing.count; i++)
        if (worker->overflowing.items[i] == detail)
            return;
    ARRAY_PUSH(NULL, &worker->overflowing, detail);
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
