/* What other families share with the operators on text. */
#ifndef CORBEL_OPS_TEXT_H
#define CORBEL_OPS_TEXT_H

#include "src/ops/op.h"

/* Appends a value to the call's text: a String as it is, and the rest as written. It may leave off
 * once the text is longer than `limit`. False, after op_fail, if the work should stop. */
bool add_value_start(struct op_call *call, struct type type, const void *value, size_t limit);

#endif
