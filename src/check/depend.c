#include "src/check/depend.h"

#include "src/check/walk.h"

/* True if some output turned out to need more than was known. */
static bool update_needs(struct program *program, struct proc *proc)
{
    bool grew = false;
    for (size_t output = 0; output < proc->decl->outputs.count; output++) {
        struct walk walk = walk_start(&program->scratch, proc);
        walk_from(&walk, proc->outputs[output]);
        struct pin_set needs = {0};
        for (size_t i = 0; proc->probed && i < proc->decl->inputs.count; i++)
            pin_set_add(&needs, i);
        for (size_t i = 0; i < walk.order.count; i++)
            if (walk.order.items[i]->kind == NODE_INPUT)
                pin_set_add(&needs, walk.order.items[i]->index);
        grew = grew || !pin_set_same(&needs, &proc->needs[output]);
        proc->needs[output] = needs;
        arena_free(&program->scratch);
    }
    return grew;
}

/* Starts from what is known and grows, so a recursive call needs only what some end of it reads. */
void find_needs(struct program *program, size_t first)
{
    struct arena *arena = &program->arena;
    bool *settled = ARENA_ARRAY(arena, bool, program->procs.count);
    ARRAY(struct proc *) queue = {0};
    for (size_t i = first; i < program->procs.count; i++)
        ARRAY_PUSH(arena, &queue, program->procs.items[i]);
    for (size_t next = 0; next < queue.count; next++) {
        struct proc *proc = queue.items[next];
        settled[proc->id] = true;
        if (!update_needs(program, proc))
            continue;
        for (size_t i = 0; i < proc->callers.count; i++) {
            struct proc *caller = proc->callers.items[i];
            if (settled[caller->id])
                ARRAY_PUSH(arena, &queue, caller);
            settled[caller->id] = false;
        }
    }
}

static bool has_loop(struct program *program, const struct proc *proc)
{
    struct walk walk = walk_start(&program->scratch, proc);
    for (size_t i = 0; i < proc->nodes.count; i++)
        walk_from(&walk, proc->nodes.items[i]);
    const bool found = walk.found_loop;
    arena_free(&program->scratch);
    return found;
}

void pass_all_inputs(struct program *program, struct proc *proc)
{
    proc->probed = true;
    find_needs(program, 0);
    for (size_t i = 0; proc->probed && i < program->procs.count; i++)
        proc->probed =
            program->procs.items[i]->broken || !has_loop(program, program->procs.items[i]);
    if (proc->probed)
        return;
    for (size_t i = 0; i < program->procs.count; i++) {
        const struct proc *each = program->procs.items[i];
        memset(each->needs, 0, each->decl->outputs.count * sizeof *each->needs);
    }
    find_needs(program, 0);
}

static bool carries_models(const struct node *node)
{
    return node_is_step(node) || type_may_hold_model(node->type);
}

/* Marks a node, and what its models come from, short of going up from an input to its callers. */
static void mark_measured(struct arena *arena, struct node *start)
{
    node_list pending = {0};
    ARRAY_PUSH(arena, &pending, start);
    while (pending.count > 0) {
        struct node *node = ARRAY_POP(&pending);
        if (node->measured || !carries_models(node))
            continue;
        node->measured = true;
        if (node->kind == NODE_CARRIED)
            ARRAY_PUSH(arena, &pending, node->carry->operands[0]);
        if (node->kind == NODE_OUTPUT)
            ARRAY_PUSH(arena, &pending, node->operands[0]->callee->outputs[node->index]);
        for (uint32_t i = 0; i < node->operand_count; i++)
            ARRAY_PUSH(arena, &pending, node->operands[i]);
    }
}

static bool measures_operand(const struct node *node, uint32_t index)
{
    if (node->kind == NODE_CALL)
        return node->callee->inputs[index]->measured;
    return node->kind == NODE_OPERATOR && node->op && node->op->flags & OP_MEASURES;
}

static bool spread_measured(struct arena *arena, const struct proc *proc)
{
    bool spread = false;
    for (size_t n = 0; n < proc->nodes.count; n++) {
        const struct node *node = proc->nodes.items[n];
        for (uint32_t i = 0; i < node->operand_count; i++) {
            struct node *operand = node->operands[i];
            if (!operand->measured && carries_models(operand) && measures_operand(node, i)) {
                mark_measured(arena, operand);
                spread = true;
            }
        }
    }
    return spread;
}

void find_measured(struct program *program)
{
    for (bool spread = true; spread;) {
        spread = false;
        for (size_t i = 0; i < program->procs.count; i++)
            spread = spread_measured(&program->scratch, program->procs.items[i]) || spread;
    }
    arena_free(&program->scratch);
}

void suspend_details(struct program *program)
{
    for (size_t p = 0; p < program->procs.count; p++) {
        const node_list *nodes = &program->procs.items[p]->nodes;
        for (size_t i = 0; i < nodes->count; i++)
            nodes->items[i]->measured |= nodes->items[i]->kind == NODE_DETAIL;
    }
}
