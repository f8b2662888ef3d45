/* Writing calls, and the reading of values that another call frame holds. */
#ifndef CORBEL_COMPILE_EMIT_CALL_H
#define CORBEL_COMPILE_EMIT_CALL_H

#include "src/compile/emitter.h"

void emit_call(struct emitter *emitter, struct node *call);
void emit_output(struct emitter *emitter, struct node *output);

/* Gives the node the value `remote`, or with NULL the link's own, of the frame at slot `link`. */
void emit_fetch(struct emitter *emitter, const struct node *node, uint32_t link,
                const struct reference *remote);

#endif
