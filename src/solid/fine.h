/* Numbers of about 100 bits, each the sum of two doubles. They settle most of what doubles leave in
 * doubt, far more quickly than exact numbers. */
#ifndef CORBEL_SOLID_FINE_H
#define CORBEL_SOLID_FINE_H

/* More than the error of a fine coordinate, and of what a few steps from such add to it. */
#define FINE_ERROR 0x1p-96

struct fine {
    double high;
    double low;
};

/* Exact, by Knuth's method. */
static inline struct fine fine_sum(double a, double b)
{
    const double high = a + b;
    const double of_b = high - a;
    return (struct fine){high, (a - (high - of_b)) + (b - of_b)};
}

static inline struct fine fine_subtract(struct fine a, struct fine b)
{
    const struct fine highs = fine_sum(a.high, -b.high);
    return fine_sum(highs.high, highs.low + (a.low - b.low));
}

/* Into halves whose products are exact, by Veltkamp's method. */
static inline struct fine fine_split(double number)
{
    const double shifted = number * (0x1p27 + 1);
    const double high = shifted - (shifted - number);
    return (struct fine){high, number - high};
}

static inline struct fine fine_multiply(struct fine a, struct fine b)
{
    const struct fine x = fine_split(a.high);
    const struct fine y = fine_split(b.high);
    const double high = a.high * b.high;
    const double lost = x.high * y.high - high + x.high * y.low + x.low * y.high + x.low * y.low;
    return fine_sum(high, lost + (a.high * b.low + a.low * b.high));
}

#endif
