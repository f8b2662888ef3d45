/* Curves through keys, as Blender's with automatic clamped handles and no smoothing. */
#ifndef CORBEL_MATHS_CURVE_H
#define CORBEL_MATHS_CURVE_H

#include "src/base/common.h"

enum interpolation { INTERPOLATE_BEZIER, INTERPOLATE_LINEAR, INTERPOLATE_CONSTANT };

/* NULL ends them. */
extern const char *const interpolation_names[];

/* A key is these, and then its values. */
enum { KEY_FRAME, KEY_INTERPOLATION, KEY_VALUES };

/* There is a key or more, in rising order of frames, each with `width` values. */
void curve_at(const double *keys, size_t count, size_t width, double frame, double *values);

#endif
