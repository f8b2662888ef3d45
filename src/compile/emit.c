#include "src/compile/emit.h"

#include "src/check/fold.h"
#include "src/compile/emit_call.h"
#include "src/compile/shorten.h"
#include "src/compile/survey.h"

static void note_needs(struct tapes *tapes, const struct node *node)
{
    const uint32_t flags = node->op->flags;
    tapes->reads_time |= (flags & OP_READS_TIME) != 0;
    tapes->reads_objects |= (flags & OP_READS_OBJECT) != 0;
    tapes->follows_meshes |=
        flags & OP_FOLLOWS_MESH && node->operands[node->operand_count - 1]->kind == NODE_DEFERRED;
}

static void emit_operator(struct emitter *emitter, struct node *node, enum opcode code)
{
    struct pin_place *operands = ARENA_ARRAY(emitter->arena, struct pin_place, node->operand_count);
    for (uint32_t i = 0; i < node->operand_count; i++)
        operands[i] = pin_place_of(emitter_evaluate(emitter, node->operands[i]).operand);
    struct op_use use = node_op_use(node);
    use.operands = operands;
    use.result = emitter_slot(emitter, node);
    use.scope = layout_scope(emitter->layout, node->loop);
    use.unshared = operands_are_unshared(emitter->variant, node);
    struct instruction *instruction = emit(emitter, code, node);
    note_needs(emitter->layout->tapes, node);
    instruction->function = node->op->function;
    instruction->use = use;
    emitter_define(emitter, node);
}

static void emit_suspension(struct emitter *emitter, struct node *detail)
{
    const struct reference frame = emitter_evaluate(emitter, detail->operands[0]);
    const struct reference feature = emitter_evaluate(emitter, detail->operands[2]);
    const struct reference branch = emitter_refer(emitter, detail->operands[1]);
    struct instruction *instruction = emit(emitter, DO_SUSPEND, detail);
    instruction->slot = emitter_slot(emitter, detail);
    instruction->from = frame;
    instruction->feature = feature.operand;
    instruction->remote = arena_copy(emitter->arena, &branch, sizeof branch);
    emitter_define(emitter, detail);
}

static void emit_deferral(struct emitter *emitter, struct node *node)
{
    for (uint32_t i = 1; i < node->operand_count; i++)
        emitter_evaluate(emitter, node->operands[i]);
    const struct reference value = emitter_refer(emitter, node->operands[0]);
    struct instruction *instruction = emit(emitter, DO_DEFER, node);
    instruction->slot = emitter_slot(emitter, node);
    instruction->remote = arena_copy(emitter->arena, &value, sizeof value);
    emitter_define(emitter, node);
}

static void open_region(struct emitter *emitter, struct region *region, struct node *owner,
                        int branch)
{
    region->emitting = true;
    ARRAY_PUSH(emitter->scratch, &emitter->open,
               (struct open_region){region, region->first, owner, branch, emitter_here(emitter),
                                    emitter_here(emitter) - 1, emitter->layout->next_slot, NULL});
}

/* A branch's value goes straight into the slot of its `if`, when nothing else reads it. */
static void open_branch(struct emitter *emitter, struct node *choice, int branch)
{
    struct region *region = placement_of(emitter->variant, choice)->inner[branch];
    const uint32_t slot = emitter_slot(emitter, choice);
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
    emitter->code.items[closed->jump].target = emitter_here(emitter);
    if (closed->branch == 0)
        open_branch(emitter, choice, 1);
    else
        emitter_define(emitter, choice);
}

static void add_fork_point(struct emitter *emitter, struct fork_point *fork, enum opcode code,
                           const struct node *node)
{
    fork->end = emitter_here(emitter);
    fork->trace.end = (uint32_t)emitter->trace.count;
    fork->scope = layout_scope(emitter->layout, node->loop);
    if (!fork->loop || fork->loop->carried.count == 0)
        ARRAY_PUSH(emitter->arena, &emitter->variant->tape->forks, fork);
    emit(emitter, code, node)->fork = fork;
}

