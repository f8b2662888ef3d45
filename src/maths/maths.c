#include "src/maths/maths.h"

#include "src/base/common.h"

#include <math.h>
#include <stdbool.h>

/* An unevaluated sum of two doubles. Its extra precision makes a result exact whenever the true
 * value is a double, as for sin(30) and pow(10, 3). */
struct wide {
    double high;
    double low;
};

static const struct wide radians_per_degree = {0x1.1df46a2529d39p-6, 0x1.5c1d8becdd291p-62};
static const struct wide log_of_two = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

static struct wide widen(double number)
{
    return (struct wide){number, 0};
}

static struct wide normalise(double large, double small)
{
    const double high = large + small;
    return (struct wide){high, small - (high - large)};
}

static struct wide negate(struct wide a)
{
    return (struct wide){-a.high, -a.low};
}

static struct wide add(struct wide a, struct wide b)
{
    const double sum = a.high + b.high;
    const double b_part = sum - a.high;
    const double lost = (a.high - (sum - b_part)) + (b.high - b_part);
    return normalise(sum, lost + (a.low + b.low));
}

static struct wide multiply(struct wide a, struct wide b)
{
    const double product = a.high * b.high;
    const double lost = fma(a.high, b.high, -product);
    return normalise(product, lost + (a.high * b.low + a.low * b.high));
}

static struct wide divide(struct wide a, struct wide b)
{
    const double quotient = a.high / b.high;
    const struct wide rest = add(a, negate(multiply(widen(quotient), b)));
    return normalise(quotient, rest.high / b.high);
}

static struct wide square_root(struct wide a)
{
    const double root = sqrt(a.high);
    const struct wide rest = add(a, negate(multiply(widen(root), widen(root))));
    return normalise(root, rest.high / (2 * root));
}

/* 1 - s / (n (n + 1)) * (1 - s / ((n + 2) (n + 3)) * ...): the tail of the sine or cosine series.
 */
static double series_tail(double square, int n)
{
    double tail = 1;
    for (int k = n + 14; k >= n; k -= 2)
        tail = 1 - square / (k * (k + 1)) * tail;
    return tail;
}

/* For angles up to 45 degrees either way. */
static struct sine_cosine small_sine_cosine(double degrees)
{
    const struct wide x = multiply(widen(degrees), radians_per_degree);
    const struct wide square = multiply(x, x);
    const struct wide third_term = divide(multiply(square, x), widen(-6));
    const struct wide second_term = multiply(square, widen(-0.5));
    const double s = square.high;
    const double sine_rest = third_term.high * (-s / 20) * series_tail(s, 6);
    const double cosine_rest = second_term.high * (-s / 12) * series_tail(s, 5);
    return (struct sine_cosine){add(add(x, third_term), widen(sine_rest)).high,
                                add(add(widen(1), second_term), widen(cosine_rest)).high};
}

struct sine_cosine maths_sine_cosine(double degrees)
{
    const double within_turn = fmod(degrees, 360);
    const double quarters = round(within_turn / 90);
    const struct sine_cosine near = small_sine_cosine(within_turn - 90 * quarters);
    switch (((int)quarters + 4) % 4) {
    case 0:
        return near;
    case 1:
        return (struct sine_cosine){near.cosine, 0 - near.sine};
    case 2:
        return (struct sine_cosine){0 - near.sine, -near.cosine};
    default:
        return (struct sine_cosine){-near.cosine, near.sine};
    }
}

/* x (1 + s/3 + s^2/5 + ...) for |s| < 0.03: atanh x when s is x^2, and atan x when it is -x^2. */
static struct wide odd_series(struct wide x, struct wide s)
{
    double tail = 0;
    for (int k = 31; k >= 7; k -= 2)
        tail = 1.0 / k + s.high * tail;
    struct wide sum = widen(tail);
    for (int k = 5; k >= 1; k -= 2)
        sum = add(divide(widen(1), widen(k)), multiply(s, sum));
    return multiply(x, sum);
}

/* In degrees, for a slope from 0 to 1. The angle is halved three times to shorten the series. */
static struct wide arc_tangent(struct wide slope)
{
    for (int i = 0; i < 3; i++) {
        const struct wide secant = square_root(add(widen(1), multiply(slope, slope)));
        slope = divide(slope, add(widen(1), secant));
    }
    const struct wide eighth = odd_series(slope, negate(multiply(slope, slope)));
    return divide(multiply(eighth, widen(8)), radians_per_degree);
}

double maths_atan2(double y, double x)
{
    if (x == 0 && y == 0)
        return 0;
    const double rise = fabs(y);
    const double run = fabs(x);
    struct wide angle = arc_tangent(divide(widen(fmin(rise, run)), widen(fmax(rise, run))));
    if (rise > run)
        angle = add(widen(90), negate(angle));
    if (x < 0)
        angle = add(widen(180), negate(angle));
    return y < 0 ? -angle.high : angle.high;
}

static struct wide logarithm(double positive)
{
    int exponent;
    double mantissa = frexp(positive, &exponent);
    if (mantissa < 0.7071067811865476) {
        mantissa *= 2;
        exponent--;
    }
    const struct wide x = divide(widen(mantissa - 1), add(widen(mantissa), widen(1)));
    const struct wide half = odd_series(x, multiply(x, x));
    return add(multiply(widen(exponent), log_of_two), add(half, half));
}

static double exponential(struct wide x)
{
    const double twos = round(x.high / log_of_two.high);
    const struct wide rest = add(x, multiply(widen(-twos), log_of_two));
    double tail = 1;
    for (int k = 20; k > 6; k--)
        tail = 1 + rest.high / k * tail;
    struct wide sum = widen(tail);
    for (int k = 6; k >= 1; k--)
        sum = add(widen(1), multiply(divide(rest, widen(k)), sum));
    return ldexp(sum.high, (int)twos);
}

double maths_pow(double base, double exponent)
{
    if (exponent == 0)
        return 1;
    if (base == 0)
        return exponent > 0 ? 0 : INFINITY;
    if (base < 0 && exponent != floor(exponent))
        return NAN;
    const bool negative = base < 0 && fmod(exponent, 2) != 0;
    const struct wide log_base = logarithm(fabs(base));
    const double estimate = log_base.high * exponent;
    double size;
    if (fabs(estimate) > 800)
        size = estimate > 0 ? INFINITY : 0;
    else
        size = exponential(multiply(log_base, widen(exponent)));
    return negative ? -size : size;
}

double maths_log(double x)
{
    return logarithm(x).high;
}

double maths_exp(double x)
{
    return exponential(widen(CLAMP(x, -800, 800)));
}
