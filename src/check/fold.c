#include "src/check/fold.h"

#include <assert.h>

#include "src/ops/convert.h"

const void *node_constant(const struct node *node)
{
    const struct node *holder = node->kind == NODE_VIEW ? node->viewed : node;
    return holder->kind == NODE_CONSTANT ? (const char *)holder->constant + node_offset(node)
                                         : NULL;
}

/* Rows that are never needed are folded too, so the work has to follow the size of the text: no
 * geometry, no lists but those written out, and no walks through lists of lists. */
static bool is_cheap(const struct node *node)
{
    if (node->op->flags & (OP_READS_WORLD | OP_KNOWS_PLACE | OP_OF_SCENE) ||
        type_may_hold_geometry(node->type))
        return false;
    const bool makes_string = type_is(node->type, TYPE_STRING); /* each row could double one */
    if (!type_is_plain(node->type) && (makes_string || !(node->op->flags & OP_INLINE)))
        return false;
    const bool lists_its_pins =
        node->entry && node->operand_count > 0 && ARRAY_LAST(&node_signature(node)->inputs).repeats;
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const struct node *operand = node->operands[i];
        if (!node_constant(operand) || (operand->type.depth > 1 && !lists_its_pins))
            return false;
    }
    return true;
}

void fold_operator(struct program *program, struct node *node)
{
    if (!is_cheap(node))
        return;
    struct pin_place *operands =
        ARENA_ARRAY(&program->scratch, struct pin_place, node->operand_count);
    uint32_t bytes = sizeof(struct scope) + node_bytes(node);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        operands[i].offset = bytes;
        bytes += type_bytes(node->operands[i]->type);
    }
    char *frame = arena_zeroed(&program->scratch, bytes, 1);
    for (uint32_t i = 0; i < node->operand_count; i++) {
        const void *constant = node_constant(node->operands[i]);
        assert(constant);
        value_copy(frame + operands[i].offset, constant, type_bytes(node->operands[i]->type));
    }

    struct op_use use = node_op_use(node);
    use.operands = operands;
    use.result = sizeof(struct scope);
    struct op_call call = {.bases = {frame}, .use = &use};
    const bool succeeded = node->op->function(&call);
    op_call_tidy(&call);
    scope_merge(&program->constant_blocks, op_scope(&call));
    if (!succeeded)
        return;
    const void *constant = arena_copy(&program->arena, op_result(&call), node_bytes(node));
    node_keep(node, constant);
    node->kind = NODE_CONSTANT;
    node->operand_count = 0;
    node->constant = constant;
}
