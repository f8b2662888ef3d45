/* Making lists and taking them apart. */
#include "src/maths/maths.h"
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

static uint32_t item_bytes_of(const struct op_call *call)
{
    return type_bytes(type_item(call->use->output));
}

static bool concat(struct op_call *call)
{
    size_t total = 0;
    for (uint32_t i = 0; i < call->use->operand_count; i++)
        total += pin_list(call, i)->count;
    char *items = give_list(call, total);
    for (uint32_t i = 0; i < call->use->operand_count; i++) {
        const size_t bytes = pin_list(call, i)->count * item_bytes_of(call);
        memcpy(items, pin_list(call, i)->items, bytes);
        items += bytes;
    }
    call->fuel -= (int64_t)total;
    return true;
}

static bool append(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    char *items = give_list(call, list->count + 1);
    const size_t bytes = list->count * item_bytes_of(call);
    memcpy(items, list->items, bytes);
    value_copy(items + bytes, pin(call, 1), item_bytes_of(call));
    call->fuel -= (int64_t)list->count;
    return true;
}

static bool slice(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const size_t from = slice_index(pin_int(call, 1), list->count);
    const size_t count = MAX(slice_index(pin_int(call, 2), list->count), from) - from;
    memcpy(give_list(call, count), list->items + from * item_bytes_of(call),
           count * item_bytes_of(call));
    call->fuel -= (int64_t)count;
    return true;
}

static bool reverse(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const uint32_t bytes = item_bytes_of(call);
    char *items = give_list(call, list->count);
    for (size_t i = 0; i < list->count; i++)
        value_copy(items + i * bytes, list->items + (list->count - 1 - i) * bytes, bytes);
    call->fuel -= (int64_t)list->count;
    return true;
}

/* Merges two rising runs of keys that lie side by side. Equal ones keep their order. */
static void merge_runs(const double *const *from, const double **to, size_t middle, size_t count)
{
    for (size_t i = 0, left = 0, right = middle; i < count; i++) {
        const bool takes_left = right == count || (left < middle && *from[left] <= *from[right]);
        to[i] = from[takes_left ? left++ : right++];
    }
}

/* Unlike qsort, it can be stopped, and then gives NULL. */
static const double **sorted_keys(struct op_call *call, const double *keys, size_t count)
{
    const double **order = ARENA_ARRAY(&call->scratch, const double *, count);
    const double **spare = ARENA_ARRAY(&call->scratch, const double *, count);
    for (size_t i = 0; i < count; i++)
        order[i] = &keys[i];
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t at = 0; at < count; at += 2 * run) {
            if (at % 0x10000 == 0 && at > 0 && !op_poll(call))
                return NULL;
            merge_runs(order + at, spare + at, MIN(run, count - at), MIN(2 * run, count - at));
        }
        const double **merged = spare;
        spare = order;
        order = merged;
    }
    return order;
}

static bool sort(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const double *keys = (const double *)pin_list(call, 1)->items;
    if (pin_list(call, 1)->count != list->count)
        return op_fail(call, "the list has %zu item%s, but 'by' has %zu", list->count,
                       plural(list->count), pin_list(call, 1)->count);
    const double **order = sorted_keys(call, keys, list->count);
    if (!order)
        return false;
    const uint32_t bytes = item_bytes_of(call);
    char *items = give_list(call, list->count);
    for (size_t i = 0; i < list->count; i++)
        value_copy(items + i * bytes, list->items + (order[i] - keys) * bytes, bytes);
    arena_free(&call->scratch);
    call->fuel -= 16 * (int64_t)list->count;
    return true;
}

static bool total_ints(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    int64_t *totals = give_list(call, list->count);
    for (size_t i = 0; i < list->count; i++)
        if (__builtin_add_overflow(i ? totals[i - 1] : 0, ((const int64_t *)list->items)[i],
                                   &totals[i]))
            return op_fail_overflow(call);
    call->fuel -= (int64_t)list->count;
    return true;
}

/* For any type that is a row of Floats, as is the next. */
static bool total_floats(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    const size_t width = item_bytes_of(call) / WORD;
    double *totals = give_list(call, list->count);
    for (size_t i = 0; i < list->count * width; i++) {
        totals[i] = (i < width ? 0 : totals[i - width]) + ((const double *)list->items)[i];
        if (!isfinite(totals[i]))
            return op_fail_not_finite(call);
    }
    call->fuel -= (int64_t)list->count;
    return true;
}

static bool steps(struct op_call *call)
{
    const double *from = pin(call, 0);
    const double *to = pin(call, 1);
    const size_t count = (size_t)MAX(pin_int(call, 2), 0);
    const size_t width = item_bytes_of(call) / WORD;
    double *next = give_list(call, count);
    for (size_t i = 0; i < count; i++) {
        for (size_t column = 0; column < width; column++) {
            *next =
                maths_between(from[column], to[column], i ? (double)i / (double)(count - 1) : 0);
            if (!isfinite(*next++))
                return op_fail_not_finite(call);
        }
        if (!op_may_continue(call))
            return false;
    }
    return true;
}

