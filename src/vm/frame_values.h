/* What a frame in the chain of calls was given, and how far its loops have come. The answers are
 * the same on any number of threads: what a fork's copy of a frame lacks is read from the original,
 * which cannot move on before the fork has ended. */
#ifndef CORBEL_VM_FRAME_VALUES_H
#define CORBEL_VM_FRAME_VALUES_H

#include "src/vm/machine.h"

/* Of a FOR that the frame is in. NULL if the frame was resumed inside it. */
const struct loop_state *frame_loop_state(const struct machine *machine,
                                          const struct call_frame *frame, const struct node *loop);

/* Appends ", with" and the short values among the frame's loops' items and its inputs, if it has
 * any. Inputs that are evaluated only when needed are left out. */
void frame_add_values(struct text *out, const struct machine *machine,
                      const struct call_frame *frame);

#endif
