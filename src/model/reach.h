/* How far a part reaches in a direction, however often it shares what is below it. */
#ifndef CORBEL_MODEL_REACH_H
#define CORBEL_MODEL_REACH_H

#include "src/model/visit.h"

/* Widens the box to hold a part of at most MODEL_CLUSTER primitives, which is unwrapped. */
void include_cluster(struct bounds *box, const struct placed_part *cluster);

/* For each direction, the greatest dot product with a point of the part, which has primitives.
 *
 * The work follows the number of parts and not of their copies, as long as the copies are turned in
 * some tens of thousands of ways that matter. Beyond that the exact answer is as hard as a subset
 * sum, so directions are put between those of a grid, and the answer is a little too large. It is
 * never too small, and does not depend on the threads that built the part. */
void part_reaches(const struct part *part, const struct vec3 *directions, size_t count,
                  double *reaches);

#endif
