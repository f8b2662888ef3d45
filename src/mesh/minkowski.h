/* Minkowski sums of models: every sum of a place in the one and a place in the other. */
#ifndef CORBEL_MESH_MINKOWSKI_H
#define CORBEL_MESH_MINKOWSKI_H

#include "src/base/stop.h"
#include "src/mesh/mesh.h"

/* Solids that overlap or cross themselves, and whose union is the sum. */
typedef ARRAY(struct mesh) mesh_list;

/* Adds welded meshes to the list, in the arena. Either model may be NULL, and may hold lines and
 * open surfaces. If both are convex, that is said, and there is at most one mesh, which is the sum
 * as it stands. False if it was stopped. */
bool minkowski_pieces(struct arena *arena, struct stop *stop, const struct part *a,
                      const struct part *b, mesh_list *pieces, bool *is_convex);

#endif
