/* Sums and products without rounding, for the few decisions that doubles cannot make. */
#ifndef CORBEL_SOLID_EXACT_H
#define CORBEL_SOLID_EXACT_H

#include "src/base/common.h"

/* A digit, and a type that holds the product of two. Results do not depend on which they are. */
#ifdef __SIZEOF_INT128__
typedef uint64_t exact_digit;
__extension__ typedef unsigned __int128 exact_pair;
#else
typedef uint32_t exact_digit;
typedef uint64_t exact_pair;
#endif

/* The longest number is in the turn of two points on edges and one on three planes, each through
 * three vertices that lie on three planes themselves: about 3,000 bits. */
enum { EXACT_DIGIT_BITS = 8 * sizeof(exact_digit), EXACT_DIGITS = 3584 / EXACT_DIGIT_BITS };

/* Its digits are from the lowest, and neither end is 0. */
struct exact {
    int sign;
    int count;
    int exponent; /* of the lowest digit */
    exact_digit digits[EXACT_DIGITS];
};

/* A result is never one of the inputs. */
void exact_set(struct exact *result, double number);
void exact_copy(struct exact *result, const struct exact *number);
void exact_multiply(struct exact *result, const struct exact *a, const struct exact *b);

/* a b + sign c d */
void exact_products(struct exact *result, const struct exact *a, const struct exact *b, int sign,
                    const struct exact *c, const struct exact *d);

/* a / b, to within 2^-51 of itself. b is not 0. */
double exact_ratio(const struct exact *a, const struct exact *b);

/* Whether a is further from 0 than b. */
bool exact_is_larger(const struct exact *a, const struct exact *b);

/* A point as x, y, z and a divisor, or a plane as its normal and its offset. */
struct exact_row {
    struct exact at[4];
};

void exact_dot(struct exact *result, const struct exact_row *a, const struct exact_row *b);

/* The point on three planes, or the plane through three points that run anticlockwise about it. */
void exact_meet(struct exact_row *result, const struct exact_row rows[3]);

#endif
