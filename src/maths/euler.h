/* Rotations as three angles in degrees, about the fixed axes in some order. */
#ifndef CORBEL_MATHS_EULER_H
#define CORBEL_MATHS_EULER_H

#include "src/maths/affine.h"

/* Each names the axes as they are applied. */
enum euler_order { EULER_XYZ, EULER_XZY, EULER_YXZ, EULER_YZX, EULER_ZXY, EULER_ZYX };

/* NULL ends them. */
extern const char *const euler_order_names[];

struct linear euler_rotation(struct vec3 angles, enum euler_order order);

/* Of the two sets of angles for a map with unit columns, the one with the smaller sum. */
struct vec3 euler_angles(const struct linear *map, enum euler_order order);

/* The one that whole turns bring nearer to other angles, as Blender chooses it. */
struct vec3 euler_angles_near(const struct linear *map, enum euler_order order, struct vec3 near);

#endif
