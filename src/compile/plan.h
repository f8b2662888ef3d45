/* Deciding where each node is evaluated, which is how laziness is compiled away.
 *
 * A procedure's code is a tree of regions: its body, the branches of an `if`, the body of a loop.
 * A node goes into the innermost region that holds all its uses. If that region is sure to need
 * it, it runs there in line. Only otherwise is it lazy: a subroutine, and a flag that says it ran.
 */
#ifndef CORBEL_COMPILE_PLAN_H
#define CORBEL_COMPILE_PLAN_H

#include "src/compile/variant.h"

struct planner {
    struct arena arena;
    struct arena scratch;
    struct variant **by_proc;
    ARRAY(struct variant *) variants; /* the first is the launch procedure's */
    ARRAY(struct variant *) queue;
    const struct proc *broken; /* one that is reached, or NULL */
};

/* Plans everything that `launch` reaches, or stops at a broken procedure. With `probed`, the second
 * variant is an open one of that procedure, with these nodes in place of its outputs. */
void planner_run(struct planner *planner, const struct program *program, const struct proc *launch,
                 const struct proc *probed, node_list nodes);
void planner_free(struct planner *planner);

#endif
