/* Putting time and memory to the procedure whose rows spend them. All do nothing unless the
 * synthesis is profiled. */
#ifndef CORBEL_VM_PROFILE_H
#define CORBEL_VM_PROFILE_H

#include "src/vm/machine.h"

/* Starts counting from now, on the machine's current worker. */
void profile_resume(struct machine *machine);

/* Puts everything since the last charge to the current frame's procedure. */
void profile_charge(struct machine *machine);

/* In an analysis, the same for the node of an instruction that has just run. */
void profile_instruction(struct machine *machine, const struct instruction *done);

void profile_call(struct machine *machine, struct call_frame *callee);

/* Notes a detail whose branch reaches outside `extent`. */
void profile_detail(struct worker *worker, const struct node *detail, const struct bounds *extent,
                    const struct bounds *branch);

/* Adds up the workers' costs and warnings. */
void profile_summarise(struct synthesis *synthesis);

#endif
