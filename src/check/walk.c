#include "src/check/walk.h"

/* Any other mark is the node's position on the path, plus one. */
#define UNSEEN 0
#define FINISHED UINT32_MAX

struct walk walk_start(struct arena *arena, const struct proc *proc)
{
    return (struct walk){.arena = arena, .marks = ARENA_ARRAY(arena, uint32_t, proc->nodes.count)};
}

static uint32_t edge_count(const struct walk *walk, const struct node *node)
{
    if (!walk->call_needs && node->kind == NODE_CALL)
        return 0;
    if (!walk->call_needs && node->kind == NODE_OUTPUT)
        return node->operands[0]->operand_count + 1;
    return node->operand_count;
}

/* NULL for an argument that is not needed. */
static struct node *edge(const struct walk *walk, const struct node *node, uint32_t index)
{
    if (walk->call_needs && node->kind == NODE_CALL)
        return pin_set_has(walk->call_needs[node->id], index) ? node->operands[index] : NULL;
    if (walk->call_needs || node->kind != NODE_OUTPUT)
        return node->operands[index];
    struct node *call = node->operands[0];
    if (index == call->operand_count)
        return call;
    return pin_set_has(&call->callee->needs[node->index], index) ? call->operands[index] : NULL;
}

static void enter(struct walk *walk, struct node *node)
{
    const uint32_t mark = walk->marks[node->id];
    if (mark == UNSEEN) {
        ARRAY_PUSH(walk->arena, &walk->path, (struct walk_step){node, 0});
        walk->marks[node->id] = (uint32_t)walk->path.count;
    } else if (mark != FINISHED) {
        walk->found_loop = true;
        if (walk->on_loop)
            walk->on_loop(walk->context, walk, mark - 1);
    }
}

void walk_from(struct walk *walk, struct node *root)
{
    enter(walk, root);
    while (walk->path.count > 0) {
        struct walk_step *step = &ARRAY_LAST(&walk->path);
        struct node *node = step->node;
        if (step->next_edge < edge_count(walk, node)) {
            struct node *operand = edge(walk, node, step->next_edge++);
            if (operand)
                enter(walk, operand);
        } else {
            walk->path.count--;
            walk->marks[node->id] = FINISHED;
            ARRAY_PUSH(walk->arena, &walk->order, node);
        }
    }
}

node_list walk_whole(struct arena *arena, const struct proc *proc)
{
    struct walk walk = walk_start(arena, proc);
    for (size_t i = 0; i < proc->nodes.count; i++)
        walk_from(&walk, proc->nodes.items[i]);
    return walk.order;
}
