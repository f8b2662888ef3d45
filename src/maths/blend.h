/* Part of the way from one placement to another. */
#ifndef CORBEL_MATHS_BLEND_H
#define CORBEL_MATHS_BLEND_H

#include "src/maths/affine.h"

/* The rotations, the stretches and the places are each blended on their own. */
struct affine affine_between(const struct affine *from, const struct affine *to, double share);

#endif
