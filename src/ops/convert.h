/* The conversions that need no operator, and what else has to look inside values of any type. */
#ifndef CORBEL_OPS_CONVERT_H
#define CORBEL_OPS_CONVERT_H

#include "src/ops/op.h"

/* The operator that the checker puts on a wire. type_fits(from, to) must hold. */
const struct op *conversion_op(struct type from, struct type to);

/* Fails if an Any holds something that does not fit. */
bool value_convert(struct op_call *call, struct type from, const void *value, struct type to,
                   void *result);

/* Looks through an Any: returns the value inside and updates `type`. */
const void *value_unboxed(struct type *type, const void *value);

/* Marks the lists and strings in a value as kept. */
void value_keep(struct type type, const void *value);

/* An overloaded operator that was given an Any chooses its overload when it runs. Its use has the
 * choices as `extra`, and all its operands and its result are Any. */
enum { CHOICE_MAX_PINS = 12 };

struct op_choice {
    const struct op *op; /* NULL ends the choices */
    struct type pins[CHOICE_MAX_PINS];
    struct type output;
};

extern const struct op choosing_op;

#endif
