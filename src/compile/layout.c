#include "src/compile/layout.h"

#include "src/base/memory.h"
#include "src/check/fold.h"

uint32_t layout_slot(struct layout *layout, size_t bytes)
{
    struct tape *tape = layout->variant->tape;
    const uint32_t slot = layout->next_slot;
    if (bytes > INT32_MAX - slot)
        memory_fail();
    layout->next_slot += (uint32_t)bytes;
    tape->frame_bytes = MAX(tape->frame_bytes, layout->next_slot);
    return slot;
}

struct tape_value *layout_value(struct layout *layout, const struct node *node)
{
    struct tape_value **value = &layout->nodes[node->rank].value;
    if (!*value) {
        struct tape *tape = layout->variant->tape;
        *value = ARENA_NEW(&layout->tapes->arena, struct tape_value);
        (*value)->node = node;
        (*value)->number = tape->value_count++;
        (*value)->bytes = node->kind == NODE_CALL ? sizeof(struct link) : node_bytes(node);
        (*value)->defined_at = -1;
        (*value)->region = placement_of(layout->variant, node)->region;
        layout->tapes->most_values = MAX(layout->tapes->most_values, tape->value_count);
    }
    return *value;
}

uint32_t layout_scope(const struct layout *layout, const struct node *loop)
{
    while (loop && !layout->nodes[loop->rank].scope)
        loop = loop->loop;
    return loop ? layout->nodes[loop->rank].scope : sizeof(struct call_frame);
}

struct reference layout_reference(struct layout *layout, struct node *wire)
{
    struct reference reference = {.bytes = type_bytes(wire->type)};
    const void *constant = node_constant(wire);
    if (constant) {
        reference.operand = (uint32_t)layout->tapes->constants.length | OPERAND_CONSTANT;
        text_append(&layout->tapes->constants, constant, reference.bytes);
        return reference;
    }
    reference.value = layout_value(layout, node_holder(wire));
    reference.operand = reference.value->slot + node_offset(wire);
    reference.flag = reference.value->flag;
    return reference;
}

/* Whether a turn's lists can be freed at its end: none is yielded, and any that is carried on is
 * one block, which can be copied. */
static bool frees_its_turns(const struct node *loop)
{
    for (const struct node *step = loop->operands[1];
         step->kind == NODE_FILTER || step->kind == NODE_CARRY; step = step->operands[1])
        if (step->kind == NODE_CARRY && !type_is_plain(step->carried->type) &&
            !type_is_one_block(step->carried->type))
            return false;
    return type_is_one_block(loop->collect->type);
}

static void lay_out_scopes(struct layout *layout)
{
    const struct variant *variant = layout->variant;
    layout_slot(layout, sizeof(struct call_frame) + sizeof(struct scope));
    for (size_t i = 0; i < variant->order.count; i++) {
        const struct node *node = variant->order.items[i];
        struct node_layout *own = &layout->nodes[node->rank];
        if (node->kind == NODE_FOR)
            own->loop = ARENA_NEW(&layout->tapes->arena, struct loop_plan);
        if (node->kind == NODE_COLLECT || (node->kind == NODE_FOR && frees_its_turns(node)) ||
            (node->kind == NODE_CARRIED && !type_is_plain(node->type) &&
             frees_its_turns(node->loop)))
            own->scope = layout_slot(layout, sizeof(struct scope));
    }
    variant->tape->scope_count =
        (layout->next_slot - (uint32_t)sizeof(struct call_frame)) / sizeof(struct scope);
}

