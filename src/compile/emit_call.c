#include "src/compile/emit_call.h"

#include "src/check/fold.h"

enum passing { PASS_WORD, PASS_FRAME, PASS_STRICT, PASS_LAZY };

static enum passing passing_of(const struct variant *callee, uint32_t input,
                               const struct node *wire)
{
    if (!pin_set_has(&callee->strict, input))
        return PASS_LAZY;
    if (node_constant(wire))
        return PASS_STRICT;
    if (type_is(wire->type, TYPE_FRAME))
        return PASS_FRAME;
    return type_bytes(wire->type) == WORD ? PASS_WORD : PASS_STRICT;
}

static void add_arguments(struct emitter *emitter, struct node *call, struct call_plan *plan,
                          enum passing passing)
{
    const struct placement *place = placement_of(emitter->variant, call);
    const struct variant *callee = place->variant;
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const struct tape_value *input = callee->tape->inputs[i];
        struct node *wire = call->operands[i];
        if (!input || passing_of(callee, i, wire) != passing)
            continue;
        /* An open call's arguments are traced by the outputs that need them, if any does. */
        struct transfer argument = {
            .to = input->slot, .to_flag = input->flag, .to_link = input->link};
        if (!callee->open)
            argument.from = emitter_refer(emitter, wire);
        else if (pin_set_has(place->needs, i))
            argument.from = layout_reference(emitter->layout, wire);
        else
            continue;
        *plan->end++ = argument;
    }
}

static struct call_plan *plan_call(struct emitter *emitter, struct node *call)
{
    struct call_plan *plan = ARENA_NEW(emitter->arena, struct call_plan);
    plan->callee = placement_of(emitter->variant, call)->variant->tape;
    plan->scope = layout_scope(emitter->layout, call->loop);
    plan->arguments = ARENA_ARRAY(emitter->arena, struct transfer, call->operand_count);
    /* In the order of the pins, so that the first error is that of the first argument. */
    const struct variant *callee = placement_of(emitter->variant, call)->variant;
    for (uint32_t i = 0; i < call->operand_count && !callee->open; i++)
        if (callee->tape->inputs[i] && pin_set_has(&callee->strict, i))
            emitter_evaluate(emitter, call->operands[i]);
    plan->end = plan->arguments;
    add_arguments(emitter, call, plan, PASS_WORD);
    plan->words_end = plan->end;
    add_arguments(emitter, call, plan, PASS_FRAME);
    plan->frames_end = plan->end;
    add_arguments(emitter, call, plan, PASS_STRICT);
    plan->strict_end = plan->end;
    add_arguments(emitter, call, plan, PASS_LAZY);
    return plan;
}

/* The position of an output among those that a variant gives. */
static uint32_t output_rank(const struct variant *callee, uint32_t output)
{
    uint32_t rank = 0;
    for (uint32_t i = 0; i < output; i++)
        rank += pin_set_has(&callee->outputs, i);
    return rank;
}

void emit_call(struct emitter *emitter, struct node *call)
{
    const struct placement *place = placement_of(emitter->variant, call);
    struct call_plan *plan = plan_call(emitter, call);
    struct instruction *instruction = emit(emitter, place->variant->open ? DO_OPEN : DO_CALL, call);
    instruction->call = plan;
    if (place->variant->open) {
        instruction->slot = emitter_slot(emitter, call);
        return;
    }
    plan->results = ARENA_ARRAY(emitter->arena, uint32_t, plan->callee->output_count);
    const struct node *output = place->first_output;
    for (; output; output = placement_of(emitter->variant, output)->next_output) {
        plan->results[output_rank(place->variant, output->index)] = emitter_slot(emitter, output);
        emitter_define(emitter, output);
    }
    instruction->slot = plan->results[0];
}

void emit_fetch(struct emitter *emitter, const struct node *node, uint32_t link,
                const struct reference *remote)
{
    for (enum opcode code = DO_AWAIT; code <= DO_TAKE; code++) {
        struct instruction *instruction = emit(emitter, code, node);
        instruction->slot = emitter_slot(emitter, node);
        instruction->from.operand = link;
        instruction->remote = remote;
    }
    emitter_define(emitter, node);
}

void emit_output(struct emitter *emitter, struct node *output)
{
    struct node *call = output->operands[0];
    const struct placement *place = placement_of(emitter->variant, call);
    if (!place->region) {
        emit_call(emitter, call);
    } else if (place->variant->open) {
        for (uint32_t i = 0; i < call->operand_count; i++)
            if (pin_set_has(&call->callee->needs[output->index], i))
                emitter_refer(emitter, call->operands[i]);
        emit_fetch(emitter, output, emitter_evaluate(emitter, call).operand,
                   &place->variant->tape->outputs[output->index]);
    }
}
