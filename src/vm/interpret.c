/* Each step returns the next instruction, or NULL to leave the loop. Calls and lazy values wait
 * on the machine's own stack, so the C stack never grows. */
#include "src/vm/interpret.h"

#include "src/base/memory.h"
#include "src/vm/carry.h"
#include "src/vm/closure.h"
#include "src/vm/failure.h"
#include "src/vm/fork.h"
#include "src/vm/probe_hooks.h"
#include "src/vm/profile.h"
#include "src/vm/reuse_call.h"
#include "src/vm/reuse_operator.h"
#include "src/vm/shortcuts.h"

#include <assert.h>

typedef const struct instruction *next_step;

ALWAYS_INLINE const void *value_in(const struct machine *machine, const struct call_frame *frame,
                                   uint32_t operand)
{
    const char *base = operand & OPERAND_CONSTANT ? machine->call.bases[1] - OPERAND_CONSTANT
                                                  : (const char *)frame;
    return base + operand;
}

ALWAYS_INLINE void switch_frame(struct machine *machine, struct call_frame *frame)
{
    if (UNLIKELY(machine->observed)) {
        profile_charge(machine);
        probe_enter(machine, frame);
    }
    machine->call.bases[0] = (char *)frame;
}

static void grow_waiting(struct machine *machine)
{
    const size_t capacity = machine->waiting.capacity;
    const size_t more = MAX(capacity, 64);
    budget_take(machine->state->budget, BUDGET_CONTROL, more * sizeof(struct continuation));
    machine->waiting.items =
        memory_resize(machine->waiting.items, capacity + more, sizeof(struct continuation));
    machine->waiting.capacity += more;
}

ALWAYS_INLINE void wait_at(struct machine *machine, struct call_frame *frame,
                           const struct instruction *at)
{
    if (UNLIKELY(machine->waiting.count == machine->waiting.capacity))
        grow_waiting(machine);
    /* Stored together, gcc would pair the two in a vector before every instruction. */
    struct continuation *place = &machine->waiting.items[machine->waiting.count];
    place->frame = frame;
    machine->waiting.count++;
    place->at = at;
}

/* False if the machine is not to go on. */
ALWAYS_INLINE bool burn_fuel(struct machine *machine, int64_t fuel)
{
    machine->call.fuel -= fuel;
    machine->call.effects.work += fuel;
    return machine->call.fuel > 0 || look_around(machine);
}

ALWAYS_INLINE next_step force(struct machine *machine, const struct instruction *at,
                              struct call_frame *owner, const struct reference *reference)
{
    if (!reference->flag || *frame_flag(owner, reference->flag) == FLAG_READY)
        return at + 1;
    wait_at(machine, machine_frame(machine), at);
    switch_frame(machine, owner);
    *frame_flag(owner, reference->flag) = FLAG_RUNNING;
    return &owner->tape->code[reference->value->entry];
}

ALWAYS_INLINE next_step end_force(struct machine *machine, const struct instruction *at)
{
    *frame_flag(machine_frame(machine), at->slot) = FLAG_READY;
    if (UNLIKELY(machine->waiting.count == 0))
        return NULL;
    const struct continuation back = ARRAY_POP(&machine->waiting);
    switch_frame(machine, back.frame);
    return back.at + 1;
}

ALWAYS_INLINE struct link link_of(const struct machine *machine, const struct instruction *at)
{
    const struct link *link = frame_slot(machine_frame(machine), at->from.operand);
    return (struct link){link->frame, at->remote ? at->remote : link->from, link->asked};
}

ALWAYS_INLINE next_step await(struct machine *machine, const struct instruction *at)
{
    struct link *link = frame_slot(machine_frame(machine), at->from.operand);
    link->asked = effects_date(&machine->call.effects);
    return force(machine, at, link->frame, link_of(machine, at).from);
}

/* An argument's notes, its reading of the time and its numbered calls are not the call's own. */
ALWAYS_INLINE next_step take(struct machine *machine, const struct instruction *at)
{
    struct call_frame *frame = machine_frame(machine);
    const struct effects *effects = &machine->call.effects;
    const struct link link = link_of(machine, at);
    const int64_t probed = frame->tape->reaches_probe ? machine->reuse.probed : 0;
    if (!at->remote && MAX(probed, MAX(effects->noted, effects->time_read)) > link.asked)
        frame->started = NEVER_KEPT;
    value_copy(frame_slot(frame, at->slot), value_in(machine, link.frame, link.from->operand),
               link.from->bytes);
    return at + 1;
}

