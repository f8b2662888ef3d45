#include "src/synth/emit.h"

#include "src/graph/fold.h"
#include "src/ops/convert.h"
#include "src/synth/shorten.h"
#include "src/synth/survey.h"

/* A region whose code is being written. They nest as deep as a chain of rows is long. */
struct open_region {
    struct region *region;
    struct node *next;
    struct node *owner; /* the `if` or step that it is inside; NULL for a body or a subroutine */
    int branch;
    uint32_t begin;
    uint32_t jump; /* the instruction that leaps over it */
    uint32_t first_slot;
    struct fork_point *segment; /* that has begun */
};

struct emitter {
    struct layout *layout;
    struct variant *variant;
    struct arena *scratch;
    struct arena *arena;
    ARRAY(struct instruction) code;
    ARRAY(struct trace_entry) trace;
    ARRAY(struct open_region) open;
    uint32_t epoch; /* changes where a segment begins or ends */
};

static uint32_t here(const struct emitter *emitter)
{
    return (uint32_t)emitter->code.count;
}

/* The result is valid until the next instruction. */
static struct instruction *emit(struct emitter *emitter, enum opcode code, const struct node *node)
{
    ARRAY_PUSH(emitter->scratch, &emitter->code, (struct instruction){.code = code, .node = node});
    return &ARRAY_LAST(&emitter->code);
}

static void trace(struct emitter *emitter, const struct tape_value *value, bool defines)
{
    ARRAY_PUSH(emitter->scratch, &emitter->trace, (struct trace_entry){value, defines});
}

/* Refers to a wire's value without evaluating it. */
static struct reference refer(struct emitter *emitter, struct node *wire)
{
    const struct reference reference = layout_reference(emitter->layout, wire);
    if (reference.value)
        trace(emitter, reference.value, false);
    return reference;
}

/* A segment may run on another thread, so it neither relies on nor vouches for what was forced. */
static struct reference evaluate(struct emitter *emitter, struct node *wire)
{
    const struct reference reference = refer(emitter, wire);
    struct node_layout *own = &emitter->layout->nodes[node_holder(wire)->id];
    const bool forced =
        own->forced_in && own->forced_in->emitting && own->forced_epoch == emitter->epoch;
    if (reference.flag && !forced) {
        emit(emitter, DO_FORCE, wire)->from = reference;
        own->forced_in = ARRAY_LAST(&emitter->open).region;
        own->forced_epoch = emitter->epoch;
    }
    return reference;
}

static uint32_t slot_of(struct emitter *emitter, const struct node *node)
{
    struct tape_value *value = layout_value(emitter->layout, node);
    if (!value->slot)
        value->slot = layout_slot(emitter->layout, value->bytes);
    return value->slot;
}

/* Notes that the last instruction completes the node's value. */
static void define(struct emitter *emitter, const struct node *node)
{
    struct tape_value *value = layout_value(emitter->layout, node);
    value->defined_at = (int64_t)here(emitter) - 1;
    trace(emitter, value, true);
}

static void emit_operator(struct emitter *emitter, struct node *node, enum opcode code)
{
    struct pin_place *operands = ARENA_ARRAY(emitter->arena, struct pin_place, node->operand_count);
    for (uint32_t i = 0; i < node->operand_count; i++)
        operands[i] = pin_place_of(evaluate(emitter, node->operands[i]).operand);
    struct op_use use = node_op_use(node);
    use.operands = operands;
    use.result = slot_of(emitter, node);
    use.scope = layout_scope(emitter->layout, node->loop);
    use.unshared = operands_are_unshared(emitter->variant, node);
    if (type_is(node->type, TYPE_MODEL) || node->op == &choosing_op) {
        struct tapes *tapes = emitter->layout->tapes;
        use.maker = (uint32_t)tapes->makers.count;
        ARRAY_PUSH(emitter->arena, &tapes->makers, node);
    }
    struct instruction *instruction = emit(emitter, code, node);
    emitter->layout->tapes->reads_time |= (node->op->flags & OP_READS_TIME) != 0;
    instruction->function = node->op->function;
    instruction->use = use;
    define(emitter, node);
}

