/* Sharing a machine's work with idle threads.
 *
 * Nothing is prepared for it. Every so often a machine looks around, and if a thread is idle gives
 * away the oldest work that it is sure to need, since that tends to be the largest. */
#ifndef CORBEL_VM_FORK_H
#define CORBEL_VM_FORK_H

#include "src/vm/machine.h"

/* Refuels, and forks if that is of use. False if the machine has failed or is sleepy. */
bool look_around(struct machine *machine);

/* Whether work that comes earlier in graph order is still going on, and may yet fail. */
bool fork_is_ahead(const struct machine *machine);

/* At a DO_SEGMENT: the next instruction, or NULL if the machine has failed or has to pause. */
const struct instruction *join_segment(struct machine *machine, const struct instruction *at);

/* Appends what other threads yielded. False if the machine has failed or has to pause. */
bool join_loop(struct machine *machine, const struct fork_point *point);

#endif
