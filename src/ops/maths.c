/* Functions of numbers. */
#include "src/base/maths.h"
#include "src/base/random.h"
#include "src/ops/table.h"

static bool min_int(struct op_call *call)
{
    return give_int(call, MIN(pin_int(call, 0), pin_int(call, 1)));
}

static bool min_float(struct op_call *call)
{
    return give_float(call, MIN(pin_float(call, 0), pin_float(call, 1)));
}

static bool max_int(struct op_call *call)
{
    return give_int(call, MAX(pin_int(call, 0), pin_int(call, 1)));
}

static bool max_float(struct op_call *call)
{
    return give_float(call, MAX(pin_float(call, 0), pin_float(call, 1)));
}

static bool clamp_int(struct op_call *call)
{
    return give_int(call, CLAMP(pin_int(call, 0), pin_int(call, 1), pin_int(call, 2)));
}

static bool clamp_float(struct op_call *call)
{
    return give_float(call, CLAMP(pin_float(call, 0), pin_float(call, 1), pin_float(call, 2)));
}

static bool abs_int(struct op_call *call)
{
    const int64_t x = pin_int(call, 0);
    return x == INT64_MIN ? op_fail_overflow(call) : give_int(call, x < 0 ? -x : x);
}

static bool abs_float(struct op_call *call)
{
    return give_float(call, fabs(pin_float(call, 0)));
}

static bool div_int(struct op_call *call)
{
    const int64_t a = pin_int(call, 0);
    const int64_t b = pin_int(call, 1);
    if (a == INT64_MIN && b == -1)
        return op_fail_overflow(call);
    if (b == 0)
        return check_divisor(call, 0);
    return give_int(call, a / b - (a % b != 0 && (a < 0) != (b < 0)));
}

static bool mod_int(struct op_call *call)
{
    const int64_t b = pin_int(call, 1);
    if (b == 0)
        return check_divisor(call, 0);
    const int64_t rest = b == -1 ? 0 : pin_int(call, 0) % b;
    return give_int(call, rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest);
}

