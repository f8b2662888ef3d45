/* Operators that pass a value on, and look at it on the way. */
#include "src/ops/table.h"
#include "src/ops/text.h"

enum { MOST_SHOWN = 200 };

static bool pass_on(struct op_call *call)
{
    value_copy(op_result(call), pin(call, 0), type_bytes(call->use->output));
    return true;
}

static bool assert_test(struct op_call *call)
{
    const struct block *message = pin_list(call, 2);
    return pin_int(call, 1)
               ? pass_on(call)
               : op_fail(call, "%.*s", (int)MIN(message->count, MOST_SHOWN), message->items);
}

static bool log_value(struct op_call *call)
{
    if (!add_value_start(call, type_of(TYPE_STRING), pin(call, 1), MOST_SHOWN))
        return false;
    text_add(&call->text, " = ");
    if (!add_value_start(call, call->use->input, pin(call, 0), MOST_SHOWN))
        return false;
    text_set_length(&call->text, MIN(call->text.length, MOST_SHOWN));
    call->fuel -= 256;
    op_note(call, SEVERITY_NOTE, call->text.bytes);
    text_set_length(&call->text, 0);
    return pass_on(call);
}

static bool unwired(struct op_call *call)
{
    return op_fail(call, "this pin is not wired yet");
}

static const struct op ops[] = {
    {"assert",
     "(value: T, test: Bool, message: String = \"this assertion does not hold\") -> "
     "(value: T)",
     assert_test, .help = "The value if the test holds, and otherwise an error with the message.",
     .example = "assert(0.4, 0.4 > 0, \"the width must be positive\")"},
    {"log", "(value: T, label: String) -> (value: T)", log_value,
     .help = "The value, which commands also print on standard error, sorted and without "
             "repeats. For the logarithm, see ln.",
     .example = "log(2 + 3, \"sum\")", .flags = OP_KNOWS_PLACE},
    {"?", "() -> (value: T)", unwired, .flags = OP_INLINE},
};

const struct op_family checking_ops = {"Checking", ops, COUNT_OF(ops)};
