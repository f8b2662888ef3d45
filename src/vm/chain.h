/* The chain of calls that led to a frame, in a few lines however long it is. */
#ifndef CORBEL_VM_CHAIN_H
#define CORBEL_VM_CHAIN_H

#include "src/compile/tape.h"

/* Appends a line for each call from the frame outwards, with repeats folded. Returns the procedure
 * that repeats most, or else the innermost; NULL if no user wrote any. */
const struct proc *chain_format(struct text *notes, const struct call_frame *frame);

/* The same for a frame whose `length` calls from there outwards would repeat for ever. How often
 * they have done so is left out, since that depends on when it was noticed. */
void chain_format_endless(struct text *notes, const struct call_frame *frame, size_t length);

#endif