/* At the watched depth, which then doubles. False after failing. */
COLD static bool may_go_deeper(struct machine *machine, const struct call_frame *caller,
                               const struct tape *tape)
{
    const uint64_t limit = machine->max_depth;
    struct repeat repeat;
    if (caller->depth < limit && find_repeat(machine, &repeat)) {
        machine_fail_for_repeat(machine, &repeat);
        return false;
    }
    /* At the limit itself a default may still be computed: users do not see it as a call. */
    if (caller->depth > limit || (caller->depth == limit && tape->proc->role != PROC_DEFAULT)) {
        machine_fail_for_depth(machine);
        return false;
    }
    machine->watched_depth =
        MIN(limit, 2 * (uint64_t)caller->depth - machine->roots.items[0]->depth);
    return true;
}

/* False if the call may not be made. */
ALWAYS_INLINE bool may_call(struct machine *machine, const struct call_frame *caller,
                            const struct tape *tape)
{
    if (UNLIKELY(caller->depth >= machine->watched_depth) && !may_go_deeper(machine, caller, tape))
        return false;
    return burn_fuel(machine, tape->length);
}

static void pass_lazily(const struct machine *machine, const struct call_plan *plan,
                        struct call_frame *callee)
{
    struct call_frame *caller = machine_frame(machine);
    for (const struct transfer *argument = plan->strict_end; argument < plan->end; argument++) {
        const struct reference *from = &argument->from;
        *(struct link *)frame_slot(callee, argument->to_link) = (struct link){caller, from, 0};
        if (from->flag && *frame_flag(caller, from->flag) != FLAG_READY)
            continue;
        value_copy(frame_slot(callee, argument->to), value_in(machine, caller, from->operand),
                   from->bytes);
        *frame_flag(callee, argument->to_flag) = FLAG_READY;
    }
}

/* What few calls need: other kinds of argument, and flags or further scopes to clear. */
static void pass_the_rest(const struct machine *machine, const struct call_plan *plan,
                          struct call_frame *callee)
{
    const struct call_frame *caller = machine_frame(machine);
    for (const struct transfer *argument = plan->frames_end; argument < plan->strict_end;
         argument++)
        value_copy(frame_slot(callee, argument->to),
                   value_in(machine, caller, argument->from.operand), argument->from.bytes);
    if (plan->callee->cleared_bytes > sizeof(struct scope)) {
        memset(callee->scopes, 0, plan->callee->cleared_bytes);
        pass_lazily(machine, plan, callee);
    }
}

ALWAYS_INLINE void fill_frame(struct machine *machine, const struct instruction *at,
                              const struct tape *tape, const struct call_frame *restrict caller,
                              struct call_frame *restrict callee)
{
    const struct call_plan *plan = at->call;
    const uint32_t depth = caller->depth + 1;
    const uint64_t stack_bytes = caller->stack_bytes + tape->frame_bytes;
    *callee = (struct call_frame){tape,  caller, at->node,    NULL,
                                  depth, 0,      stack_bytes, machine->call.effects.work};
    callee->scopes[0].last = NULL;
    if (UNLIKELY(depth > machine->tally.depth))
        machine->tally.depth = depth;
    if (UNLIKELY(stack_bytes > machine->tally.stack_bytes))
        machine->tally.stack_bytes = stack_bytes;

    const struct transfer *argument = plan->arguments;
    for (const struct transfer *end = plan->words_end; argument != end; argument++)
        memcpy(frame_slot(callee, argument->to), frame_slot(caller, argument->from.operand), WORD);
    for (const struct transfer *end = plan->frames_end; argument != end; argument++)
        frame_copy(frame_slot(callee, argument->to), frame_slot(caller, argument->from.operand));
    if (argument != plan->strict_end || tape->cleared_bytes > sizeof(struct scope))
        pass_the_rest(machine, plan, callee);
}

static void observe_call(struct machine *machine, struct call_frame *callee)
{
    profile_call(machine, callee);
    probe_call(machine, callee);
}

static next_step recall_or_run(struct machine *machine)
{
    struct call_frame *frame = machine_frame(machine);
    const struct tape *tape = frame->tape;
    const struct tape_value *wanted;
    if (call_recall(machine, &wanted)) {
        const struct continuation back = ARRAY_POP(&machine->waiting);
        switch_frame(machine, back.frame);
        arena_pop(&machine->stack, frame);
        return back.at + 1;
    }
    if (!wanted)
        return tape->code;
    const struct instruction *waiting_place = &tape->code[tape->length - 2];
    assert(waiting_place->code == DO_RECALL && *frame_flag(frame, wanted->flag) == FLAG_WAITING);
    return force(machine, waiting_place, frame,
                 &(struct reference){wanted, wanted->slot, wanted->bytes, wanted->flag});
}

