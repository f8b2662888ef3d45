#include "src/ops/op.h"

#include <stdio.h>

bool op_fail(struct op_call *call, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(call->message, sizeof call->message, format, arguments);
    va_end(arguments);
    return false;
}

bool op_fail_not_finite(struct op_call *call)
{
    return op_fail(call, "the result is too large for a Float: it would be infinite");
}

bool op_fail_overflow(struct op_call *call)
{
    return op_fail(call, "the result is too large for an Int: it overflows 64 bits");
}

bool op_poll(struct op_call *call)
{
    if (!stop_requested(call->stop))
        return true;
    stop_describe(call->stop, call->message, sizeof call->message);
    return false;
}

void *give_list(struct op_call *call, size_t count)
{
    const uint32_t item_bytes = type_bytes(type_item(call->use->output));
    struct block *list = block_new(&call->heap, op_scope(call), count, item_bytes);
    *(struct block **)op_result(call) = list;
    return list->items;
}
