/* The Minkowski sum of two solids of any shape, as one mesh that winds round it.
 *
 * A place is in the sum if the one solid meets the other turned about that place. What they then
 * share has a highest point: a peak of either, or a crossing of an edge and a face that both fall
 * away from it. So the sum is covered by a copy of each solid at the other's peaks, and by prisms
 * for the few such pairs of an edge and a face. Most of their walls are back to back, and cancel.
 */
#ifndef CORBEL_MESH_CONVOLUTION_H
#define CORBEL_MESH_CONVOLUTION_H

#include "src/base/stop.h"
#include "src/mesh/mesh.h"

/* Both are welded, closed and wound outward. `sum` is empty but for its arena, and becomes a welded
 * mesh that crosses itself. False if it was stopped. */
bool mesh_convolve(const struct mesh *a, const struct mesh *b, struct stop *stop, struct mesh *sum);

#endif