static void emit_suspension(struct emitter *emitter, struct node *detail)
{
    const struct reference frame = evaluate(emitter, detail->operands[0]);
    const struct reference feature = evaluate(emitter, detail->operands[2]);
    const struct reference branch = refer(emitter, detail->operands[1]);
    struct instruction *instruction = emit(emitter, DO_SUSPEND, detail);
    instruction->slot = slot_of(emitter, detail);
    instruction->from = frame;
    instruction->feature = feature.operand;
    instruction->remote = arena_copy(emitter->arena, &branch, sizeof branch);
    define(emitter, detail);
}

static void emit_deferral(struct emitter *emitter, struct node *node)
{
    for (uint32_t i = 1; i < node->operand_count; i++)
        evaluate(emitter, node->operands[i]);
    const struct reference value = refer(emitter, node->operands[0]);
    struct instruction *instruction = emit(emitter, DO_DEFER, node);
    instruction->slot = slot_of(emitter, node);
    instruction->remote = arena_copy(emitter->arena, &value, sizeof value);
    define(emitter, node);
}

enum passing { PASS_WORD, PASS_STRICT, PASS_LAZY };

static enum passing passing_of(const struct variant *callee, uint32_t input,
                               const struct node *wire)
{
    if (!pin_set_has(&callee->strict, input))
        return PASS_LAZY;
    return type_bytes(wire->type) == WORD && !node_constant(wire) ? PASS_WORD : PASS_STRICT;
}

static void add_arguments(struct emitter *emitter, struct node *call, struct call_plan *plan,
                          enum passing passing)
{
    const struct placement *place = placement_of(emitter->variant, call);
    const struct variant *callee = place->variant;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const struct tape_value *input = callee->tape->inputs[i];
        struct node *wire = call->operands[i];
        if (!input || passing_of(callee, i, wire) != passing)
            continue;
        /* An open call's arguments are traced by the outputs that need them, if any does. */
        struct transfer argument = {
            .to = input->slot, .to_flag = input->flag, .to_link = input->link};
        if (!callee->open)
            argument.from = refer(emitter, wire);
        else if (pin_set_has(place->needs, i))
            argument.from = layout_reference(emitter->layout, wire);
        else
            continue;
        plan->arguments[plan->argument_count++] = argument;
    }
}

static struct call_plan *plan_call(struct emitter *emitter, struct node *call)
{
    struct call_plan *plan = ARENA_NEW(emitter->arena, struct call_plan);
    plan->callee = placement_of(emitter->variant, call)->variant->tape;
    plan->scope = layout_scope(emitter->layout, call->loop);
    plan->arguments = ARENA_ARRAY(emitter->arena, struct transfer, call->operand_count);
    /* In the order of the pins, so that the first error is that of the first argument. */
    const struct variant *callee = placement_of(emitter->variant, call)->variant;
    for (uint32_t i = 0; i < call->operand_count && !callee->open; i++)
        if (callee->tape->inputs[i] && pin_set_has(&callee->strict, i))
            evaluate(emitter, call->operands[i]);
    add_arguments(emitter, call, plan, PASS_WORD);
    plan->word_count = plan->argument_count;
    add_arguments(emitter, call, plan, PASS_STRICT);
    plan->strict_count = plan->argument_count;
    add_arguments(emitter, call, plan, PASS_LAZY);
    return plan;
}

/* The position of an output among those that a variant gives. */
static uint32_t output_rank(const struct variant *callee, uint32_t output)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < output; i++)
        rank += pin_set_has(&callee->outputs, i);
    return rank;
}

static void emit_call(struct emitter *emitter, struct node *call)
{
    const struct placement *place = placement_of(emitter->variant, call);
    struct call_plan *plan = plan_call(emitter, call);
    struct instruction *instruction = emit(emitter, place->variant->open ? DO_OPEN : DO_CALL, call);
    instruction->call = plan;
    if (place->variant->open) {
        instruction->slot = slot_of(emitter, call);
        return;
    }
    plan->results = ARENA_ARRAY(emitter->arena, uint32_t, plan->callee->output_count);
    const struct node *output = place->first_output;
    for (; output; output = placement_of(emitter->variant, output)->next_output) {
        plan->results[output_rank(place->variant, output->index)] = slot_of(emitter, output);
        define(emitter, output);
    }
}

