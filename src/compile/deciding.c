#include "src/compile/deciding.h"

struct placed_node {
    const struct proc *proc;
    const struct node *node;
};

typedef ARRAY(struct placed_node) placed_nodes;

struct search {
    struct arena *scratch;
    struct pin_set *deciding;
    bool **reached;      /* by procedure and node */
    placed_nodes *calls; /* by callee */
    placed_nodes pending;
};

static void reach(struct search *search, const struct proc *proc, const struct node *node)
{
    bool *is_reached = &search->reached[proc->id][node->id];
    if (!*is_reached)
        ARRAY_PUSH(search->scratch, &search->pending, (struct placed_node){proc, node});
    *is_reached = true;
}

static void add_proc(struct search *search, const struct proc *proc)
{
    search->reached[proc->id] = ARENA_ARRAY(search->scratch, bool, proc->nodes.count);
    for (size_t i = 0; i < proc->nodes.count; i++) {
        const struct node *node = proc->nodes.items[i];
        if (node->kind == NODE_IF || node->kind == NODE_FILTER || node->kind == NODE_FOR)
            reach(search, proc, node->operands[0]);
        if (node->kind == NODE_CALL)
            ARRAY_PUSH(search->scratch, &search->calls[node->callee->id],
                       (struct placed_node){proc, node});
    }
}

static void follow(struct search *search, const struct proc *proc, const struct node *node)
{
    if (node->kind == NODE_INPUT) {
        const placed_nodes *calls = &search->calls[proc->id];
        pin_set_add(&search->deciding[proc->id], node->index);
        for (size_t i = 0; i < calls->count; i++)
            reach(search, calls->items[i].proc, calls->items[i].node->operands[node->index]);
    } else if (node->kind == NODE_OUTPUT) {
        const struct node *call = node->operands[0];
        for (uint32_t i = 0; i < call->operand_count; i++)
            if (pin_set_has(&call->callee->needs[node->index], i))
                reach(search, proc, call->operands[i]);
    } else {
        if (node->kind == NODE_CARRIED)
            reach(search, proc, node->carry->operands[0]);
        for (uint32_t i = 0; i < node->operand_count; i++)
            reach(search, proc, node->operands[i]);
    }
}

const struct pin_set *find_deciding(struct arena *arena, struct planner *planner,
                                    const struct program *program)
{
    const size_t count = program->procs.count;
    struct search search = {&planner->arena, ARENA_ARRAY(arena, struct pin_set, count),
                            ARENA_ARRAY(&planner->arena, bool *, count),
                            .calls = ARENA_ARRAY(&planner->arena, placed_nodes, count)};
    for (size_t i = 0; i < planner->variants.count; i++)
        if (!search.reached[planner->variants.items[i]->proc->id])
            add_proc(&search, planner->variants.items[i]->proc);
    while (search.pending.count > 0) {
        const struct placed_node next = ARRAY_POP(&search.pending);
        follow(&search, next.proc, next.node);
    }
    return search.deciding;
}
