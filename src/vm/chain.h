/* The chain of calls that led to a frame, in a few lines however long it is. */
#ifndef CORBEL_VM_CHAIN_H
#define CORBEL_VM_CHAIN_H

#include "src/vm/machine.h"

struct recursion {
    const struct call_frame *innermost; /* NULL if no user wrote any of the calls */
    const struct call_frame *outermost; /* call of the procedure that called that one */
    uint64_t times;
};

/* Appends a line for each call from the frame outwards, with repeats folded. Returns what repeats
 * most, or else the innermost call. */
struct recursion chain_format(struct text *notes, const struct call_frame *frame);

/* The same from the machine's frame, with the values of inputs and loops. */
struct recursion chain_format_values(struct text *notes, const struct machine *machine);

/* The same for a frame whose `length` calls from there outwards would repeat for ever. How often
 * they have done so is left out, since that depends on when it was noticed. */
void chain_format_endless(struct text *notes, const struct call_frame *frame, size_t length);

#endif