static void emit_fetch(struct emitter *emitter, const struct node *node, uint32_t link,
                       const struct reference *remote)
{
    for (enum opcode code = DO_AWAIT; code <= DO_TAKE; code++) {
        struct instruction *instruction = emit(emitter, code, node);
        instruction->slot = slot_of(emitter, node);
        instruction->from.operand = link;
        instruction->remote = remote;
    }
    define(emitter, node);
}

static void emit_output(struct emitter *emitter, struct node *output)
{
    struct node *call = output->operands[0];
    const struct placement *place = placement_of(emitter->variant, call);
    if (!place->region) {
        emit_call(emitter, call);
    } else if (place->variant->open) {
        for (uint32_t i = 0; i < call->operand_count; i++)
            if (pin_set_has(&call->callee->needs[output->index], i))
                refer(emitter, call->operands[i]);
        emit_fetch(emitter, output, evaluate(emitter, call).operand,
                   &place->variant->tape->outputs[output->index]);
    }
}

static void open_region(struct emitter *emitter, struct region *region, struct node *owner,
                        int branch)
{
    region->emitting = true;
    ARRAY_PUSH(emitter->scratch, &emitter->open,
               (struct open_region){region, region->first, owner, branch, here(emitter),
                                    here(emitter) - 1, emitter->layout->next_slot, NULL});
}

/* A branch's value goes straight into the slot of its `if`, when nothing else reads it. */
static void open_branch(struct emitter *emitter, struct node *choice, int branch)
{
    struct region *region = placement_of(emitter->variant, choice)->inner[branch];
    const uint32_t slot = slot_of(emitter, choice);
    struct node *wire = choice->operands[1 + branch];
    const struct node *holder = node_holder(wire);
    const struct placement *place = placement_of(emitter->variant, holder);
    if (place->region == region && place->use_count == 1 &&
        node_bytes(holder) == type_bytes(wire->type))
        layout_value(emitter->layout, holder)->slot = slot;
    open_region(emitter, region, choice, branch);
}

static void close_branch(struct emitter *emitter, const struct open_region *closed)
{
    struct node *choice = closed->owner;
    if (closed->branch == 0)
        emit(emitter, DO_JUMP, choice);
    emitter->code.items[closed->jump].target = here(emitter);
    if (closed->branch == 0)
        open_branch(emitter, choice, 1);
    else
        define(emitter, choice);
}

static void add_fork_point(struct emitter *emitter, struct fork_point *fork, enum opcode code,
                           const struct node *node)
{
    fork->end = here(emitter);
    fork->trace.end = (uint32_t)emitter->trace.count;
    fork->scope = layout_scope(emitter->layout, node->loop);
    ARRAY_PUSH(emitter->arena, &emitter->variant->tape->forks, fork);
    emit(emitter, code, node)->fork = fork;
}

static void open_loop(struct emitter *emitter, struct node *node)
{
    struct layout *layout = emitter->layout;
    struct loop_plan *loop = layout->nodes[node->id].loop;
    const struct reference list = evaluate(emitter, node->operands[0]);
    loop->state = layout_slot(layout, sizeof(struct loop_state));
    loop->item_bytes = type_bytes(type_item(node->operands[0]->type));
    loop->item = layout_slot(layout, loop->item_bytes);
    loop->scope = layout->nodes[node->id].scope;
    loop->builder = layout->nodes[node->collect->id].scope;
    loop->yield_bytes = type_bytes(type_item(node->collect->type));
    struct instruction *start = emit(emitter, DO_LOOP_START, node);
    start->from = list;
    start->loop = loop;

    loop->fork = (struct fork_point){.begin = here(emitter), .loop = loop};
    loop->fork.trace.begin = (uint32_t)emitter->trace.count;
    emit(emitter, DO_LOOP_TURN, node)->loop = loop;
    define(emitter, node);
    for (size_t i = 0; i < COUNT_OF(node->bound); i++) {
        if (!node->bound[i])
            continue;
        layout_value(layout, node->bound[i])->slot =
            i == 0 ? loop->item : loop->state + (uint32_t)offsetof(struct loop_state, index);
        define(emitter, node->bound[i]);
    }
    open_region(emitter, placement_of(emitter->variant, node)->inner[0], node, 0);
}