static bool give_extreme(struct op_call *call, bool largest)
{
    const struct block *list = pin_list(call, 0);
    const int64_t *ints = (const int64_t *)list->items;
    const double *floats = (const double *)list->items;
    if (list->count == 0)
        return op_fail(call, "an empty list has no %s item", largest ? "largest" : "smallest");
    size_t best = 0;
    for (size_t i = 1; i < list->count; i++)
        if ((type_is(call->use->output, TYPE_INT) ? ints[i] > ints[best]
                                                  : floats[i] > floats[best]) == largest)
            best = i;
    call->fuel -= (int64_t)list->count;
    return give_int(call, ints[best]);
}

static bool smallest(struct op_call *call)
{
    return give_extreme(call, false);
}

static bool largest(struct op_call *call)
{
    return give_extreme(call, true);
}

static bool holds_truth(struct op_call *call, int64_t truth)
{
    const struct block *list = pin_list(call, 0);
    call->fuel -= (int64_t)list->count;
    for (size_t i = 0; i < list->count; i++)
        if (((const int64_t *)list->items)[i] == truth)
            return true;
    return false;
}

static bool any(struct op_call *call)
{
    return give_int(call, holds_truth(call, true));
}

static bool all(struct op_call *call)
{
    return give_int(call, !holds_truth(call, false));
}

static const struct op ops[] = {
    {"range", "(n: Int) -> (list: [Int])", range,
     .help = "The numbers from 0 to n - 1; none if n is below 1.", .example = "range(4)",
     .words = "loop for count"},
    {"count", "(list: [T]) -> (count: Int)", count, .help = "The number of items.",
     .example = "count([5, 6, 7])"},
    {"sum", "(list: [Int]) -> (total: Int)", sum_ints,
     .help = "The items added up; 0 if there are none.", .example = "sum([1, 2.5])"},
    {"sum", "(list: [Float]) -> (total: Float)", .function = sum_floats},
    {"sum", "(list: [Vector]) -> (total: Vector)", .function = sum_floats},
    {"sum", "(list: [Length]) -> (total: Length)", .function = sum_floats},
    {"flatten", "(lists: [[T]]) -> (list: [T])", flatten, .help = "The lists joined end to end.",
     .example = "flatten([[1, 2], [], [3]])", .flags = OP_KEEPS_UNSHARED},
    {"concat", "(lists: [T]...) -> (list: [T])", concat, .help = "Several lists joined end to end.",
     .example = "concat([1, 2], [3], [4, 5])"},
    {"append", "(list: [T], item: T) -> (list: [T])", append,
     .help = "The list with one more item at its end.", .example = "append([1, 2], 3)"},
    {"slice", "(list: [T], from: Int, to: Int = count(list)) -> (list: [T])", slice,
     .help = "The items from one index up to, but not including, another. A negative index "
             "counts from the end.",
     .example = "slice([10, 20, 30, 40], 1, -1)"},
    {"reverse", "(list: [T]) -> (list: [T])", reverse, .help = "The items from last to first.",
     .example = "reverse([1, 2, 3])"},
    {"sort", "(list: [T], by: [Float] = list) -> (list: [T])", sort,
     .help = "The items in rising order of their numbers in by. Equal ones keep their order.",
     .example = "sort([\"b\", \"c\", \"a\"], by: [2, 3, 1])"},
    {"totals", "(list: [Int]) -> (totals: [Int])", total_ints,
     .help = "For each item, the sum up to and including it.", .example = "totals([1, 2, 3, 4])"},
    {"totals", "(list: [Float]) -> (totals: [Float])", .function = total_floats},
    {"totals", "(list: [Vector]) -> (totals: [Vector])", .function = total_floats},
    {"steps", "(from: Float, to: Float, count: Int) -> (list: [Float])", steps,
     .help = "So many evenly spaced values, with both ends.", .example = "steps(0, 1, 5)"},
    {"steps", "(from: Vector, to: Vector, count: Int) -> (list: [Vector])", .function = steps},
    {"smallest", "(list: [Int]) -> (item: Int)", smallest, .help = "The smallest number of a list.",
     .example = "smallest([3, 1, 2])"},
    {"smallest", "(list: [Float]) -> (item: Float)", .function = smallest},
    {"largest", "(list: [Int]) -> (item: Int)", largest, .help = "The largest number of a list.",
     .example = "largest([3, 1, 2])"},
    {"largest", "(list: [Float]) -> (item: Float)", .function = largest},
    {"any", "(list: [Bool]) -> (result: Bool)", any, .help = "Whether some item is true.",
     .example = "any([n > 2 for n in range(4)])"},
    {"all", "(list: [Bool]) -> (result: Bool)", all, .help = "Whether no item is false.",
     .example = "all([n > 2 for n in range(4)])"},
    {"[...]", "(items: T...) -> (list: [T])", list_of_pins, .flags = OP_INLINE | OP_KEEPS_UNSHARED},
    {"[]", "(list: [T], index: Int) -> (item: T)", item_at, .flags = OP_INLINE},
    {"names =", "(list: [T], count: Int) -> (list: [T])", list_of_length, .flags = OP_INLINE},
};

const struct op_family list_ops = {"Lists", ops, COUNT_OF(ops)};
