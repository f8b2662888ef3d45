/* What flows where across calls. */
#ifndef CORBEL_CHECK_DEPEND_H
#define CORBEL_CHECK_DEPEND_H

#include "src/check/program.h"

/* Fills in `needs` for the procedures from `first` on; those before it call none of them. */
void find_needs(struct program *program, size_t first);

/* Makes callers pass the procedure all its inputs, so that a probe can read rows that no output
 * needs. Changes nothing if that would close a loop. */
void pass_all_inputs(struct program *program, struct proc *proc);

/* Sets `measured` on each typed node whose models may reach `bounds`. */
void find_measured(struct program *program);

/* Makes every detail wait, for a camera to choose. Call it after the launch procedure is added. */
void suspend_details(struct program *program);

#endif