static void close_loop(struct emitter *emitter, struct node *node)
{
    struct loop_plan *loop = emitter->layout->nodes[node->id].loop;
    emit(emitter, DO_JUMP, node)->target = loop->fork.begin;
    add_fork_point(emitter, &loop->fork, DO_LOOP_END, node);
}

static void emit_jump_unless(struct emitter *emitter, struct node *node)
{
    const struct reference condition = evaluate(emitter, node->operands[0]);
    emit(emitter, DO_JUMP_UNLESS, node)->from = condition;
}

/* Whether both branches of an `if` are values that are there already. */
static bool is_plain_choice(const struct variant *variant, struct node *choice)
{
    for (int branch = 0; branch < 2; branch++)
        if (placement_of(variant, choice)->inner[branch]->first ||
            placement_of(variant, node_holder(choice->operands[1 + branch]))->lazy)
            return false;
    return true;
}

/* It needs no jump, which the processor would guess wrongly as often as the data vary. */
static void emit_choice(struct emitter *emitter, struct node *choice)
{
    const struct reference condition = evaluate(emitter, choice->operands[0]);
    struct reference *branches = ARENA_ARRAY(emitter->arena, struct reference, 2);
    for (int branch = 0; branch < 2; branch++)
        branches[branch] = refer(emitter, choice->operands[1 + branch]);
    struct instruction *instruction = emit(emitter, DO_CHOOSE, choice);
    instruction->from = condition;
    instruction->remote = branches;
    instruction->slot = slot_of(emitter, choice);
    define(emitter, choice);
}

static void emit_move(struct emitter *emitter, enum opcode code, struct node *wire, uint32_t slot)
{
    const struct reference from = evaluate(emitter, wire);
    if (from.operand == slot)
        return;
    struct instruction *instruction = emit(emitter, code, wire);
    instruction->from = from;
    instruction->slot = slot;
}

static void emit_collect(struct emitter *emitter, struct node *node)
{
    struct instruction *instruction = emit(emitter, DO_COLLECT, node);
    instruction->from.operand = emitter->layout->nodes[node->id].scope;
    instruction->slot = slot_of(emitter, node);
    instruction->scope = layout_scope(emitter->layout, node->loop);
    define(emitter, node);
}

/* Writes the node, or only its beginning if it has regions of its own. */
static void emit_node(struct emitter *emitter, struct node *node)
{
    switch (node->kind) {
    case NODE_INPUT:
        emit_fetch(emitter, node, layout_value(emitter->layout, node)->link, NULL);
        break;
    case NODE_CALL:
        emit_call(emitter, node);
        break;
    case NODE_OUTPUT:
        emit_output(emitter, node);
        break;
    case NODE_IF:
        if (is_plain_choice(emitter->variant, node)) {
            emit_choice(emitter, node);
            break;
        }
        emit_jump_unless(emitter, node);
        open_branch(emitter, node, 0);
        break;
    case NODE_FILTER:
        emit_jump_unless(emitter, node);
        open_region(emitter, placement_of(emitter->variant, node)->inner[0], node, 0);
        break;
    case NODE_FOR:
        open_loop(emitter, node);
        break;
    case NODE_YIELD:
        emit_move(emitter, DO_YIELD, node->operands[0],
                  emitter->layout->nodes[node->collect->id].scope);
        break;
    case NODE_COLLECT:
        emit_collect(emitter, node);
        break;
    case NODE_DEFERRED:
        emit_deferral(emitter, node);
        break;
    case NODE_DETAIL:
        emitter->layout->tapes->has_details = true;
        if (node->measured)
            emit_suspension(emitter, node);
        else
            emit_operator(emitter, node, DO_ENCLOSE);
        break;
    default:
        emit_operator(emitter, node, DO_OPERATOR);
    }
}

