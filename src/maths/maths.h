/* Functions that give the same bits on every processor and in every release. They use only
 * operations that IEEE 754 defines exactly, where libm's results vary by version. */
#ifndef CORBEL_MATHS_MATHS_H
#define CORBEL_MATHS_MATHS_H

#define MATHS_PI 3.14159265358979323846

struct sine_cosine {
    double sine;
    double cosine;
};

/* A fraction of the way from a to b, exact at both ends. */
static inline double maths_between(double a, double b, double t)
{
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
}

/* Angles are degrees, so quarter turns are exact. */
struct sine_cosine maths_sine_cosine(double degrees);

/* In (-180, 180]; 0 for the origin. */
double maths_atan2(double y, double x);

/* The natural logarithm of a positive number, and its inverse. */
double maths_log(double x);
double maths_exp(double x);

/* NaN or infinity where the power has no finite real value. */
double maths_pow(double base, double exponent);

#endif
