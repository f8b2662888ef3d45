#include "src/solid/exact.h"

#include <assert.h>
#include <math.h>
#include <string.h>

static void trim(struct exact *number)
{
    while (number->count > 0 && number->digits[number->count - 1] == 0)
        number->count--;
    if (number->count == 0) {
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
    enum { FRACTION_BITS = 52, BIAS = 1075, WHOLE_DIGITS = 34 };
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    const uint64_t lead = (uint64_t)(number != 0) << FRACTION_BITS;
    const uint64_t whole = (bits & (((uint64_t)1 << FRACTION_BITS) - 1)) | lead;
    const int place = (int)(bits >> FRACTION_BITS & 0x7ff) - BIAS + 32 * WHOLE_DIGITS;
    const int shift = place % 32;
    result->sign = number < 0 ? -1 : 1;
    result->count = 3;
    result->exponent = place / 32 - WHOLE_DIGITS;
    result->digits[0] = (uint32_t)(whole << shift);
    result->digits[1] = (uint32_t)(whole >> (32 - shift));
    result->digits[2] = (uint32_t)(whole >> 32 >> (32 - shift));
    trim(result);
}

void exact_multiply(struct exact *result, const struct exact *a, const struct exact *b)
{
    result->sign = a->sign * b->sign;
    result->count = result->sign ? a->count + b->count : 0;
    result->exponent = a->exponent + b->exponent;
    assert(result->count <= EXACT_DIGITS);
    for (int i = 0; result->sign && i < a->count; i++) {
        uint64_t carry = 0;
        for (int j = 0; j < b->count; j++) {
            carry += (uint64_t)a->digits[i] * b->digits[j] + (i > 0 ? result->digits[i + j] : 0);
            result->digits[i + j] = (uint32_t)carry;
            carry >>= 32;
        }
        result->digits[i + b->count] = (uint32_t)carry;
    }
    trim(result);
}

static uint32_t digit_at(const struct exact *number, int place)
{
    const int index = place - number->exponent;
    return index >= 0 && index < number->count ? number->digits[index] : 0;
}

static int top_of(const struct exact *number)
{
    return number->exponent + number->count;
}

/* a + sign b */
static void add(struct exact *result, const struct exact *a, int sign, const struct exact *b)
{
    const int low = !a->sign ? b->exponent : !b->sign ? a->exponent : MIN(a->exponent, b->exponent);
    const int top = !a->sign ? top_of(b) : !b->sign ? top_of(a) : MAX(top_of(a), top_of(b));
    result->exponent = low;
    result->count = top - low + 1;
    assert(result->count <= EXACT_DIGITS);
    int64_t carry = 0;
    for (int i = 0; i < result->count; i++) {
        carry += (int64_t)a->sign * digit_at(a, low + i) +
                 (int64_t)sign * b->sign * digit_at(b, low + i);
        result->digits[i] = (uint32_t)carry;
        carry = (carry - result->digits[i]) / ((int64_t)1 << 32);
    }
    result->sign = carry < 0 ? -1 : 1;
    uint64_t negated = 1;
    for (int i = 0; carry < 0 && i < result->count; i++) {
        negated += (uint32_t)~result->digits[i];
        result->digits[i] = (uint32_t)negated;
        negated >>= 32;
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

/* In units of its highest digit. */
static double leading_digits(const struct exact *number)
{
    const int top = top_of(number);
    return digit_at(number, top - 1) +
           (digit_at(number, top - 2) * 0x1p-32 + digit_at(number, top - 3) * 0x1p-64);
}

double exact_ratio(const struct exact *a, const struct exact *b)
{
    assert(b->sign);
    return ldexp(a->sign * b->sign * leading_digits(a) / leading_digits(b),
                 32 * (top_of(a) - top_of(b)));
}

bool exact_is_larger(const struct exact *a, const struct exact *b)
{
    return a->sign && (!b->sign || fabs(exact_ratio(a, b)) > 1);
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