ALWAYS_INLINE next_step call(struct machine *machine, const struct instruction *at,
                             struct call_frame *caller)
{
    const struct tape *tape = at->call->callee;
    if (!may_call(machine, caller, tape))
        return NULL;
    struct call_frame *callee = arena_push(&machine->stack, tape->frame_bytes);
    fill_frame(machine, at, tape, caller, callee);
    if (UNLIKELY(machine->observed)) {
        observe_call(machine, callee);
        wait_at(machine, caller, at);
        switch_frame(machine, callee);
    } else {
        wait_at(machine, caller, at);
        machine->call.bases[0] = (char *)callee;
    }
    return UNLIKELY(call_may_be_known(callee)) ? recall_or_run(machine) : tape->code;
}

static void end_scope(struct machine *machine, struct call_frame *callee, struct scope *heir)
{
    const struct tape *tape = callee->tape;
    if (tape->survival == SURVIVES_ALL) {
        scope_merge(heir, callee->scopes);
        return;
    }
    const struct block *survivor =
        tape->survival == SURVIVES_ONE_BLOCK
            ? value_block(value_in(machine, callee, tape->outputs[tape->survivor].operand))
            : NULL;
    scope_release(&machine->call.heap, callee->scopes, survivor, heir);
}

/* Whether this is where the machine's share of a frame's work ends. */
ALWAYS_INLINE bool ends_fork(const struct machine *machine, const struct instruction *at)
{
    return at->fork == machine->point && machine->waiting.count == 0;
}

/* Segments begin and end right after calls, and mostly there is nothing to do about it. */
ALWAYS_INLINE next_step past_segment_marks(const struct machine *machine,
                                           const struct instruction *at)
{
    if (at->code == DO_SEGMENT_END && !ends_fork(machine, at))
        at++;
    return at->code == DO_SEGMENT && !machine_frame(machine)->forks ? at + 1 : at;
}

static void give_outputs(const struct machine *machine, const struct call_frame *callee,
                         struct continuation back)
{
    const struct tape *tape = callee->tape;
    for (uint32_t i = 0; i < tape->output_count; i++)
        value_copy(frame_slot(back.frame, back.at->call->results[i]),
                   value_in(machine, callee, tape->outputs[i].operand), tape->outputs[i].bytes);
}

/* `bytes` are those of the one output, or 0 if the tape has to say. */
ALWAYS_INLINE next_step return_to_caller(struct machine *machine, const struct instruction *at,
                                         struct call_frame *callee, size_t bytes)
{
    if (UNLIKELY(machine->waiting.count == 0))
        return NULL;
    if (UNLIKELY(call_was_costly(machine, callee)))
        call_remember(machine);
    const struct continuation back = ARRAY_POP(&machine->waiting);
    if (bytes)
        copy_words(frame_slot(back.frame, back.at->slot), frame_slot(callee, at->slot), bytes);
    else
        give_outputs(machine, callee, back);
    if (callee->scopes[0].last)
        end_scope(machine, callee, frame_slot(back.frame, back.at->call->scope));
    switch_frame(machine, back.frame);
    arena_pop(&machine->stack, callee);
    return past_segment_marks(machine, back.at + 1);
}

/* The frame may be asked for another output later, so it lives in its caller's scope. */
static next_step open_call(struct machine *machine, const struct instruction *at)
{
    const struct call_frame *caller = machine_frame(machine);
    const struct tape *tape = at->call->callee;
    if (!may_call(machine, caller, tape))
        return NULL;
    struct block *block =
        block_new(&machine->call.heap, frame_slot(caller, at->call->scope), 1, tape->frame_bytes);
    struct call_frame *callee = (struct call_frame *)block->items;
    machine->cost_mark.control_bytes += tape->frame_bytes; /* the callee's cost, not the caller's */
    fill_frame(machine, at, tape, caller, callee);
    if (UNLIKELY(machine->observed))
        observe_call(machine, callee);
    block->scope_count = tape->scope_count;
    block->scopes_at = sizeof *callee;
    *(struct link *)frame_slot(caller, at->slot) = (struct link){callee, NULL, 0};
    return at + 1;
}

