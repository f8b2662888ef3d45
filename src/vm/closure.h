/* Closures: a copy of just the values that some code of a frame needs, to run it elsewhere or
 * later.
 *
 * A lazy value that has not run yet is taken as its code and what that needs in turn, up through
 * the callers if it is an input. So taking a closure evaluates nothing. */
#ifndef CORBEL_VM_CLOSURE_H
#define CORBEL_VM_CLOSURE_H

#include "src/ops/object.h"
#include "src/vm/machine.h"

/* A closure that outlives its frames: mostly a `detail` branch that is still to be built. */
struct suspension {
    const struct tapes *tapes;
    const struct node *detail;
    const struct tape_value *branch;
    uint64_t models_of; /* the serial of the synthesis whose models it holds; 0 if it has none */
    size_t bytes;
    char closure[];
};

/* Leaves a closure for a fork in the worker's buffer. The frame is at instruction `at`. False if
 * the work needs something that is being evaluated or is yet to be. Adds its effort to `*cost`. */
bool closure_for_fork(const struct machine *machine, const struct call_frame *frame, uint32_t at,
                      const struct fork_point *point, int64_t *cost);

/* Suspends the value of a DO_SUSPEND or a DO_DEFER in the machine's current frame. */
struct detail closure_suspend(struct machine *machine, const struct instruction *at);

/* The inputs of a call that is about to start. */
struct suspension *closure_of_inputs(struct machine *machine, const struct call_frame *frame);

/* Adds the objects among its values. */
void closure_add_objects(struct arena *arena, const struct suspension *suspension,
                         object_list *objects);

/* A copy with its short lists beside it, which runs without reaching far for anything. */
const struct suspension *closure_pack(struct arena *arena, const struct suspension *suspension);

/* Whether two are sure to build the same. */
bool suspensions_are_alike(const struct suspension *first, const struct suspension *second);

/* The head of the frame whose code it runs. */
const struct call_frame *closure_frame(const char *closure);

/* Makes the closure's frames the machine's roots. */
void closure_restore(struct machine *machine, const char *closure, size_t bytes);

#endif
