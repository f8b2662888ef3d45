/* Comparisons and `not`. */
#include "src/ops/convert.h"
#include "src/ops/table.h"

#define COMPARISON(name, read, relation)                             \
    static bool name(struct op_call *call)                           \
    {                                                                \
        return give_int(call, read(call, 0) relation read(call, 1)); \
    }

COMPARISON(ints_equal, pin_int, ==)
COMPARISON(ints_differ, pin_int, !=)
COMPARISON(int_less, pin_int, <)
COMPARISON(int_at_most, pin_int, <=)
COMPARISON(int_greater, pin_int, >)
COMPARISON(int_at_least, pin_int, >=)
COMPARISON(floats_equal, pin_float, ==)
COMPARISON(floats_differ, pin_float, !=)
COMPARISON(float_less, pin_float, <)
COMPARISON(float_at_most, pin_float, <=)
COMPARISON(float_greater, pin_float, >)
COMPARISON(float_at_least, pin_float, >=)

static bool compare(struct op_call *call, struct type type, const void *a, const void *b,
                    bool *equal);

static bool compare_lists(struct op_call *call, struct type item, const struct block *a,
                          const struct block *b, bool *equal)
{
    const uint32_t bytes = type_bytes(item);
    *equal = a->count == b->count;
    for (size_t i = 0; *equal && a != b && i < a->count; i++)
        if (!op_may_continue(call) ||
            !compare(call, item, a->items + i * bytes, b->items + i * bytes, equal))
            return false;
    return true;
}

/* Items of types that have nothing in common are unequal. */
static bool compare_boxed(struct op_call *call, const struct any *a, const struct any *b,
                          bool *equal)
{
    if (!type_is_comparable(a->type) || !type_is_comparable(b->type))
        return op_fail(call, "%s cannot be compared",
                       type_phrase(type_is_comparable(a->type) ? b->type : a->type).text);
    struct type common;
    union value left;
    union value right;
    *equal = false;
    return !type_common(a->type, b->type, &common) ||
           (value_convert(call, a->type, a->boxed->items, common, &left) &&
            value_convert(call, b->type, b->boxed->items, common, &right) &&
            compare(call, common, &left, &right, equal));
}

static bool compare(struct op_call *call, struct type type, const void *a, const void *b,
                    bool *equal)
{
    if (type.depth > 0)
        return compare_lists(call, type_item(type), value_block(a), value_block(b), equal);
    if (type.base == TYPE_ANY)
        return compare_boxed(call, a, b, equal);
    if (type.base == TYPE_STRING) {
        const size_t length = value_block(a)->count;
        call->fuel -= (int64_t)length / 64;
        *equal = length == value_block(b)->count &&
                 memcmp(value_block(a)->items, value_block(b)->items, length) == 0;
    } else if (type.base == TYPE_INT || type.base == TYPE_BOOL || type.base == TYPE_AXIS) {
        *equal = memcmp(a, b, WORD) == 0;
    } else {
        *equal = true;
        for (uint32_t i = 0; i < type_bytes(type) / WORD; i++)
            *equal = *equal && ((const double *)a)[i] == ((const double *)b)[i];
    }
    return true;
}

static bool values_equal(struct op_call *call)
{
    bool equal = false;
    return compare(call, call->use->input, pin(call, 0), pin(call, 1), &equal) &&
           give_int(call, equal);
}

static bool values_differ(struct op_call *call)
{
    return values_equal(call) && give_int(call, !*(const int64_t *)op_result(call));
}

static bool negate_bool(struct op_call *call)
{
    return give_int(call, !pin_int(call, 0));
}

#define TEST(symbol, type, function, more_flags)                          \
    {                                                                     \
        symbol, "(a: " type ", b: " type ") -> (result: Bool)", function, \
            .flags = OP_INLINE | (more_flags)                             \
    }

static const struct op ops[] = {
    TEST("==", "Int", ints_equal, OP_INTS_EQUAL),
    TEST("==", "Float", floats_equal, 0),
    TEST("==", "T", values_equal, OP_COMPARES),
    TEST("!=", "Int", ints_differ, OP_INTS_LESS | OP_INTS_GREATER),
    TEST("!=", "Float", floats_differ, 0),
    TEST("!=", "T", values_differ, OP_COMPARES),
    TEST("<", "Int", int_less, OP_INTS_LESS),
    TEST("<", "Float", float_less, 0),
    TEST("<=", "Int", int_at_most, OP_INTS_LESS | OP_INTS_EQUAL),
    TEST("<=", "Float", float_at_most, 0),
    TEST(">", "Int", int_greater, OP_INTS_GREATER),
    TEST(">", "Float", float_greater, 0),
    TEST(">=", "Int", int_at_least, OP_INTS_GREATER | OP_INTS_EQUAL),
    TEST(">=", "Float", float_at_least, 0),
    {"not", "(a: Bool) -> (result: Bool)", negate_bool, .flags = OP_INLINE},
};

const struct op_family comparison_ops = {"Comparisons", ops, COUNT_OF(ops)};
