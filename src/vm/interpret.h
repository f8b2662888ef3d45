/* The evaluator's inner loop. */
#ifndef CORBEL_VM_INTERPRET_H
#define CORBEL_VM_INTERPRET_H

#include "src/vm/machine.h"

/* Runs from `at` until the machine ends, fails, or has to pause. */
void interpret(struct machine *machine);

#endif