static double remainder_below(double a, double b)
{
    const double rest = fmod(a, b);
    return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

static bool div_float(struct op_call *call)
{
    const double a = pin_float(call, 0);
    const double b = pin_float(call, 1);
    return check_divisor(call, b) && give_float(call, round((a - remainder_below(a, b)) / b));
}

static bool mod_float(struct op_call *call)
{
    return check_divisor(call, pin_float(call, 1)) &&
           give_float(call, remainder_below(pin_float(call, 0), pin_float(call, 1)));
}

static bool square_root(struct op_call *call)
{
    const double x = pin_float(call, 0);
    if (x < 0)
        return op_fail(call, "the square root of %g is not a number", x);
    return give_float(call, sqrt(x));
}

static bool power(struct op_call *call)
{
    const double base = pin_float(call, 0);
    const double exponent = pin_float(call, 1);
    const double result = maths_pow(base, exponent);
    if (isnan(result))
        return op_fail(call, "%g to the power %g is not a number", base, exponent);
    return give_float(call, result);
}

static bool sine(struct op_call *call)
{
    return give_float(call, maths_sine_cosine(pin_float(call, 0)).sine);
}

static bool cosine(struct op_call *call)
{
    return give_float(call, maths_sine_cosine(pin_float(call, 0)).cosine);
}

static bool arc_tangent(struct op_call *call)
{
    return give_float(call, maths_atan2(pin_float(call, 0), pin_float(call, 1)));
}

/* Exact at both ends. */
static double interpolate(double a, double b, double t)
{
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
}

static bool lerp_float(struct op_call *call)
{
    return give_float(call,
                      interpolate(pin_float(call, 0), pin_float(call, 1), pin_float(call, 2)));
}

static bool lerp_vector(struct op_call *call)
{
    struct vec3 between;
    for (int i = 0; i < 3; i++)
        between.at[i] =
            interpolate(pin_vector(call, 0).at[i], pin_vector(call, 1).at[i], pin_float(call, 2));
    return give_vector(call, between);
}

static bool give_whole(struct op_call *call, double whole)
{
    if (whole < -0x1p63 || whole >= 0x1p63)
        return op_fail_overflow(call);
    return give_int(call, (int64_t)whole);
}

static bool already_whole(struct op_call *call)
{
    return give_int(call, pin_int(call, 0));
}

static bool round_down(struct op_call *call)
{
    return give_whole(call, floor(pin_float(call, 0)));
}

static bool round_up(struct op_call *call)
{
    return give_whole(call, ceil(pin_float(call, 0)));
}

static bool round_nearest(struct op_call *call)
{
    return give_whole(call, round(pin_float(call, 0)));
}

static bool pi(struct op_call *call)
{
    return give_float(call, MATHS_PI);
}

static bool random_between(struct op_call *call)
{
    const double low = pin_float(call, 1);
    const double high = pin_float(call, 2);
    const double drawn = low + (high - low) * random_unit((uint64_t)pin_int(call, 0));
    return give_float(call, drawn == high ? low : drawn); /* rounding can reach `high` */
}

static bool reseed(struct op_call *call)
{
    uint64_t seed = (uint64_t)pin_int(call, 0);
    for (uint32_t i = 1; i < call->use->operand_count; i++)
        seed = random_branch(seed, (uint64_t)pin_int(call, i));
    return give_int(call, (int64_t)(call->use->operand_count > 1 ? seed : random_mix(~seed)));
}

static bool now(struct op_call *call)
{
    return give_float(call, call->world.time);
}

#define INT_PAIR "(a: Int, b: Int) -> (result: Int)"
#define FLOAT_PAIR "(a: Float, b: Float) -> (result: Float)"
#define INT_TO_INT "(x: Int) -> (result: Int)"
#define FLOAT_TO_INT "(x: Float) -> (result: Int)"
#define FLOAT_TO_FLOAT "(x: Float) -> (result: Float)"

static const struct op ops[] = {
    {"min", INT_PAIR, min_int, .help = "The smaller number.", .example = "min(2, 3)"},
    {"min", FLOAT_PAIR, .function = min_float},
    {"max", INT_PAIR, max_int, .help = "The larger number.", .example = "max(2, 3.5)"},
    {"max", FLOAT_PAIR, .function = max_float},
    {"clamp", "(x: Int, low: Int, high: Int) -> (result: Int)", clamp_int,
     .help = "x, raised to low and then lowered to high.", .example = "clamp(9, 0, 5)"},
    {"clamp", "(x: Float, low: Float, high: Float) -> (result: Float)", .function = clamp_float},
    {"abs", INT_TO_INT, abs_int, .help = "x without its sign.", .example = "abs(-4)"},
    {"abs", FLOAT_TO_FLOAT, .function = abs_float},
    {"div", INT_PAIR, div_int, .help = "a divided by b, rounded down.", .example = "div(-7, 2)"},
    {"div", FLOAT_PAIR, .function = div_float},
    {"mod", INT_PAIR, mod_int, .help = "What div leaves over. It has the sign of b.",
     .example = "mod(-7, 2)"},
    {"mod", FLOAT_PAIR, .function = mod_float},
    {"floor", INT_TO_INT, already_whole, .help = "x rounded down.", .example = "floor(-2.2)"},
    {"floor", FLOAT_TO_INT, .function = round_down},
    {"ceil", INT_TO_INT, already_whole, .help = "x rounded up.", .example = "ceil(2.2)"},
    {"ceil", FLOAT_TO_INT, .function = round_up},
    {"round", INT_TO_INT, already_whole,
     .help = "The nearest whole number. Halves go away from zero.", .example = "round(2.5)"},
    {"round", FLOAT_TO_INT, .function = round_nearest},
    {"sqrt", FLOAT_TO_FLOAT, square_root, .help = "The square root.", .example = "sqrt(2.25)"},
    {"pow", "(base: Float, exponent: Float) -> (result: Float)", power,
     .help = "base to the power of exponent.", .example = "pow(2, 10)"},
    {"sin", "(degrees: Float) -> (result: Float)", sine, .help = "The sine of an angle.",
     .example = "sin(30)"},
    {"cos", "(degrees: Float) -> (result: Float)", cosine, .help = "The cosine of an angle.",
     .example = "cos(180)"},
    {"atan2", "(y: Float, x: Float) -> (degrees: Float)", arc_tangent,
     .help = "The angle from the X axis to the point (x, y), from -180 to 180.",
     .example = "atan2(1, -1)"},
    {"lerp", "(a: Float, b: Float, t: Float) -> (result: Float)", lerp_float,
     .help = "The value a fraction t of the way from a to b.", .example = "lerp(10, 20, 0.25)"},
    {"lerp", "(a: Vector, b: Vector, t: Float) -> (result: Vector)", .function = lerp_vector},
    {"pi", "() -> (result: Float)", pi, .help = "A circle's circumference over its diameter.",
     .example = "pi()"},
    {"random", "(seed: Int, low: Float = 0, high: Float = 1) -> (result: Float)", random_between,
     .help = "A uniform random number from low up to, but not including, high. The same seed "
             "always gives the same number.",
     .example = "random(7, 2, 5)"},
    {"reseed", "(seed: Int, n: Int...) -> (seed: Int)", reseed,
     .help = "An unrelated seed for each run of n. Give each part of a model its own.",
     .example = "reseed(7, 1, 2)"},
    {"now", "() -> (time: Float)", now, .help = "The animation frame, set by --frame.",
     .example = "now()", .flags = OP_READS_WORLD},
};

const struct op_family maths_ops = {"Numbers", ops, COUNT_OF(ops)};
