/* Reading the values inside one call of a procedure, for the editor.
 *
 * A synthesis of tapes with a probe keeps the inputs of the wanted call, without evaluating them.
 * The probed nodes are then evaluated one by one, so that a failure spoils only what needs it. */
#ifndef CORBEL_VM_PROBE_H
#define CORBEL_VM_PROBE_H

#include "src/vm/synthesis.h"

/* How often the probed procedure has been called. */
uint32_t probe_call_count(const struct synthesis *synthesis);

/* False if the call was not made. The synthesis itself may have failed. */
bool probe_open(struct synthesis *synthesis);
/* The same for a call in the synthesis's log, in place of any that was open. */
bool probe_open_call(struct synthesis *synthesis, struct suspension *inputs);

enum probe_outcome {
    PROBE_READ,
    PROBE_FAILED,      /* an error was added to the synthesis's diagnostics */
    PROBE_NEEDS_SCENE, /* it reads an object's matrix, so it has no value by itself */
};

/* The value of the probed node at `index`, which lasts as long as the synthesis. */
enum probe_outcome probe_read(struct synthesis *synthesis, size_t index, struct stop *stop,
                              union value *value);

#endif
