#include "src/check/node.h"

#include "src/ops/convert.h"

struct node *node_new(struct arena *arena, struct proc *proc, enum node_kind kind, struct span at,
                      size_t operand_count)
{
    struct node *node = ARENA_NEW(arena, struct node);
    node->kind = kind;
    node->id = (uint32_t)proc->nodes.count;
    node->at = at;
    node->operand_count = (uint32_t)operand_count;
    node->operands = ARENA_ARRAY(arena, struct node *, operand_count);
    ARRAY_PUSH(NULL, &proc->nodes, node);
    return node;
}

uint32_t output_offset(const struct proc_decl *decl, size_t output)
{
    uint32_t offset = 0;
    for (size_t i = 0; i < output; i++)
        offset += type_bytes(decl->outputs.items[i].type);
    return offset;
}

static bool has_several_outputs(const struct node *node)
{
    return node->kind == NODE_OPERATOR && node->entry && node_signature(node)->outputs.count > 1;
}

void node_keep(const struct node *node, const char *bytes)
{
    value_keep(node->type, bytes);
    for (size_t i = 1; has_several_outputs(node) && i < node_signature(node)->outputs.count; i++)
        value_keep(node_signature(node)->outputs.items[i].type,
                   bytes + output_offset(node_signature(node), i));
}

uint32_t node_bytes(const struct node *node)
{
    if (has_several_outputs(node))
        return output_offset(node_signature(node), node_signature(node)->outputs.count);
    return type_bytes(node->type);
}

struct op_use node_op_use(const struct node *node)
{
    return (struct op_use){.operand_count = node->operand_count,
                           .maker = node->maker,
                           .input = node->operand_count ? node->operands[0]->type : node->type,
                           .second = node->operand_count > 1 ? node->operands[1]->type : node->type,
                           .output = node->type,
                           .extra = node->op->flags & OP_KNOWS_PLACE ? &node->at : node->extra};
}
