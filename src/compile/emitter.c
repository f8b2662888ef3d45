#include "src/compile/emitter.h"

uint32_t emitter_here(const struct emitter *emitter)
{
    return (uint32_t)emitter->code.count;
}

struct instruction *emit(struct emitter *emitter, enum opcode code, const struct node *node)
{
    ARRAY_PUSH(emitter->scratch, &emitter->code, (struct instruction){.code = code, .node = node});
    return &ARRAY_LAST(&emitter->code);
}

static void trace(struct emitter *emitter, const struct tape_value *value, bool defines)
{
    ARRAY_PUSH(emitter->scratch, &emitter->trace, (struct trace_entry){value, defines});
}

struct reference emitter_refer(struct emitter *emitter, struct node *wire)
{
    const struct reference reference = layout_reference(emitter->layout, wire);
    if (reference.value)
        trace(emitter, reference.value, false);
    return reference;
}

struct reference emitter_evaluate(struct emitter *emitter, struct node *wire)
{
    const struct reference reference = emitter_refer(emitter, wire);
    struct node_layout *own = &emitter->layout->nodes[node_holder(wire)->rank];
    const bool forced =
        own->forced_in && own->forced_in->emitting && own->forced_epoch == emitter->epoch;
    if (reference.flag && !forced) {
        emit(emitter, DO_FORCE, wire)->from = reference;
        own->forced_in = ARRAY_LAST(&emitter->open).region;
        own->forced_epoch = emitter->epoch;
    }
    return reference;
}

uint32_t emitter_slot(struct emitter *emitter, const struct node *node)
{
    struct tape_value *value = layout_value(emitter->layout, node);
    if (!value->slot)
        value->slot = layout_slot(emitter->layout, value->bytes);
    return value->slot;
}

void emitter_define(struct emitter *emitter, const struct node *node)
{
    struct tape_value *value = layout_value(emitter->layout, node);
    value->defined_at = (int64_t)emitter_here(emitter) - 1;
    trace(emitter, value, true);
}
