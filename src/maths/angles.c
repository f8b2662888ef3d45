#include "src/maths/angles.h"

#include <math.h>
#include <stdint.h>

#define RADIANS_PER_DEGREE (MATHS_PI / 180)

struct sine_cosine quick_sine_cosine(double degrees)
{
    static const double terms[][2] = {{1 / 6227020800.0, 1 / 479001600.0},
                                      {-1 / 39916800.0, -1 / 3628800.0},
                                      {1 / 362880.0, 1 / 40320.0},
                                      {-1 / 5040.0, -1 / 720.0},
                                      {1 / 120.0, 1 / 24.0},
                                      {-1 / 6.0, -1 / 2.0},
                                      {1, 1}};
    if (!(fabs(degrees) < 1e9))
        return isfinite(degrees) ? maths_sine_cosine(degrees) : (struct sine_cosine){NAN, NAN};
    const int64_t quarters = (int64_t)(degrees * (1 / 90.0) + copysign(0.5, degrees));
    const double x = (degrees - 90 * (double)quarters) * RADIANS_PER_DEGREE;
    double sine = -1 / 1307674368000.0;
    double cosine = -1 / 87178291200.0;
    for (int i = 0; i < 7; i++) {
        sine = terms[i][0] + x * x * sine;
        cosine = terms[i][1] + x * x * cosine;
    }
    const double turned[] = {sine * x, cosine, 0 - sine * x, -cosine};
    return (struct sine_cosine){turned[quarters & 3], turned[(quarters + 1) & 3]};
}

/* From the nearest slope of whole eighths, a short series does the rest. */
double quick_atan2(double y, double x)
{
    static const double eighths[] = {0,
                                     7.125016348901798,
                                     14.036243467926479,
                                     20.556045219583467,
                                     26.56505117707799,
                                     32.005383208083494,
                                     36.86989764584402,
                                     41.18592516570965,
                                     45};
    const bool is_steep = fabs(y) > fabs(x);
    const double rise = fabs(is_steep ? x : y);
    const double run = fabs(is_steep ? y : x);
    const double slope = rise / run;
    if (!(slope >= 0))
        return 0;
    const int nearest = (int)(8 * slope + 0.5);
    const double rest = (slope - nearest / 8.0) / (1 + slope * (nearest / 8.0));
    const double s = rest * rest;
    const double series =
        1 - s * (1 / 3.0 - s * (1 / 5.0 - s * (1 / 7.0 - s * (1 / 9.0 - s / 11))));
    const double low = eighths[nearest] + rest * series * (1 / RADIANS_PER_DEGREE);
    const double angle = is_steep ? 90 - low : low;
    return copysign(x < 0 ? 180 - angle : angle, y);
}
