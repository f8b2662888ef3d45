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

/* A frame's number is its entry. Those that the machine did not call have the root's. */
static uint32_t entry_of(const struct analysis *analysis, const struct call_frame *frame)
{
    return frame->number < analysis->entries.count ? frame->number : 0;
}

void profile_resume(struct machine *machine)
{
    struct analysis *analysis = machine->state->options.analysis;
    if (machine->worker->costs)
        machine->cost_mark = read_counters(machine);
    if (analysis)
        analysis_begin(analysis, machine_frame(machine)->tape->proc, machine_frame(machine)->depth);
}

/* To the current frame's procedure, and in an analysis also to an entry. */
static void charge(struct machine *machine, struct analysed *entry)
{
    const struct cost_mark before = machine->cost_mark;
    const struct cost_mark now = read_counters(machine);
    const uint64_t control_bytes = now.control_bytes - before.control_bytes;
    const uint64_t geometry_bytes = now.geometry_bytes - before.geometry_bytes;
    const struct cost spent = {now.operators - before.operators, now.triangles - before.triangles,
                               control_bytes, geometry_bytes, now.seconds - before.seconds};
    struct proc_cost *cost = cost_of(machine, machine_frame(machine));
    cost->seconds += spent.seconds;
    cost->triangles += spent.triangles;
    cost->lines += now.lines - before.lines;
    cost->control_bytes += control_bytes;
    cost->geometry_bytes += geometry_bytes;
    machine->cost_mark = now;
    if (!entry)
        return;
    struct analysis *analysis = machine->state->options.analysis;
    cost_add(&entry->own, &spent);
    analysis->bytes[MEMORY_VALUES] += control_bytes;
    analysis->bytes[MEMORY_GEOMETRY] += geometry_bytes;
}

void profile_charge(struct machine *machine)
{
    struct analysis *analysis = machine->state->options.analysis;
    if (machine->worker->costs)
        charge(machine, analysis && analysis->entries.count
                            ? &analysis->entries.items[entry_of(analysis, machine_frame(machine))]
                            : NULL);
}

/* The node whose work an instruction does; NULL if it only finds the way. */
static const struct node *node_worked_on(const struct instruction *done)
{
    switch (done->code) {
    case DO_OPERATOR:
    case DO_WATCH:
    case DO_COMPARE:
    case DO_TEST:
    case DO_CHOOSE:
    case DO_ENCLOSE:
    case DO_SUSPEND:
    case DO_COLLECT:
        return done->node;
    case DO_JUMP_UNLESS:
        return done->node->kind == NODE_IF ? done->node : NULL;
    default:
        return is_shortcut(done->code) ? done->node : NULL;
    }
}

static void analyse_node(struct machine *machine, const struct node *node, uint64_t runs)
{
    struct analysis *analysis = machine->state->options.analysis;
    const struct call_frame *frame = machine_frame(machine);
    if (frame->tape->proc->role == PROC_LAUNCH)
        return;
    struct analysed *entry =
        analysis_operator(analysis, entry_of(analysis, frame), frame->tape->proc, node);
    entry->runs += runs;
    charge(machine, entry);
}

void profile_instruction(struct machine *machine, const struct instruction *done)
{
    const struct node *node = node_worked_on(done);
    if (node)
        analyse_node(machine, node, 1);
    if (done->code == DO_COMPARE && node_worked_on(done + 1))
        analyse_node(machine, done[1].node, 1);
    if (done->code == DO_LOOP_TURN &&
        machine->call.heap.allocated != machine->cost_mark.control_bytes)
        analyse_node(machine, done->node->collect, 0);
}

static void analyse_call(struct analysis *analysis, struct call_frame *callee)
{
    const struct tape *tape = callee->tape;
    const struct proc *caller = callee->caller->tape->proc;
    callee->number = entry_of(analysis, callee->caller);
    if (tape->proc->role == PROC_WRITTEN && caller->role == PROC_LAUNCH) {
        analysis->entries.items[0].callee = tape->proc;
        analysis->entries.items[0].shallowest = callee->depth;
    } else if (tape->proc->role == PROC_WRITTEN) {
        callee->number = analysis_call(analysis, callee->number, callee);
    }
    uint64_t parameters = 0;
    for (size_t i = 0; i < tape->proc->decl->inputs.count; i++)
        parameters += tape->inputs[i] ? tape->inputs[i]->bytes : 0;
    const uint64_t state = sizeof *callee + tape->cleared_bytes;
    analysis->bytes[MEMORY_PARAMETERS] += parameters;
    analysis->bytes[MEMORY_STATE] += state;
    analysis->bytes[MEMORY_VALUES] += tape->frame_bytes - parameters - state;
}

void profile_call(struct machine *machine, struct call_frame *callee)
{
    if (callee->depth <= machine->reuse.rehearsed_depth)
        machine->reuse.rehearsed_depth = 0;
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
