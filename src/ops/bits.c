/* An Int as 64 bits, in two's complement. */
#include "src/ops/table.h"

static bool bit_and(struct op_call *call)
{
    return give_int(call, pin_int(call, 0) & pin_int(call, 1));
}

static bool bit_or(struct op_call *call)
{
    return give_int(call, pin_int(call, 0) | pin_int(call, 1));
}

static bool bit_xor(struct op_call *call)
{
    return give_int(call, pin_int(call, 0) ^ pin_int(call, 1));
}

static bool bit_not(struct op_call *call)
{
    return give_int(call, ~pin_int(call, 0));
}

static bool bit_shift(struct op_call *call)
{
    const uint64_t bits = (uint64_t)pin_int(call, 0);
    const int64_t by = pin_int(call, 1);
    if (by <= -64 || by >= 64)
        return give_int(call, 0);
    return give_int(call, (int64_t)(by < 0 ? bits >> -by : bits << by));
}

static bool bit(struct op_call *call)
{
    uint32_t index;
    return pin_count(call, 1, "a bit's index", 0, 63, &index) &&
           give_int(call, (int64_t)((uint64_t)pin_int(call, 0) >> index & 1));
}

static const struct op ops[] = {
    {"bit", "(x: Int, index: Int) -> (result: Bool)", bit,
     .help = "Whether a bit is set. Bit 0 is the lowest.", .example = "bit(5, 2)"},
    {"bit_and", "(a: Int, b: Int) -> (result: Int)", bit_and,
     .help = "The bits that are set in both.", .example = "bit_and(12, 10)"},
    {"bit_or", "(a: Int, b: Int) -> (result: Int)", bit_or,
     .help = "The bits that are set in either.", .example = "bit_or(12, 10)"},
    {"bit_xor", "(a: Int, b: Int) -> (result: Int)", bit_xor,
     .help = "The bits that are set in just one. For Bools, use !=.", .example = "bit_xor(12, 10)"},
    {"bit_not", "(x: Int) -> (result: Int)", bit_not, .help = "The bits that are not set.",
     .example = "bit_not(0)"},
    {"bit_shift", "(x: Int, by: Int) -> (result: Int)", bit_shift,
     .help = "The bits moved up, or down if by is negative. Zeros come in.",
     .example = "bit_shift(3, 4)"},
};

const struct op_family bit_ops = {"Bits", ops, COUNT_OF(ops)};
