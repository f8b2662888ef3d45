/* Rotations as four numbers. */
#ifndef CORBEL_MATHS_QUATERNION_H
#define CORBEL_MATHS_QUATERNION_H

#include "src/maths/affine.h"

struct quaternion {
    double w;
    struct vec3 v;
};

/* It need not have length 1. Zero is no rotation. */
struct linear quaternion_rotation(struct quaternion q);

/* Of length 1, for a map that only rotates. */
struct quaternion quaternion_of(const struct linear *rotation);

/* A map as a rotation after a scaling, which is exact unless it shears. */
struct quaternion linear_decompose(const struct linear *map, struct vec3 *scale);

/* A share of the shorter way from one rotation to another. Both have length 1. */
struct quaternion quaternion_between(struct quaternion from, struct quaternion to, double share);

bool linear_shears(const struct linear *map);

#endif
