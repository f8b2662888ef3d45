#include "src/compile/survey.h"

bool wire_is_unshared(const struct variant *variant, struct node *wire)
{
    if (!type_may_hold_model(wire->type) && !node_is_step(wire))
        return true;
    const struct placement *place = placement_of(variant, node_holder(wire));
    return place->unshared && place->use_count == 1 && !place->lazy;
}

bool operands_are_unshared(const struct variant *variant, const struct node *node)
{
    /* The models in a loop's list reach its body as items, which count as shared. */
    for (uint32_t i = node->kind == NODE_FOR; i < node->operand_count; i++)
        if (!wire_is_unshared(variant, node->operands[i]))
            return false;
    return true;
}

static bool makes_unshared(const struct variant *variant, const struct node *node)
{
    if (node->kind == NODE_OUTPUT)
        return placement_of(variant, node->operands[0])->variant->unshared;
    if (node->kind == NODE_OPERATOR && !(node->op->flags & OP_KEEPS_UNSHARED))
        return false;
    return node->kind != NODE_INPUT && node->kind != NODE_ITEM &&
           operands_are_unshared(variant, node);
}

/* The node whose operands are read when `node` runs: a call for its only output. */
static const struct node *reader_of(const struct variant *variant, const struct node *node)
{
    const bool makes_call =
        node->kind == NODE_OUTPUT && !placement_of(variant, node->operands[0])->region;
    return makes_call ? node->operands[0] : node;
}

static bool is_heavy(const struct variant *variant, const struct node *node)
{
    const struct placement *place = placement_of(variant, node);
    if (node_is_step(node))
        return false;
    if (node->kind == NODE_COLLECT || reader_of(variant, node)->kind == NODE_CALL)
        return true;
    if (node->kind == NODE_IF && (place->inner[0]->heavy || place->inner[1]->heavy))
        return true;
    for (uint32_t i = 0;
         i < node->operand_count && node->kind != NODE_DETAIL && node->kind != NODE_DEFERRED; i++) {
        const struct placement *read = placement_of(variant, node_holder(node->operands[i]));
        if (read->lazy && read->region->heavy)
            return true;
    }
    return false;
}

static bool waits_for(const struct variant *variant, const struct node *node,
                      const struct node *heavy)
{
    const struct node *reader = reader_of(variant, node);
    for (uint32_t i = 0; heavy && i < reader->operand_count; i++)
        if (placement_of(variant, node_holder(reader->operands[i]))->waits_for == heavy)
            return true;
    return false;
}

static void survey_region(const struct variant *variant, struct region *region)
{
    const struct node *last_heavy = NULL;
    struct placement *start = NULL;
    for (struct node *node = region->first; node; node = placement_of(variant, node)->next) {
        struct placement *place = placement_of(variant, node);
        const bool waits = waits_for(variant, node, last_heavy);
        place->unshared = makes_unshared(variant, node);
        start = start ? start : place;
        if (is_heavy(variant, node)) {
            start->starts_segment = last_heavy && !waits;
            place->ends_segment = start->starts_segment;
            last_heavy = node;
        }
        if (waits || last_heavy == node) {
            place->waits_for = last_heavy;
            start = NULL;
        }
    }
    region->heavy = last_heavy != NULL;
}

void survey_variant(struct variant *variant)
{
    /* A region is made before those inside it, and before those of the lazy nodes that it reads. */
    for (size_t i = variant->regions.count; i-- > 0;)
        survey_region(variant, variant->regions.items[i]);
}
