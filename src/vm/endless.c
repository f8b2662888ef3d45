#include "src/vm/endless.h"

#include "src/ops/likeness.h"

/* How many earlier calls of its tape a call is compared with. */
enum { MOST_COMPARED = 32 };

/* To spend on telling that two values are the same. */
enum { MOST_EFFORT = 1 << 20 };

bool values_are_alike(const struct node *node, const void *first, const void *second)
{
    if (memcmp(first, second, node_bytes(node)) == 0)
        return true;
    if (node_bytes(node) != type_bytes(node->type)) /* it has several outputs */
        return false;
    int64_t effort = MOST_EFFORT;
    return values_are_same(node->type, first, second, &effort);
}

static enum flag_state state_of(const struct call_frame *frame, const struct tape_value *input)
{
    return input->flag ? *frame_flag(frame, input->flag) : FLAG_READY;
}

static bool input_agrees(const struct call_frame *outer, const struct call_frame *inner,
                         const struct tape_value *input)
{
    return state_of(outer, input) == FLAG_READY && state_of(inner, input) == FLAG_READY &&
           values_are_alike(input->node, frame_slot(outer, input->slot),
                            frame_slot(inner, input->slot));
}

static bool deciding_inputs_agree(const struct machine *machine, const struct call_frame *outer,
                                  const struct call_frame *inner)
{
    const struct tape *tape = inner->tape;
    const struct pin_set *deciding = &machine->state->tapes->deciding[tape->proc->id];
    for (size_t i = 0; i < tape->proc->decl->inputs.count; i++) {
        const struct tape_value *input = tape->inputs[i];
        if (!input || !pin_set_has(deciding, i))
            continue;
        /* One that the outer call has not asked for has had no say, unless a fork asked. */
        const bool is_unasked =
            state_of(outer, input) == FLAG_WAITING && outer->depth > machine->joined_depth;
        if (!is_unasked && !input_agrees(outer, inner, input))
            return false;
    }
    return true;
}

static bool all_inputs_agree(const struct call_frame *outer, const struct call_frame *inner)
{
    const struct tape *tape = inner->tape;
    for (size_t i = 0; i < tape->proc->decl->inputs.count; i++)
        if (tape->inputs[i] && !input_agrees(outer, inner, tape->inputs[i]))
            return false;
    return true;
}

static bool is_written_later(const struct call_frame *frame, const struct call_frame *other)
{
    const struct proc *proc = frame->caller->tape->proc;
    const struct proc *other_proc = other->caller->tape->proc;
    if (frame->tape->proc->role != other->tape->proc->role)
        return frame->tape->proc->role == PROC_WRITTEN;
    return proc != other_proc ? proc->id > other_proc->id
                              : frame->site->at.begin > other->site->at.begin;
}

/* Whether the calls from `outer` to `inner` also led up to `outer`, so that a report may begin at
 * any of them. */
static bool has_come_round_twice(const struct call_frame *outer, const struct call_frame *inner)
{
    const struct call_frame *earlier = outer;
    for (; inner != outer; inner = inner->caller, earlier = earlier->caller)
        if (!earlier || earlier->site != inner->site)
            return false;
    return true;
}

/* It comes out the same wherever in the cycle the two frames are. */
static struct repeat repeat_between(const struct call_frame *outer, const struct call_frame *inner)
{
    struct repeat repeat = {inner, .is_exact = all_inputs_agree(outer, inner)};
    for (const struct call_frame *frame = inner; frame != outer; frame = frame->caller) {
        repeat.length += frame->tape->proc->role == PROC_WRITTEN;
        if (is_written_later(frame, repeat.call))
            repeat.call = frame;
    }
    return repeat;
}

bool find_repeat(const struct machine *machine, struct repeat *repeat)
{
    /* Frames above the root are another machine's, and change meanwhile. */
    const uint32_t top = machine->roots.items[0]->depth;
    const struct call_frame *inner = machine_frame(machine);
    /* Half way up, a call has had time to ask for its lazy inputs. What an open call does depends
     * on what is asked of it, too. */
    const uint32_t middle = top + (inner->depth - MIN(top, inner->depth)) / 2;
    while (inner->depth > middle || (inner->depth > top && inner->tape->is_open))
        inner = inner->caller;
    size_t compared = 0;
    for (const struct call_frame *outer = inner;
         outer->depth > top + 1 && compared < MOST_COMPARED;) {
        outer = outer->caller;
        if (outer->tape != inner->tape)
            continue;
        compared++;
        if (deciding_inputs_agree(machine, outer, inner) && has_come_round_twice(outer, inner)) {
            *repeat = repeat_between(outer, inner);
            return true;
        }
    }
    return false;
}
