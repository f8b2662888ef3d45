/* Trigonometry in degrees for work on every frame: several times as fast as maths.h, and as
 * repeatable, but only good to the last digit or two. */
#ifndef CORBEL_MATHS_ANGLES_H
#define CORBEL_MATHS_ANGLES_H

#include "src/base/common.h"
#include "src/maths/maths.h"

/* Exact at quarter turns. */
struct sine_cosine quick_sine_cosine(double degrees);

/* In -180..180; 0 for the origin. */
double quick_atan2(double y, double x);

#endif
