/* Building the `detail` branches that were suspended and have ended up in the outputs. */
#ifndef CORBEL_VM_RESUME_H
#define CORBEL_VM_RESUME_H

#include "src/vm/machine.h"

/* Completes a value's models in place, which is the one time that parts change: nothing else may
 * read those that have details meanwhile. Parts without details are left alone. False after an
 * error, which goes to the diagnostics. */
bool resume_details(struct synthesis *synthesis, struct type type, const void *value);

/* An op_call's `build_details`. The call is a machine's. */
bool resume_for_operator(struct op_call *call, const struct part **part);

#endif
