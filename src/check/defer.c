#include "src/check/defer.h"

#include "src/check/walk.h"
#include "src/ops/convert.h"
#include "src/ops/object.h"

static bool can_be_deferred(const struct node *node, const struct node *pin_node)
{
    return node_is_of_scene(node) && !type_is(node->type, TYPE_BODY) &&
           (type_can_be_driven(pin_node->type) || type_is(pin_node->type, TYPE_MODEL));
}

static bool may_be_timed(const struct node *node)
{
    if (node->kind == NODE_OUTPUT)
        return node->operands[0]->callee->outputs[node->index]->timed;
    bool timed = node->kind == NODE_OPERATOR && node->op->flags & OP_READS_TIME;
    for (uint32_t i = 0; i < node->operand_count; i++)
        timed = timed || (node->operands[i]->timed && !can_be_deferred(node, node->operands[i]));
    return timed;
}

/* An input counts as timed if any caller's argument is. True if some node became so. */
static bool spread_timed(node_list order)
{
    bool spread = false;
    for (size_t n = 0; n < order.count; n++) {
        struct node *node = order.items[n];
        for (uint32_t i = 0; node->kind == NODE_CALL && i < node->operand_count; i++) {
            spread = spread || (node->operands[i]->timed && !node->callee->inputs[i]->timed);
            node->callee->inputs[i]->timed |= node->operands[i]->timed;
        }
        if (!node->timed && may_be_timed(node)) {
            node->timed = true;
            spread = true;
        }
    }
    return spread;
}

static bool holds_objects(const struct node *node)
{
    return node->type.base == TYPE_OBJECT && node->kind != NODE_CALL && !node_is_step(node);
}

static bool is_made_outside(const struct node *node, const struct node *user)
{
    const struct node *loop = user->loop;
    while (loop && loop != node->loop)
        loop = loop->loop;
    return loop == node->loop;
}

/* Adds the objects whose matrices a value may read. They are made before it is left for later, so
 * that the scene finds them in it. Those in the branches of an `if` may not exist. */
static void add_objects_read(struct arena *arena, struct node *value, const struct node *user,
                             const struct node **seen_from, node_list *objects)
{
    node_list pending = {0};
    ARRAY_PUSH(arena, &pending, value);
    while (pending.count > 0) {
        struct node *node = node_holder(ARRAY_POP(&pending));
        if (seen_from[node->id] == value || node->kind == NODE_CONSTANT)
            continue;
        seen_from[node->id] = value;
        if (holds_objects(node) && is_made_outside(node, user)) {
            ARRAY_PUSH(arena, objects, node);
            continue;
        }
        const uint32_t sure = node->kind == NODE_IF ? 1 : node->operand_count;
        for (uint32_t i = 0; i < sure; i++)
            ARRAY_PUSH(arena, &pending, node->operands[i]);
    }
}

/* What a timed value is sure to need and is itself steady, such as the keys of a curve. */
static node_list steady_parts(struct arena *arena, struct node *value,
                              const struct node **seen_from)
{
    node_list steady = {0};
    node_list pending = {0};
    ARRAY_PUSH(arena, &pending, value);
    while (pending.count > 0) {
        struct node *node = node_holder(ARRAY_POP(&pending));
        if (seen_from[node->id] == value || node->kind == NODE_CONSTANT)
            continue;
        seen_from[node->id] = value;
        if (!node->timed)
            ARRAY_PUSH(arena, &steady, node);
        const uint32_t sure =
            node->kind == NODE_OPERATOR ? node->operand_count : node->kind == NODE_IF;
        for (uint32_t i = 0; node->timed && i < sure; i++)
            ARRAY_PUSH(arena, &pending, node->operands[i]);
    }
    return steady;
}

/* The deferred value has to be a node that nothing else reads. */
static struct node *defer(struct program *program, struct proc *proc, const struct node *user,
                          struct node *value, node_list steady)
{
    struct node *own = node_new(&program->arena, proc, NODE_OPERATOR, value->at, 1);
    own->operands[0] = value;
    own->type = value->type;
    own->op = conversion_op(value->type, value->type);
    own->loop = user->loop;
    struct node *deferred =
        node_new(&program->arena, proc, NODE_DEFERRED, value->at, 1 + steady.count);
    deferred->operands[0] = own;
    for (size_t i = 0; i < steady.count; i++)
        deferred->operands[1 + i] = steady.items[i];
    deferred->type = type_of(TYPE_INT);
    deferred->loop = user->loop;
    return deferred;
}

struct deferring {
    bool takes_steady_models;
    bool reads_objects;
};

static bool is_worth_deferring(struct node *value, const struct deferring *deferring)
{
    const struct node *holder = node_holder(value);
    const bool is_empty = holder->kind == NODE_OPERATOR && holder->operand_count == 0;
    return value->timed ||
           (type_is(value->type, TYPE_MODEL) && deferring->takes_steady_models && !is_empty);
}

static void defer_pins_of(struct program *program, struct proc *proc, node_list order,
                          const struct deferring *deferring)
{
    struct arena *scratch = &program->scratch;
    const struct node **searched_from =
        ARENA_ARRAY(scratch, const struct node *, proc->nodes.count);
    const struct node **seen_from = ARENA_ARRAY(scratch, const struct node *, proc->nodes.count);
    for (size_t n = 0; n < order.count; n++) {
        struct node *node = order.items[n];
        for (uint32_t i = 0; node_is_of_scene(node) && i < node->operand_count; i++) {
            struct node *value = node->operands[i];
            if (!can_be_deferred(node, value) || !is_worth_deferring(value, deferring))
                continue;
            node_list early = {0};
            if (!type_is(value->type, TYPE_MODEL))
                early = steady_parts(scratch, value, seen_from);
            if (deferring->reads_objects && value->timed)
                add_objects_read(scratch, value, node, searched_from, &early);
            node->operands[i] = defer(program, proc, node, value, early);
            node->site->deferred |= 1U << i;
        }
    }
}

static bool reads_objects(const struct program *program)
{
    for (size_t i = 0; i < program->procs.count; i++) {
        const node_list *nodes = &program->procs.items[i]->nodes;
        for (size_t n = 0; n < nodes->count; n++) {
            const struct node *node = nodes->items[n];
            if (node->kind == NODE_OPERATOR && node->op && node->op->flags & OP_READS_OBJECT)
                return true;
        }
    }
    return false;
}

void defer_scene_pins(struct program *program, bool only_if_needed)
{
    const struct deferring deferring = {!only_if_needed, reads_objects(program)};
    if (only_if_needed && !deferring.reads_objects)
        return;
    const size_t count = program->procs.count;
    node_list *orders = ARENA_ARRAY(&program->scratch, node_list, count);
    for (size_t i = 0; i < count; i++)
        if (!program->procs.items[i]->broken)
            orders[i] = walk_whole(&program->scratch, program->procs.items[i]);
    for (bool spread = true; spread;) {
        spread = false;
        for (size_t i = 0; i < count; i++)
            spread = spread_timed(orders[i]) || spread;
    }
    for (size_t i = 0; i < count; i++)
        defer_pins_of(program, program->procs.items[i], orders[i], &deferring);
    arena_free(&program->scratch);
}
