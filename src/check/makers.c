#include "src/check/makers.h"

#include "src/check/fold.h"
#include "src/ops/convert.h"
#include "src/ops/likeness.h"

static bool is_maker(const struct node *node)
{
    if (node->kind != NODE_OPERATOR || !node->op)
        return false;
    return type_may_hold_model(node->type) || node->op == &choosing_op ||
           node->op->flags & OP_KNOWS_PLACE;
}

/* Equal ones only put each other off, so it need not be a strong hash. A call counts by its
 * callee's name, so that an edit there leaves the numbers here alone. */
static uint64_t digest_of(const struct node *node, const uint64_t *digests)
{
    uint64_t digest = digest_add(node->kind, node->index);
    if (node_constant(node))
        return value_digest(0, node->type, node_constant(node));
    if (node->kind == NODE_CALL)
        return node->callee->identity.low;
    if (node->kind == NODE_VIEW && node->index == 0)
        return digests[node->operands[0]->id];
    if (node->kind == NODE_OPERATOR && node->op)
        digest = digest_bytes(digest, node->op->name, strlen(node->op->name));
    for (uint32_t i = 0; i < node->operand_count; i++)
        digest = digest_add(digest, digests[node->operands[i]->id]);
    return digest;
}

/* Each of many equal operators goes on from where the one before it stopped. */
static uint32_t free_number(struct program *program, struct hash_map *seeds, uint64_t digest)
{
    uint64_t *seed = hash_map_get(seeds, number_key(digest));
    if (!seed) {
        seed = arena_copy(&program->scratch, &digest, sizeof digest);
        hash_map_put(&program->scratch, seeds, number_key(digest), seed);
    }
    for (;;) {
        const uint32_t number = (uint32_t)(random_mix(++*seed) & MOST_MAKER);
        if (number != 0 && !program_maker(program, number))
            return number;
    }
}

void number_makers(struct program *program, const struct proc *proc, node_list order)
{
    uint64_t *digests = ARENA_ARRAY(&program->scratch, uint64_t, proc->nodes.count);
    struct hash_map seeds = {0};
    for (size_t i = 0; i < order.count; i++) {
        struct node *node = order.items[i];
        digests[node->id] = digest_of(node, digests);
        if (!is_maker(node) || node->maker)
            continue;
        const uint64_t digest = random_mix(digest_add(proc->identity.low, digests[node->id]));
        node->maker = free_number(program, &seeds, digest);
        hash_map_put(&program->arena, &program->makers, number_key(node->maker), node);
    }
}

const struct node *program_maker(const struct program *program, uint32_t maker)
{
    return hash_map_get(&program->makers, number_key(maker));
}