static void open_loop(struct emitter *emitter, struct node *node)
{
    struct layout *layout = emitter->layout;
    struct loop_plan *loop = layout->nodes[node->rank].loop;
    const struct reference list = emitter_evaluate(emitter, node->operands[0]);
    loop->state = layout_slot(layout, sizeof(struct loop_state));
    loop->item_bytes = type_bytes(type_item(node->operands[0]->type));
    loop->item = layout_slot(layout, loop->item_bytes);
    loop->scope = layout->nodes[node->rank].scope;
    loop->builder = layout->nodes[node->collect->rank].scope;
    loop->yield_bytes = type_bytes(type_item(node->collect->type));
    struct instruction *start = emit(emitter, DO_LOOP_START, node);
    start->from = list;
    start->loop = loop;

    loop->fork = (struct fork_point){.begin = emitter_here(emitter), .loop = loop};
    loop->fork.trace.begin = (uint32_t)emitter->trace.count;
    emit(emitter, DO_LOOP_TURN, node)->loop = loop;
    emitter_define(emitter, node);
    for (size_t i = 0; i < COUNT_OF(node->bound); i++) {
        if (!node->bound[i])
            continue;
        layout_value(layout, node->bound[i])->slot =
            i == 0 ? loop->item : loop->state + (uint32_t)offsetof(struct loop_state, index);
        emitter_define(emitter, node->bound[i]);
    }
    for (size_t i = 0; i < loop->carried.count; i++)
        emitter_define(emitter, loop->carried.items[i].node);
    open_region(emitter, placement_of(emitter->variant, node)->inner[0], node, 0);
}

static void close_loop(struct emitter *emitter, struct node *node)
{
    struct loop_plan *loop = emitter->layout->nodes[node->rank].loop;
    if (loop->carried.count > 0)
        emit(emitter, DO_CARRY_ON, node)->loop = loop;
    emit(emitter, DO_JUMP, node)->target = loop->fork.begin;
    add_fork_point(emitter, &loop->fork, DO_LOOP_END, node);
}

static void emit_jump_unless(struct emitter *emitter, struct node *node)
{
    const struct reference condition = emitter_evaluate(emitter, node->operands[0]);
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
    const struct reference condition = emitter_evaluate(emitter, choice->operands[0]);
    struct reference *branches = ARENA_ARRAY(emitter->arena, struct reference, 2);
    for (int branch = 0; branch < 2; branch++)
        branches[branch] = emitter_refer(emitter, choice->operands[1 + branch]);
    struct instruction *instruction = emit(emitter, DO_CHOOSE, choice);
    instruction->from = condition;
    instruction->remote = branches;
    instruction->slot = emitter_slot(emitter, choice);
    emitter_define(emitter, choice);
}

static void emit_move(struct emitter *emitter, enum opcode code, struct node *wire, uint32_t slot)
{
    const struct reference from = emitter_evaluate(emitter, wire);
    if (from.operand == slot)
        return;
    struct instruction *instruction = emit(emitter, code, wire);
    instruction->from = from;
    instruction->slot = slot;
}

static void emit_start(struct emitter *emitter, struct node *start)
{
    struct layout *layout = emitter->layout;
    const struct node *node = start->carried;
    const struct type type = node->type;
    struct carrying carrying = {emitter_slot(emitter, node), .bytes = type_bytes(type),
                                .scope = layout->nodes[node->rank].scope,
                                .item_bytes = type.depth ? type_bytes(type_item(type)) : 1,
                                .node = node};
    carrying.next = layout_slot(layout, carrying.bytes);
    ARRAY_PUSH(emitter->arena, &layout->nodes[node->loop->rank].loop->carried, carrying);
    emit_move(emitter, DO_MOVE, start->operands[0], carrying.slot);
    emit_move(emitter, DO_MOVE, start->operands[0], carrying.next);
    open_region(emitter, placement_of(emitter->variant, start)->inner[0], start, 0);
}

