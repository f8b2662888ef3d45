/* Proving that a recursion can never end, long before it reaches a limit.
 *
 * Procedures are pure. So if a call leads to another of the same tape, and the two agree in every
 * input that has a say in what is called, the second leads to a third, and so on. */
#ifndef CORBEL_VM_ENDLESS_H
#define CORBEL_VM_ENDLESS_H

#include "src/vm/machine.h"

struct repeat {
    const struct call_frame *call; /* of those that repeat, the one that is written last */
    size_t length;                 /* how many of them a user wrote */
    bool is_exact;                 /* the inputs that have no say are known to agree too */
};

/* Looks at the calls that the machine has made itself. Its cost is in step with their depth. */
bool find_repeat(const struct machine *machine, struct repeat *repeat);

/* Whether two of a node's values cannot be told apart. */
bool values_are_alike(const struct node *node, const void *first, const void *second);

#endif