ALWAYS_INLINE next_step turn_loop(struct machine *machine, const struct instruction *at)
{
    const struct call_frame *frame = machine_frame(machine);
    const struct loop_plan *loop = at->loop;
    struct loop_state *state = frame_slot(frame, loop->state);
    struct scope *scope = frame_slot(frame, loop->scope);
    if (loop->scope && scope->last)
        scope_release(&machine->call.heap, scope, NULL, NULL);
    if (++state->index >= state->end)
        return &frame->tape->code[loop->fork.end];
    if (loop->flag_count)
        memset(frame_slot(frame, loop->flags), FLAG_WAITING, loop->flag_count);
    value_copy(frame_slot(frame, loop->item), state->list->items + state->index * loop->item_bytes,
               loop->item_bytes);
    return burn_fuel(machine, loop->fork.end - loop->fork.begin) ? at + 1 : NULL;
}

static next_step collect(struct machine *machine, const struct instruction *at)
{
    const struct call_frame *frame = machine_frame(machine);
    struct scope *builder = frame_slot(frame, at->from.operand);
    if (!builder->last)
        block_new(&machine->call.heap, builder, 0, 0);
    *(struct block **)frame_slot(frame, at->slot) = builder->last;
    scope_merge(frame_slot(frame, at->scope), builder);
    return at + 1;
}

static next_step watch(struct machine *machine, const struct instruction *at)
{
    machine->call.use = &at->use;
    machine->tally.operators++;
    if (watch_operator(machine))
        return at + 1;
    machine_fail(machine);
    return NULL;
}

static next_step enclose(struct machine *machine, const struct instruction *at)
{
    struct op_call *call = &machine->call;
    call->use = &at->use;
    const struct bounds extent = frame_bounds(pin(call, 0));
    struct model *model = memcpy(op_result(call), pin(call, 1), sizeof *model);
    profile_detail(machine->worker, at->node, &extent, &model->extent);
    model_enclose(call->geometry, model, &extent);
    return at + 1;
}

static next_step suspend(struct machine *machine, const struct instruction *at)
{
    const struct call_frame *frame = machine_frame(machine);
    const struct bounds extent = frame_bounds(value_in(machine, frame, at->from.operand));
    struct detail detail = closure_suspend(machine, at);
    detail.feature = *(const double *)value_in(machine, frame, at->feature);
    *(struct model *)frame_slot(frame, at->slot) =
        model_suspended(machine->call.geometry, &extent, detail);
    return at + 1;
}

static next_step defer(struct machine *machine, const struct instruction *at)
{
    const struct detail code = closure_suspend(machine, at);
    *(struct detail **)frame_slot(machine_frame(machine), at->slot) =
        arena_copy(&machine->call.geometry->parts, &code, sizeof code);
    return at + 1;
}

/* Its slot has a bit for each outcome that it holds for: less, equal, greater. */
ALWAYS_INLINE next_step compare(struct machine *machine, const struct instruction *at,
                                const struct call_frame *frame)
{
    const int64_t a = *(const int64_t *)frame_slot(frame, at->pins[0]);
    const int64_t b = *(const int64_t *)frame_slot(frame, at->pins[1]);
    const int64_t holds = at->slot >> ((a >= b) + (a > b)) & 1;
    *(int64_t *)frame_slot(frame, at->use.result) = holds;
    machine->tally.operators++;
    return holds ? at + 2 : &frame->tape->code[at[1].target];
}

ALWAYS_INLINE next_step test(struct machine *machine, const struct instruction *at,
                             const struct call_frame *frame)
{
    int64_t *result = frame_slot(frame, at->slot);
    machine->tally.operators++;
    if (*(const uint64_t *)frame_slot(frame, at->tested) - at->least <= at->span) {
        *result = true;
        return at + 2;
    }
    *result = false;
    return (next_step)((const char *)at + at->skip);
}

/* By an index, since the processor would guess a branch wrongly as often as the data vary. */
ALWAYS_INLINE next_step choose(const struct machine *machine, const struct instruction *at,
                               const struct call_frame *frame)
{
    const int64_t holds = *(const int64_t *)value_in(machine, frame, at->from.operand);
    const struct pin_place chosen = pin_place_of(at->remote[~holds & 1].operand);
    value_copy(frame_slot(frame, at->slot), machine->call.bases[chosen.base] + chosen.offset,
               at->remote->bytes);
    return at + 1;
}

ALWAYS_INLINE next_step run_operator(struct machine *machine, const struct instruction *at,
                                     op_function *function)
{
    machine->call.use = &at->use;
    machine->tally.operators++;
    if (UNLIKELY(!function(&machine->call))) {
        machine_fail(machine);
        return NULL;
    }
    return at + 1;
}

