#include "src/vm/reuse_call.h"

#include "src/vm/batch.h"
#include "src/vm/recall.h"

/* An edit may have moved costly calls to another depth, so a tape's first few are all looked up. */
enum { FIRST_TRIES = 64 };

/* Where cheap calls lie among costly ones, this keeps looking to a small share of the work. */
enum { WORK_FOR_A_LOOKUP = 256, LOOKUP_CREDIT = 1024 * WORK_FOR_A_LOOKUP };

/* Whether the calls of a probed procedure are being numbered, and this one may make some. */
static bool is_counting(const struct synth_state *state, const struct tape *tape)
{
    return tape->reaches_probe && state->options.probed_call > 0 && !state->probe_frames;
}

static bool is_reusable(const struct machine *machine, const struct tape *tape)
{
    return machine->reuse.arena && !(tape->reaches_probe && machine->state->options.stamp_calls);
}

static struct hash counted_key(const struct synth_state *state, const struct tape *tape)
{
    const struct hash probed = state->tapes->probe->proc->identity;
    return (struct hash){tape->key.low ^ probed.low, tape->key.high ^ probed.high};
}

static int64_t date_asked(const struct call_frame *frame, uint32_t pin)
{
    const struct tape_value *input = frame->tape->inputs[pin];
    return input->flag ? ((const struct link *)frame_slot(frame, input->link))->asked : 0;
}

static void describe_call(const struct machine *machine, struct occasion *occasion)
{
    const struct call_frame *frame = machine_frame(machine);
    const struct tape *tape = frame->tape;
    occasion->code =
        is_counting(machine->state, tape) ? counted_key(machine->state, tape) : tape->key;
    occasion->is_call = true;
    occasion->is_shared = tape->gives_more_than_numbers;
    occasion->depth_bit = depth_bit_of(frame);
    occasion->given_count = 0;
    occasion->argument_count = 0;
    occasion->probed_calls = 0;
    for (uint32_t pin = 0; pin < tape->proc->decl->inputs.count; pin++) {
        const struct tape_value *input = tape->inputs[pin];
        if (!input || (input->flag && *frame_flag(frame, input->flag) != FLAG_READY))
            continue;
        const int64_t asked = date_asked(frame, pin);
        uint32_t place = occasion->argument_count++;
        for (; place > 0 && date_asked(frame, occasion->arguments[place - 1].pin) > asked; place--)
            occasion->arguments[place] = occasion->arguments[place - 1];
        occasion->arguments[place] =
            (struct memo_value){frame_slot(frame, input->slot), input->node->type, pin};
        occasion->given_count += asked == 0;
    }
}

/* In the caller's frame, or else in the call's own. */
static void describe_results(const struct machine *machine, bool in_caller,
                             struct occasion *occasion)
{
    const struct tape *tape = machine_frame(machine)->tape;
    const struct continuation back = ARRAY_LAST(&machine->waiting);
    occasion->result_count = tape->output_count;
    for (uint32_t i = 0; i < tape->output_count; i++) {
        void *bytes = in_caller ? frame_slot(back.frame, back.at->call->results[i])
                                : operand_address(&machine->call, tape->outputs[i].operand);
        occasion->results[i] = (struct memo_value){bytes, tape->output_types[i], i};
    }
}

/* Hints are the one part of a tape that changes. */
static struct tape *hints_of(const struct tape *tape)
{
    return (struct tape *)tape;
}

static void count_try(const struct machine *machine, const struct tape *tape)
{
    const struct synth_state *state = machine->state;
    if (atomic_load_explicit(&tape->tries, memory_order_relaxed) >= FIRST_TRIES)
        return;
    uint64_t depths = 0;
    if (state->batch) {
        const struct memo_table *table = &state->batch->store->table;
        depths = memo_table_depths(table, tape->key);
        if (tape->reaches_probe)
            depths |= memo_table_depths(table, counted_key(state, tape));
    }
    if (depths && atomic_fetch_add(&hints_of(tape)->tries, 1) + 1 < FIRST_TRIES)
        return;
    atomic_store(&hints_of(tape)->tries, FIRST_TRIES);
    atomic_store(&hints_of(tape)->costly_depths, depths);
}

static void note_costly_depth(const struct call_frame *frame)
{
    if (frame->tape->gives_more_than_numbers && !call_may_be_known(frame))
        atomic_fetch_or(&hints_of(frame->tape)->costly_depths, depth_bit_of(frame));
}

/* The wanted call has to be made, so that its inputs can be kept. */
static uint32_t most_probed_calls(const struct synth_state *state)
{
    return state->probed_calls < state->options.probed_call
               ? state->options.probed_call - state->probed_calls - 1
               : UINT32_MAX;
}

bool call_recall(struct machine *machine, const struct tape_value **wanted)
{
    struct synth_state *state = machine->state;
    struct call_frame *frame = machine_frame(machine);
    const struct tape *tape = frame->tape;
    *wanted = NULL;
    count_try(machine, tape);
    if (!is_reusable(machine, tape) || machine->reuse.rehearsed_depth ||
        machine->reuse.lookups * WORK_FOR_A_LOOKUP > machine->call.effects.work + LOOKUP_CREDIT)
        return false;
    machine->reuse.lookups++;
    struct occasion occasion;
    describe_call(machine, &occasion);
    const struct recollection found = recall(machine, &occasion, most_probed_calls(state));
    if (found.wanted_pin >= 0)
        *wanted = tape->inputs[found.wanted_pin];
    if (!found.memo)
        return false;
    if (state->options.profile) {
        machine->reuse.rehearsed_depth = frame->depth;
        machine->reuse.others_work += found.memo->work;
        frame->started = NEVER_KEPT;
        return false;
    }
    describe_results(machine, true, &occasion);
    replay(machine, found.memo, &occasion, tape->unshared);
    if (state->tapes->probe && !state->probe_frames) {
        state->probed_calls += MIN(found.memo->probed_calls, UINT32_MAX - state->probed_calls);
        state->deepest = MAX(state->deepest, frame->depth + found.memo->depth);
    }
    return true;
}

/* A long chain of cheap calls is kept at one depth in 64, or each would have to be looked up. */
static bool is_link_of_chain(const struct machine *machine, const struct call_frame *frame,
                             int64_t worth)
{
    return frame->depth > 64 && worth < 2 * (int64_t)LEAST_WORK_KEPT &&
           machine->reuse.covered_from >= frame->started && !call_may_be_known(frame) &&
           atomic_load_explicit(&frame->tape->costly_depths, memory_order_relaxed);
}

void call_remember(struct machine *machine)
{
    const struct synth_state *state = machine->state;
    const struct call_frame *frame = machine_frame(machine);
    if (!is_reusable(machine, frame->tape))
        return;
    const int64_t worth = worth_since(machine, frame->started);
    if (worth < LEAST_WORK_KEPT || is_link_of_chain(machine, frame, worth))
        return;
    struct occasion occasion;
    describe_call(machine, &occasion);
    describe_results(machine, false, &occasion);
    if (is_counting(state, frame->tape))
        occasion.probed_calls =
            state->probed_calls - machine->probe_marks.items[machine->waiting.count - 1];
    if (remember(machine, &occasion, frame->started))
        note_costly_depth(frame);
}
