#include "src/vm/reuse_operator.h"

#include "src/ops/modelling.h"
#include "src/vm/batch.h"
#include "src/vm/recall.h"

/* Operators burn fuel only roughly, so their work is taken from the clock. */
#define WORK_IN_A_SECOND 1.25e8

/* Of an operator's function, and of the maker that it gives its primitives. */
static struct hash code_of(const struct machine *machine)
{
    return (struct hash){(uintptr_t)machine->at->node->op, maker_of(&machine->call)};
}

static void describe_operator(const struct machine *machine, struct occasion *occasion)
{
    const struct node *node = machine->at->node;
    occasion->code = code_of(machine);
    occasion->is_call = false;
    occasion->is_shared = true;
    occasion->depth_bit = 1;
    occasion->probed_calls = 0;
    occasion->given_count = node->operand_count;
    occasion->argument_count = node->operand_count;
    for (uint32_t i = 0; i < node->operand_count; i++)
        occasion->arguments[i] =
            (struct memo_value){(void *)pin(&machine->call, i), node->operands[i]->type, i};
    const struct proc_decl *signature = node_signature(node);
    occasion->result_count = (uint32_t)signature->outputs.count;
    for (uint32_t i = 0; i < occasion->result_count; i++)
        occasion->results[i] =
            (struct memo_value){(char *)op_result(&machine->call) + output_offset(signature, i),
                                i == 0 ? node->type : signature->outputs.items[i].type, i};
}

static bool recall_operator(struct machine *machine)
{
    const struct synth_state *state = machine->state;
    const uint32_t rehearsed = machine->reuse.rehearsed_depth;
    if (!memo_table_depths(&state->batch->store->table, code_of(machine)) ||
        (rehearsed && machine_frame(machine)->depth >= rehearsed))
        return false;
    struct occasion occasion;
    describe_operator(machine, &occasion);
    const struct memo *memo = recall(machine, &occasion, 0).memo;
    if (!memo)
        return false;
    if (state->options.profile) {
        machine->reuse.others_work += memo->work;
        return false;
    }
    replay(machine, memo, &occasion, machine->at->node->op->flags & OP_KEEPS_UNSHARED);
    return true;
}

bool watch_operator(struct machine *machine)
{
    struct effects *effects = &machine->call.effects;
    if (!machine->reuse.arena || machine->at->node->operand_count > MAX_PINS)
        return machine->at->function(&machine->call);
    if (recall_operator(machine))
        return true;
    const int64_t date = effects->work;
    const double start = clock_seconds();
    if (!machine->at->function(&machine->call))
        return false;
    effects->work += (int64_t)((clock_seconds() - start) * WORK_IN_A_SECOND);
    if (worth_since(machine, date) >= LEAST_WORK_KEPT) {
        struct occasion occasion;
        describe_operator(machine, &occasion);
        remember(machine, &occasion, date);
    }
    return true;
}