ALWAYS_INLINE next_step end_shortcut(struct machine *machine, const struct instruction *at,
                                     bool is_done)
{
    if (UNLIKELY(!is_done))
        return run_operator(machine, at, at->node->op->function);
    machine->tally.operators++;
    return at + 1;
}

#define SHORTCUT_CASE(opcode, function, first, second) \
    case opcode:                                       \
        return end_shortcut(                           \
            machine, at,                               \
            shortcut_##function(own + at->slot, (first) + at->pins[0], (second) + at->pins[1]));

#define SHORTCUT_CASES(opcode, function, ...)                                       \
    SHORTCUT_CASE(DO_##opcode, function, own, own)                                  \
    SHORTCUT_CASE(DO_##opcode##_TO_CONSTANT, function, own, machine->call.bases[1]) \
    SHORTCUT_CASE(DO_##opcode##_FROM_CONSTANT, function, machine->call.bases[1], own)

ALWAYS_INLINE next_step step(struct machine *machine, const struct instruction *at)
{
    struct call_frame *frame = machine_frame(machine);
    char *own = (char *)frame;
    machine->at = at;
    switch (at->code) {
        EACH_SHORTCUT(SHORTCUT_CASES)
    case DO_OPERATOR:
        return run_operator(machine, at, at->function);
    case DO_WATCH:
        return watch(machine, at);
    case DO_MOVE:
        value_copy(frame_slot(frame, at->slot), value_in(machine, frame, at->from.operand),
                   at->from.bytes);
        return at + 1;
    case DO_JUMP:
        return &frame->tape->code[at->target];
    case DO_JUMP_UNLESS:
        if (*(const int64_t *)value_in(machine, frame, at->from.operand))
            return at + 1;
        return &frame->tape->code[at->target];
    case DO_COMPARE:
        return compare(machine, at, frame);
    case DO_TEST:
        return test(machine, at, frame);
    case DO_CHOOSE:
        return choose(machine, at, frame);
    case DO_FORCE:
        return force(machine, at, frame, &at->from);
    case DO_END_FORCE:
        return end_force(machine, at);
    case DO_AWAIT:
        return await(machine, at);
    case DO_TAKE:
        return take(machine, at);
    case DO_CALL:
        return call(machine, at, frame);
    case DO_RETURN:
        return return_to_caller(machine, at, frame, 0);
    case DO_RETURN_WORD:
        return return_to_caller(machine, at, frame, WORD);
    case DO_RETURN_MODEL:
        return return_to_caller(machine, at, frame, sizeof(struct model));
    case DO_RECALL:
        return recall_or_run(machine);
    case DO_OPEN:
        return open_call(machine, at);
    case DO_LOOP_START: {
        const struct block *list = value_block(value_in(machine, frame, at->from.operand));
        *(struct loop_state *)frame_slot(frame, at->loop->state) =
            (struct loop_state){list, -1, (int64_t)list->count};
        return at + 1;
    }
    case DO_LOOP_TURN:
        return turn_loop(machine, at);
    case DO_CARRY_ON:
        carry_on(machine, at->loop);
        return at + 1;
    case DO_LOOP_END:
        if (UNLIKELY(frame->forks) && !join_loop(machine, at->fork))
            return NULL;
        return ends_fork(machine, at) ? NULL : at + 1;
    case DO_YIELD:
        value_copy(
            block_extend(&machine->call.heap, frame_slot(frame, at->slot), 1, at->from.bytes),
            value_in(machine, frame, at->from.operand), at->from.bytes);
        return at + 1;
    case DO_COLLECT:
        return collect(machine, at);
    case DO_SEGMENT:
        return UNLIKELY(frame->forks) ? join_segment(machine, at) : at + 1;
    case DO_SEGMENT_END:
        return ends_fork(machine, at) ? NULL : at + 1;
    case DO_ENCLOSE:
        return enclose(machine, at);
    case DO_SUSPEND:
        return suspend(machine, at);
    case DO_DEFER:
        return defer(machine, at);
    }
    __builtin_unreachable();
}

/* The same loop, with each instruction's cost put to its node. */
static __attribute__((noinline)) void interpret_analysed(struct machine *machine)
{
    for (const struct instruction *at = machine->at; at;) {
        const struct instruction *done = at;
        at = step(machine, at);
        profile_instruction(machine, done);
    }
}

void interpret(struct machine *machine)
{
    if (UNLIKELY(machine->state->options.analysis)) {
        interpret_analysed(machine);
        return;
    }
    for (const struct instruction *at = machine->at; at;)
        at = step(machine, at);
}
