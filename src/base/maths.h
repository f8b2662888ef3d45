/* Functions that give the same bits on every processor and in every release. They use only
 * operations that IEEE 754 defines exactly, where libm's results vary by version. */
#ifndef CORBEL_BASE_MATHS_H
#define CORBEL_BASE_MATHS_H

#define MATHS_PI 3.14159265358979323846

struct sine_cosine {
    double sine;
    double cosine;
};

/* Angles are degrees, so quarter turns are exact. */
struct sine_cosine maths_sine_cosine(double degrees);

/* In (-180, 180]; 0 for the origin. */
double maths_atan2(double y, double x);

/* NaN or infinity where the power has no finite real value. */
double maths_pow(double base, double exponent);

#endif
