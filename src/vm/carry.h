/* Handing the values that a loop carries from one turn to the next. */
#ifndef CORBEL_VM_CARRY_H
#define CORBEL_VM_CARRY_H

#include "src/vm/machine.h"

/* At the end of a turn, in the current frame. After the last one, it frees what it held. */
void carry_on(struct machine *machine, const struct loop_plan *loop);

#endif
