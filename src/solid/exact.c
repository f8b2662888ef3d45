#include "src/solid/exact.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static void trim(struct exact *number)
{
    while (number->count > 0 && number->digits[number->count - 1] == 0)
        number->count--;
    if (number->count <= 0) {
        number->sign = 0;
        number->exponent = 0;
        return;
    }
    int zeros = 0;
    while (number->digits[zeros] == 0)
        zeros++;
    number->count -= zeros;
    number->exponent += zeros;
    for (int i = 0; zeros > 0 && i < number->count; i++)
        number->digits[i] = number->digits[i + zeros];
}

void exact_set(struct exact *result, double number)
{
    enum { FRACTION_BITS = 52, BIAS = 1075, LIFT = 1088 };
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const uint64_t lead = (uint64_t)(number != 0) << FRACTION_BITS;
    const uint64_t whole = (bits & (((uint64_t)1 << FRACTION_BITS) - 1)) | lead;
    const int place = (int)(bits >> FRACTION_BITS & 0x7ff) - BIAS + LIFT;
    const int shift = place % EXACT_DIGIT_BITS;
    const exact_pair higher = (exact_pair)whole >> (EXACT_DIGIT_BITS - shift);
    result->sign = number < 0 ? -1 : 1;
    result->count = 3;
    result->exponent = place / EXACT_DIGIT_BITS - LIFT / EXACT_DIGIT_BITS;
    result->digits[0] = (exact_digit)(whole << shift);
    result->digits[1] = (exact_digit)higher;
    result->digits[2] = (exact_digit)(higher >> EXACT_DIGIT_BITS);
    trim(result);
}

void exact_copy(struct exact *result, const struct exact *number)
{
    memcpy(result, number,
           offsetof(struct exact, digits) + (size_t)number->count * sizeof(exact_digit));
}

void exact_multiply(struct exact *restrict result, const struct exact *a, const struct exact *b)
{
    result->sign = a->sign * b->sign;
    result->count = result->sign ? a->count + b->count : 0;
    result->exponent = a->exponent + b->exponent;
    assert(result->count <= EXACT_DIGITS && (!result->sign || (a->count > 0 && b->count > 0)));
    for (int i = 0; result->sign && i < a->count; i++) {
        exact_pair carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (exact_pair)a->digits[i] * b->digits[j] + (i > 0 ? result->digits[i + j] : 0);
            result->digits[i + j] = (exact_digit)carry;
            carry >>= EXACT_DIGIT_BITS;
        }
        result->digits[i + b->count] = (exact_digit)carry;
    }
    trim(result);
}

static exact_digit digit_at(const struct exact *number, int place)
{
    const int index = place - number->exponent;
    return (unsigned)index < (unsigned)number->count ? number->digits[index] : 0;
}

static int top_of(const struct exact *number)
{
    return number->exponent + number->count;
}

bool exact_is_larger(const struct exact *a, const struct exact *b)
{
    if (!a->sign || !b->sign)
        return a->sign;
    if (top_of(a) != top_of(b))
        return top_of(a) > top_of(b);
    for (int place = top_of(a) - 1; place >= a->exponent; place--)
        if (digit_at(a, place) != digit_at(b, place))
            return digit_at(a, place) > digit_at(b, place);
    return false;
}

/* a + sign b */
static void add(struct exact *restrict result, const struct exact *a, int sign,
                const struct exact *b)
{
    if (!a->sign || !b->sign) {
        exact_copy(result, a->sign ? a : b);
        result->sign = a->sign + sign * b->sign;
        return;
    }
    const bool subtracts = a->sign != sign * b->sign;
    const bool swaps = subtracts && exact_is_larger(b, a);
    const struct exact *larger = swaps ? b : a;
    const struct exact *smaller = swaps ? a : b;
    const int low = MIN(a->exponent, b->exponent);
    result->sign = swaps ? -a->sign : a->sign;
    result->exponent = low;
    result->count = MAX(top_of(a), top_of(b)) - low + 1;
    assert(result->count <= EXACT_DIGITS);
    /* Subtracting is adding the complement, and one. */
    const exact_digit flip = subtracts ? (exact_digit)-1 : 0;
    exact_pair carry = subtracts;
    for (int i = 0; i < result->count; i++) {
        carry += (exact_pair)digit_at(larger, low + i) + (digit_at(smaller, low + i) ^ flip);
        result->digits[i] = (exact_digit)carry;
        carry >>= EXACT_DIGIT_BITS;
    }
    trim(result);
}

void exact_products(struct exact *result, const struct exact *a, const struct exact *b, int sign,
                    const struct exact *c, const struct exact *d)
{
    struct exact first;
    struct exact second;
    exact_multiply(&first, a, b);
    exact_multiply(&second, c, d);
    add(result, &first, sign, &second);
}

/* Its first 64 bits, and the power of two that they count in. */
static double leading_bits(const struct exact *number, int *power)
{
    int place = top_of(number) - 1;
    uint64_t bits = digit_at(number, place);
    *power = place * EXACT_DIGIT_BITS;
    while (!(bits >> 63)) {
        const int taken = MIN(__builtin_clzll(bits), EXACT_DIGIT_BITS);
        assert(taken > 0 && taken < 64);
        bits = bits << taken | digit_at(number, --place) >> (EXACT_DIGIT_BITS - taken);
        *power -= taken;
    }
    return number->sign * (double)bits;
}

double exact_ratio(const struct exact *a, const struct exact *b)
{
    assert(b->sign);
    if (!a->sign)
        return 0;
    int powers[2];
    const double ratio = leading_bits(a, &powers[0]) / leading_bits(b, &powers[1]);
    return ldexp(ratio, powers[0] - powers[1]);
}

void exact_dot(struct exact *result, const struct exact_row *a, const struct exact_row *b)
{
    struct exact first;
    struct exact second;
    exact_products(&first, &a->at[0], &b->at[0], 1, &a->at[1], &b->at[1]);
    exact_products(&second, &a->at[2], &b->at[2], 1, &a->at[3], &b->at[3]);
    add(result, &first, 1, &second);
}

void exact_meet(struct exact_row *result, const struct exact_row rows[3])
{
    struct exact minors[6]; /* of the first two rows, for each pair of columns */
    static const int pair_of[4][4] = {{0, 0, 1, 2}, {0, 0, 3, 4}, {0, 0, 0, 5}};
    for (int i = 0; i < 3; i++)
        for (int j = i + 1; j < 4; j++)
            exact_products(&minors[pair_of[i][j]], &rows[0].at[i], &rows[1].at[j], -1,
                           &rows[0].at[j], &rows[1].at[i]);
    for (int left_out = 0; left_out < 4; left_out++) {
        const int i = left_out < 1;
        const int j = 1 + (left_out < 2);
        const int k = 2 + (left_out < 3);
        struct exact two;
        struct exact third;
        exact_products(&two, &rows[2].at[i], &minors[pair_of[j][k]], -1, &rows[2].at[j],
                       &minors[pair_of[i][k]]);
        exact_multiply(&third, &rows[2].at[k], &minors[pair_of[i][j]]);
        add(&result->at[left_out], &two, 1, &third);
        if (left_out % 2)
            result->at[left_out].sign = -result->at[left_out].sign;
    }
}