/* A loop's flags lie together, so that each turn can clear them. */
static void lay_out_flags(struct layout *layout)
{
    const struct variant *variant = layout->variant;
    for (size_t i = 0; i < variant->order.count; i++) {
        const struct node *node = variant->order.items[i];
        if (placement_of(variant, node)->lazy && node->loop)
            layout->nodes[node->loop->rank].loop->flag_count++;
        else if (placement_of(variant, node)->lazy)
            layout_value(layout, node)->flag = layout_slot(layout, 1);
    }
    for (size_t i = variant->order.count; i-- > 0;) {
        const struct node *node = variant->order.items[i];
        if (node->kind == NODE_FOR) {
            struct loop_plan *loop = layout->nodes[node->rank].loop;
            loop->flags = layout_slot(layout, loop->flag_count);
            loop->flag_count = 0;
        } else if (placement_of(variant, node)->lazy && node->loop) {
            struct loop_plan *loop = layout->nodes[node->loop->rank].loop;
            layout_value(layout, node)->flag = loop->flags + loop->flag_count++;
            layout_value(layout, node)->loop = layout_value(layout, node->loop);
        }
    }
    layout_slot(layout, (WORD - layout->next_slot % WORD) % WORD);
    variant->tape->cleared_bytes = layout->next_slot - (uint32_t)sizeof(struct call_frame);
}

static void lay_out_inputs_and_lazy_values(struct layout *layout)
{
    const struct variant *variant = layout->variant;
    for (size_t i = 0; i < variant->order.count; i++) {
        const struct node *node = variant->order.items[i];
        if (node->kind != NODE_INPUT && !placement_of(variant, node)->lazy)
            continue;
        struct tape_value *value = layout_value(layout, node);
        value->slot = layout_slot(layout, value->bytes);
        if (node->kind == NODE_INPUT) {
            variant->tape->inputs[node->index] = value;
            value->link = value->flag ? layout_slot(layout, sizeof(struct link)) : 0;
        }
    }
}

static void count_outputs(struct arena *arena, const struct variant *variant, struct tape *tape)
{
    const pin_decls *outputs = &variant->proc->decl->outputs;
    tape->output_types = ARENA_ARRAY(arena, struct type, outputs->count);
    for (size_t i = 0; i < outputs->count; i++) {
        if (!pin_set_has(&variant->outputs, i))
            continue;
        const struct type type = outputs->items[i].type;
        if (tape->survival == SURVIVES_NOTHING && type_is_one_block(type)) {
            tape->survival = SURVIVES_ONE_BLOCK;
            tape->survivor = tape->output_count;
        } else if (!type_is_plain(type)) {
            tape->survival = SURVIVES_ALL;
        }
        tape->gives_more_than_numbers |= !type_is_plain(type) || type_may_hold_geometry(type);
        tape->output_types[tape->output_count++] = type;
    }
}

static struct hash key_of(const struct variant *variant)
{
    struct hasher hasher = hasher_start();
    hasher_add_hash(&hasher, variant->proc->code);
    hasher_add_words(&hasher, &variant->outputs, sizeof variant->outputs);
    return hasher_finish(&hasher);
}

void layout_start(struct layout *layout, struct tapes *tapes, struct variant *variant)
{
    const struct proc *proc = variant->proc;
    struct tape *tape = ARENA_NEW(&tapes->arena, struct tape);
    variant->tape = tape;
    tape->proc = proc;
    tape->is_open = variant->open;
    tape->inputs = ARENA_ARRAY(&tapes->arena, struct tape_value *, proc->decl->inputs.count);
    tape->key = key_of(variant);
    tape->unshared = variant->unshared;
    tape->reaches_probe = variant->reaches_probe;
    tape->costly_depths = UINT64_MAX;
    count_outputs(&tapes->arena, variant, tape);
    tape->output_count += (uint32_t)variant->probed.count;
    tape->outputs = ARENA_ARRAY(&tapes->arena, struct reference, tape->output_count);
    *layout = (struct layout){
        tapes, variant, ARENA_ARRAY(&variant->arena, struct node_layout, proc->rank_count), 0};
    lay_out_scopes(layout);
    lay_out_flags(layout);
    lay_out_inputs_and_lazy_values(layout);
}
