/* Running, or reusing, the operators that may be costly. */
#ifndef CORBEL_VM_REUSE_OPERATOR_H
#define CORBEL_VM_REUSE_OPERATOR_H

#include "src/vm/machine.h"

/* The machine is at a DO_WATCH, and its call has that use. False after op_fail. */
bool watch_operator(struct machine *machine);

#endif