static void emit_carry(struct emitter *emitter, struct node *carry)
{
    const struct carrying *carrying = emitter->layout->nodes[carry->loop->rank].loop->carried.items;
    while (carrying->node != carry->carried)
        carrying++;
    emit_move(emitter, DO_MOVE, carry->operands[0], carrying->next);
    open_region(emitter, placement_of(emitter->variant, carry)->inner[0], carry, 0);
}

static void emit_collect(struct emitter *emitter, struct node *node)
{
    struct instruction *instruction = emit(emitter, DO_COLLECT, node);
    instruction->from.operand = emitter->layout->nodes[node->rank].scope;
    instruction->slot = emitter_slot(emitter, node);
    instruction->scope = layout_scope(emitter->layout, node->loop);
    emitter_define(emitter, node);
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
    case NODE_START:
        emit_start(emitter, node);
        break;
    case NODE_CARRY:
        emit_carry(emitter, node);
        break;
    case NODE_YIELD:
        emit_move(emitter, DO_YIELD, node->operands[0],
                  emitter->layout->nodes[node->collect->rank].scope);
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
        emit_operator(emitter, node, node_is_costly(node) ? DO_WATCH : DO_OPERATOR);
    }
}

static void begin_segment(struct emitter *emitter, struct open_region *open,
                          const struct node *node)
{
    open->segment = ARENA_NEW(emitter->arena, struct fork_point);
    *open->segment = (struct fork_point){
        .zone = open->begin, .begin = emitter_here(emitter), .region = open->region};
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
        emit_move(emitter, DO_MOVE, owner->operands[1 + closed.branch],
                  emitter_slot(emitter, owner));
    closed.region->emitting = false;
    emitter->open.count--;
    emitter->layout->next_slot = closed.first_slot;
    if (owner->kind == NODE_IF)
        close_branch(emitter, &closed);
    else if (owner->kind == NODE_FOR)
        close_loop(emitter, owner);
    else if (owner->kind == NODE_FILTER)
        emitter->code.items[closed.jump].target = emitter_here(emitter);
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
    value->entry = emitter_here(emitter);
    value->trace.begin = (uint32_t)emitter->trace.count;
    emit_region(emitter, placement_of(emitter->variant, node)->region);
    value->trace.end = (uint32_t)emitter->trace.count;
    emit(emitter, DO_END_FORCE, node)->slot = value->flag;
}

static void emit_return(struct emitter *emitter)
{
    const struct tape *tape = emitter->variant->tape;
    struct instruction *instruction = emit(emitter, DO_RETURN, NULL);
    if (emitter->variant->open || tape->output_count != 1 || !tape->outputs->value)
        return;
    instruction->slot = tape->outputs->operand;
    if (tape->outputs->bytes == WORD)
        instruction->code = DO_RETURN_WORD;
    if (type_is(tape->output_types[0], TYPE_MODEL))
        instruction->code = DO_RETURN_MODEL;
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
    emit_return(&emitter);

    /* In this order the values that a subroutine reads around it already have their slots. */
    for (size_t i = 0; i < variant->regions.count; i++) {
        const struct node *lazy = variant->regions.items[i]->lazy;
        if (lazy)
            emit_subroutine(&emitter, lazy);
    }
    /* One to wait at while an input is taken, and one to come back to. */
    if (!variant->open && !pin_set_same(&variant->strict, &variant->passed)) {
        emit(&emitter, DO_RECALL, proc->outputs[0]);
        emit(&emitter, DO_RECALL, proc->outputs[0]);
    }
    shorten_code(emitter.code.items, emitter.code.count, &layout->tapes->constants);
    tape->length = emitter_here(&emitter);
    tape->code = arena_copy(emitter.arena, emitter.code.items, tape->length * sizeof *tape->code);
    tape->trace =
        arena_copy(emitter.arena, emitter.trace.items, emitter.trace.count * sizeof *tape->trace);
}
