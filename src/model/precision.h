/* How much of a model's detail survives in narrow numbers, at its distance from the origin.
 *
 * The detail to keep is a millimetre, or a thousandth of a model that is smaller than a metre. */
#ifndef CORBEL_MODEL_PRECISION_H
#define CORBEL_MODEL_PRECISION_H

#include "src/maths/bounds.h"

/* Floats keep a millimetre throughout a cube of this side in metres, counted from its middle. */
#define PRECISE_CELL_SIDE 16384.0

/* The greatest size of any coordinate in the bounds; 0 if they are empty. */
double greatest_coordinate(const struct bounds *bounds);

bool floats_lose_detail(const struct bounds *bounds);

/* The significant digits that keep the detail: 9, as for a float, or up to 17. */
int digits_for_detail(const struct bounds *bounds);

/* Which cube of a grid holds a point, as whole numbers. Cube (0, 0, 0) lies around `middle`. */
struct vec3 cell_of(struct vec3 point, struct vec3 middle, double side);

/* A round place near a point, to count from within something of this size. Whole metres stay exact
 * in another program's floats, anywhere on Earth. */
struct vec3 round_origin(struct vec3 point, double size);

#endif
