/* The inputs that have a say in which calls a procedure leads to: those that reach a condition or
 * the list of a loop, in it or in anything that it calls. */
#ifndef CORBEL_COMPILE_DECIDING_H
#define CORBEL_COMPILE_DECIDING_H

#include "src/compile/plan.h"

/* By procedure id, for those that have been planned. */
const struct pin_set *find_deciding(struct arena *arena, struct planner *planner,
                                    const struct program *program);

#endif
