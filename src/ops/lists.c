/* Making lists and taking them apart. */
#include "src/ops/table.h"

#include <inttypes.h>

static bool list_of_pins(struct op_call *call)
{
    const uint32_t bytes = type_bytes(type_item(call->use->output));
    char *items = give_list(call, call->use->operand_count);
    for (uint32_t i = 0; i < call->use->operand_count; i++)
        value_copy(items + (size_t)i * bytes, pin(call, i), bytes);
    return true;
}

static bool item_at(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const int64_t index = pin_int(call, 1);
    if ((uint64_t)index >= list->count)
        return op_fail(call, "index %" PRId64 " is out of range: the list has %zu item%s", index,
                       list->count, plural(list->count));
    const uint32_t bytes = type_bytes(call->use->output);
    value_copy(op_result(call), list->items + (size_t)index * bytes, bytes);
    return true;
}

static bool list_of_length(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    if (list->count != (uint64_t)pin_int(call, 1))
        return op_fail(call, "this row has %" PRId64 " names, but the list has %zu item%s",
                       pin_int(call, 1), list->count, plural(list->count));
    value_copy(op_result(call), pin(call, 0), WORD);
    return true;
}

static bool range(struct op_call *call)
{
    const int64_t count = MAX(pin_int(call, 0), 0);
    int64_t *items = give_list(call, (size_t)count);
    for (int64_t i = 0; i < count; i++) {
        if (!op_may_continue(call))
            return false;
        items[i] = i;
    }
    return true;
}

static bool count(struct op_call *call)
{
    return give_int(call, (int64_t)pin_list(call, 0)->count);
}

static bool sum_ints(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    int64_t total = 0;
    for (size_t i = 0; i < list->count; i++)
        if (__builtin_add_overflow(total, ((const int64_t *)list->items)[i], &total))
            return op_fail_overflow(call);
    call->fuel -= (int64_t)list->count;
    return give_int(call, total);
}

/* For any type that is a row of Floats. */
static bool sum_floats(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const size_t width = type_bytes(call->use->output) / WORD;
    double *totals = op_result(call);
    for (size_t column = 0; column < width; column++) {
        double total = 0;
        for (size_t i = 0; i < list->count; i++)
            total += ((const double *)list->items)[i * width + column];
        if (!isfinite(total))
            return op_fail_not_finite(call);
        totals[column] = total;
    }
    call->fuel -= (int64_t)list->count;
    return true;
}

static bool flatten(struct op_call *call)
{
    const struct block *outer = pin_list(call, 0);
    const struct block *const *lists = (const struct block *const *)outer->items;
    const uint32_t bytes = type_bytes(type_item(call->use->output));
    size_t total = 0;
    for (size_t i = 0; i < outer->count; i++)
        total += lists[i]->count;
    char *items = give_list(call, total);
    for (size_t i = 0; i < outer->count; i++) {
        if (!op_may_continue(call))
            return false;
        memcpy(items, lists[i]->items, lists[i]->count * bytes);
        items += lists[i]->count * bytes;
    }
    call->fuel -= (int64_t)total;
    return true;
}

static const struct op ops[] = {
    {"range", "(n: Int) -> (list: [Int])", range,
     .help = "The numbers from 0 to n - 1; none if n is below 1.", .example = "range(4)"},
    {"count", "(list: [T]) -> (count: Int)", count, .help = "The number of items.",
     .example = "count([5, 6, 7])"},
    {"sum", "(list: [Int]) -> (total: Int)", sum_ints,
     .help = "The items added up; 0 if there are none.", .example = "sum([1, 2.5])"},
    {"sum", "(list: [Float]) -> (total: Float)", .function = sum_floats},
    {"sum", "(list: [Vector]) -> (total: Vector)", .function = sum_floats},
    {"sum", "(list: [Length]) -> (total: Length)", .function = sum_floats},
    {"flatten", "(lists: [[T]]) -> (list: [T])", flatten, .help = "The lists joined end to end.",
     .example = "flatten([[1, 2], [], [3]])", .flags = OP_KEEPS_UNSHARED},
    {"[...]", "(items: T...) -> (list: [T])", list_of_pins, .flags = OP_INLINE | OP_KEEPS_UNSHARED},
    {"[]", "(list: [T], index: Int) -> (item: T)", item_at, .flags = OP_INLINE},
    {"names =", "(list: [T], count: Int) -> (list: [T])", list_of_length, .flags = OP_INLINE},
};

const struct op_family list_ops = {"Lists", ops, COUNT_OF(ops)};
