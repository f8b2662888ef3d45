/* Functions of numbers. */
#include "src/maths/maths.h"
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

static bool lerp_float(struct op_call *call)
{
    return give_float(call,
                      maths_between(pin_float(call, 0), pin_float(call, 1), pin_float(call, 2)));
}

static bool lerp_vector(struct op_call *call)
{
    struct vec3 between;
    for (int i = 0; i < 3; i++)
        between.at[i] =
            maths_between(pin_vector(call, 0).at[i], pin_vector(call, 1).at[i], pin_float(call, 2));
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

static bool min_vector(struct op_call *call)
{
    return give_vector(call, vec3_min(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool max_vector(struct op_call *call)
{
    return give_vector(call, vec3_max(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool abs_vector(struct op_call *call)
{
    return give_vector(call, vec3_abs(pin_vector(call, 0)));
}

static bool sign(struct op_call *call)
{
    return give_int(call, (pin_float(call, 0) > 0) - (pin_float(call, 0) < 0));
}

static bool cut_fraction(struct op_call *call)
{
    return give_whole(call, trunc(pin_float(call, 0)));
}

static bool tangent(struct op_call *call)
{
    const struct sine_cosine angle = maths_sine_cosine(pin_float(call, 0));
    if (angle.cosine == 0)
        return op_fail(call, "the tangent of %g degrees is infinite", pin_float(call, 0));
    return give_float(call, angle.sine / angle.cosine);
}

static bool give_angle(struct op_call *call, bool of_sine)
{
    const double x = pin_float(call, 0);
    if (fabs(x) > 1)
        return op_fail(call, "no angle has the %s %.17g", of_sine ? "sine" : "cosine", x);
    const double other = sqrt((1 - x) * (1 + x));
    return give_float(call, of_sine ? maths_atan2(x, other) : maths_atan2(other, x));
}

static bool arc_sine(struct op_call *call)
{
    return give_angle(call, true);
}

static bool arc_cosine(struct op_call *call)
{
    return give_angle(call, false);
}

static bool angle_of_slope(struct op_call *call)
{
    return give_float(call, maths_atan2(pin_float(call, 0), 1));
}

static bool exponential(struct op_call *call)
{
    return give_float(call, maths_exp(pin_float(call, 0)));
}

static bool logarithm(struct op_call *call)
{
    const double x = pin_float(call, 0);
    if (x <= 0)
        return op_fail(call, "the logarithm of %g is not a number", x);
    return give_float(call, maths_log(x));
}

static bool remap(struct op_call *call)
{
    const double span = pin_float(call, 2) - pin_float(call, 1);
    return check_divisor(call, span) &&
           give_float(call, maths_between(pin_float(call, 3), pin_float(call, 4),
                                          (pin_float(call, 0) - pin_float(call, 1)) / span));
}

static bool smoothstep(struct op_call *call)
{
    const double past = pin_float(call, 2) - pin_float(call, 0);
    const double span = pin_float(call, 1) - pin_float(call, 0);
    const double t = span == 0 ? past >= 0 : CLAMP(past / span, 0, 1);
    return give_float(call, t * t * (3 - 2 * t));
}

static bool near_float(struct op_call *call)
{
    return give_int(call, fabs(pin_float(call, 0) - pin_float(call, 1)) <= pin_float(call, 2));
}

static bool near_vector(struct op_call *call)
{
    return give_int(call, vec3_length(vec3_subtract(pin_vector(call, 0), pin_vector(call, 1))) <=
                              pin_float(call, 2));
}

static bool now(struct op_call *call)
{
    effects_read_time(&call->effects);
    return give_float(call, call->world.time);
}

#define INT_PAIR "(a: Int, b: Int) -> (result: Int)"
#define FLOAT_PAIR "(a: Float, b: Float) -> (result: Float)"
#define VECTOR_PAIR "(a: Vector, b: Vector) -> (result: Vector)"
#define INT_TO_INT "(x: Int) -> (result: Int)"
#define FLOAT_TO_INT "(x: Float) -> (result: Int)"
#define FLOAT_TO_FLOAT "(x: Float) -> (result: Float)"

static const struct op ops[] = {
    {"min", INT_PAIR, min_int, .help = "The smaller number.", .example = "min(2, 3)"},
    {"min", FLOAT_PAIR, .function = min_float},
    {"min", VECTOR_PAIR, .function = min_vector},
    {"max", INT_PAIR, max_int, .help = "The larger number.", .example = "max(2, 3.5)"},
    {"max", FLOAT_PAIR, .function = max_float},
    {"max", VECTOR_PAIR, .function = max_vector},
    {"clamp", "(x: Int, low: Int, high: Int) -> (result: Int)", clamp_int,
     .help = "x, raised to low and then lowered to high.", .example = "clamp(9, 0, 5)"},
    {"clamp", "(x: Float, low: Float, high: Float) -> (result: Float)", .function = clamp_float},
    {"abs", INT_TO_INT, abs_int, .help = "x without its sign.", .example = "abs(-4)"},
    {"abs", FLOAT_TO_FLOAT, .function = abs_float},
    {"abs", "(x: Vector) -> (result: Vector)", .function = abs_vector},
    {"sign", "(x: Float) -> (result: Int)", sign,
     .help = "-1, 0 or 1, as x is below, at or above 0.", .example = "sign(-2.5)"},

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
    {"int", "(x: Int) -> (result: Int)", already_whole,
     .help = "x without its fraction; 1 for true and 0 for false.", .example = "int(-2.7)"},
    {"int", "(x: Float) -> (result: Int)", .function = cut_fraction},
    {"int", "(x: Bool) -> (result: Int)", .function = already_whole},
    {"float", "(x: Float) -> (result: Float)", NULL,
     .help = "x as a Float. A wire converts an Int by itself, but an item of a mixed list "
             "keeps its type.",
     .example = "float(3)", .flags = OP_VIEW},
    {"sqrt", FLOAT_TO_FLOAT, square_root, .help = "The square root.", .example = "sqrt(2.25)"},
    {"pow", "(base: Float, exponent: Float) -> (result: Float)", power,
     .help = "base to the power of exponent.", .example = "pow(2, 10)"},
    {"exp", "(x: Float) -> (result: Float)", exponential, .help = "e to the power of x.",
     .example = "exp(1)"},
    {"ln", "(x: Float) -> (result: Float)", logarithm, .help = "The natural logarithm.",
     .example = "ln(1000) / ln(10)"},
    {"sin", "(degrees: Float) -> (result: Float)", sine, .help = "The sine of an angle.",
     .example = "sin(30)"},
    {"cos", "(degrees: Float) -> (result: Float)", cosine, .help = "The cosine of an angle.",
     .example = "cos(180)"},
    {"tan", "(degrees: Float) -> (result: Float)", tangent, .help = "The tangent of an angle.",
     .example = "tan(45)"},
    {"asin", "(x: Float) -> (degrees: Float)", arc_sine,
     .help = "The angle from -90 to 90 that has this sine.", .example = "asin(0.5)"},
    {"acos", "(x: Float) -> (degrees: Float)", arc_cosine,
     .help = "The angle from 0 to 180 that has this cosine.", .example = "acos(-1)"},
    {"atan", "(x: Float) -> (degrees: Float)", angle_of_slope, .help = "The angle of a slope.",
     .example = "atan(1)"},
    {"atan2", "(y: Float, x: Float) -> (degrees: Float)", arc_tangent,
     .help = "The angle from the X axis to the point (x, y), from -180 to 180.",
     .example = "atan2(1, -1)"},
    {"lerp", "(a: Float, b: Float, t: Float) -> (result: Float)", lerp_float,
     .help = "The value a fraction t of the way from a to b.", .example = "lerp(10, 20, 0.25)"},
    {"lerp", "(a: Vector, b: Vector, t: Float) -> (result: Vector)", .function = lerp_vector},
    {"remap",
     "(x: Float, from_low: Float, from_high: Float, low: Float = 0, high: Float = 1)"
     " -> (result: Float)",
     remap,
     .help = "The number that lies between low and high as x does between from_low and "
             "from_high. It is not clamped.",
     .example = "remap(15, 10, 20, 0, 100)"},
    {"smoothstep", "(low: Float, high: Float, x: Float) -> (result: Float)", smoothstep,
     .help = "0 up to low and 1 from high on, with an S-curve between.",
     .example = "smoothstep(0, 4, 1)"},
    {"near", "(a: Float, b: Float, within: Float = 1e-6) -> (result: Bool)", near_float,
     .help = "Whether two values are no further apart than within.",
     .example = "near(0.1 + 0.2, 0.3)"},
    {"near", "(a: Vector, b: Vector, within: Float = 1e-6) -> (result: Bool)",
     .function = near_vector},
    {"pi", "() -> (result: Float)", pi, .help = "A circle's circumference over its diameter.",
     .example = "pi()"},
    {"now", "() -> (time: Float)", now, .help = "The animation frame, set by --frame.",
     .example = "now()", .flags = OP_READS_WORLD | OP_READS_TIME},
};

const struct op_family maths_ops = {"Numbers", ops, COUNT_OF(ops)};
