/* Writing a planned variant's code. */
#ifndef CORBEL_COMPILE_EMIT_H
#define CORBEL_COMPILE_EMIT_H

#include "src/compile/layout.h"

/* Every variant that it calls has had layout_start. */
void emit_tape(struct layout *layout);

#endif
