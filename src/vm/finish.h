/* Running machines as tasks of the pool: they pause for their forks, and go on on any thread. */
#ifndef CORBEL_VM_FINISH_H
#define CORBEL_VM_FINISH_H

#include "src/vm/machine.h"

/* Runs a machine that is no fork, with its forks, until it has ended. */
void machine_finish(struct machine *machine);

#endif