static void begin_segment(struct emitter *emitter, struct open_region *open,
                          const struct node *node)
{
    open->segment = ARENA_NEW(emitter->arena, struct fork_point);
    *open->segment =
        (struct fork_point){.zone = open->begin, .begin = here(emitter), .region = open->region};
    open->segment->trace.begin = (uint32_t)emitter->trace.count;
    emit(emitter, DO_SEGMENT, node)->fork = open->segment;
    emitter->epoch++;
}

static void finish_node(struct emitter *emitter, const struct node *node)
{
    if (!placement_of(emitter->variant, node)->ends_segment)
        return;
    add_fork_point(emitter, ARRAY_LAST(&emitter->open).segment, DO_SEGMENT_END, node);
    emitter->epoch++;
}

static void close_region(struct emitter *emitter)
{
    const struct open_region closed = ARRAY_LAST(&emitter->open);
    struct node *owner = closed.owner;
    if (owner->kind == NODE_IF)
        emit_move(emitter, DO_MOVE, owner->operands[1 + closed.branch], slot_of(emitter, owner));
    closed.region->emitting = false;
    emitter->open.count--;
    emitter->layout->next_slot = closed.first_slot;
    if (owner->kind == NODE_IF)
        close_branch(emitter, &closed);
    else if (owner->kind == NODE_FOR)
        close_loop(emitter, owner);
    else
        emitter->code.items[closed.jump].target = here(emitter);
    if (owner->kind == NODE_IF && closed.branch == 1)
        finish_node(emitter, owner);
}

/* Leaves the region open, for its last instruction. */
static void emit_region(struct emitter *emitter, struct region *region)
{
    emitter->open.count = 0;
    emitter->epoch++;
    emitter->layout->next_slot = emitter->variant->tape->frame_bytes;
    open_region(emitter, region, NULL, 0);
    for (;;) {
        const size_t depth = emitter->open.count;
        struct open_region *open = &ARRAY_LAST(&emitter->open);
        struct node *node = open->next;
        if (!node && !open->owner)
            return;
        if (!node) {
            close_region(emitter);
            continue;
        }
        const struct placement *place = placement_of(emitter->variant, node);
        open->next = place->next;
        if (place->starts_segment)
            begin_segment(emitter, open, node);
        emit_node(emitter, node);
        if (emitter->open.count == depth)
            finish_node(emitter, node);
    }
}

static void emit_subroutine(struct emitter *emitter, const struct node *node)
{
    struct tape_value *value = layout_value(emitter->layout, node);
    value->entry = here(emitter);
    value->trace.begin = (uint32_t)emitter->trace.count;
    emit_region(emitter, placement_of(emitter->variant, node)->region);
    value->trace.end = (uint32_t)emitter->trace.count;
    emit(emitter, DO_END_FORCE, node)->slot = value->flag;
}

void emit_tape(struct layout *layout)
{
    struct variant *variant = layout->variant;
    const struct proc *proc = variant->proc;
    struct tape *tape = variant->tape;
    struct emitter emitter = {layout, variant, &variant->arena, .arena = &layout->tapes->arena};
    emit_region(&emitter, variant->body);
    for (size_t i = 0, rank = 0; i < proc->decl->outputs.count; i++)
        if (pin_set_has(&variant->outputs, i))
            tape->outputs[rank++] = layout_reference(layout, proc->outputs[i]);
    for (size_t i = 0; i < variant->probed.count; i++)
        tape->outputs[i] = layout_reference(layout, variant->probed.items[i]);
    emit(&emitter, DO_RETURN, NULL);

    /* In this order the values that a subroutine reads around it already have their slots. */
    for (size_t i = 0; i < variant->regions.count; i++) {
        const struct node *lazy = variant->regions.items[i]->lazy;
        if (lazy)
            emit_subroutine(&emitter, lazy);
    }
    shorten_code(emitter.code.items, emitter.code.count);
    tape->length = here(&emitter);
    tape->code = arena_copy(emitter.arena, emitter.code.items, tape->length * sizeof *tape->code);
    tape->trace =
        arena_copy(emitter.arena, emitter.trace.items, emitter.trace.count * sizeof *tape->trace);
}
