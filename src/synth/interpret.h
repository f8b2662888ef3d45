/* The evaluator's inner loop. */
#ifndef CORBEL_SYNTH_INTERPRET_H
#define CORBEL_SYNTH_INTERPRET_H

#include "src/synth/machine.h"

/* Runs from `at` until the machine ends, fails, or has to pause. */
void interpret(struct machine *machine);

#endif
