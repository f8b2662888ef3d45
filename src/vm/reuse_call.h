/* Reusing calls. The interpreter comes here only for those that may be, or have been, costly. */
#ifndef CORBEL_VM_REUSE_CALL_H
#define CORBEL_VM_REUSE_CALL_H

#include "src/vm/machine.h"

/* Calls of a tape are looked up only at the depths at which some were costly. */
static inline uint64_t depth_bit_of(const struct call_frame *frame)
{
    return (uint64_t)1 << frame->depth % 64;
}

static inline bool call_may_be_known(const struct call_frame *frame)
{
    return atomic_load_explicit(&frame->tape->costly_depths, memory_order_relaxed) &
           depth_bit_of(frame);
}

static inline bool call_was_costly(const struct machine *machine, const struct call_frame *frame)
{
    return machine->call.effects.work - frame->started >= LEAST_WORK_KEPT;
}

/* For the current frame, before its code runs. True if its results have been given to its caller.
 * Otherwise `*wanted` is a lazy input to take before asking again, or NULL if the code is to run.
 */
bool call_recall(struct machine *machine, const struct tape_value **wanted);

/* For the current frame, whose code has run. */
void call_remember(struct machine *machine);

#endif
