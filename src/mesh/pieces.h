/* How a welded mesh hangs together. A large one is shared out on the mesh's pool, as by a crew. */
#ifndef CORBEL_MESH_PIECES_H
#define CORBEL_MESH_PIECES_H

#include "src/mesh/mesh.h"

/* By point, the first point of its connected piece. It is in the mesh's arena. */
const uint32_t *mesh_pieces(const struct mesh *mesh);

/* Whether each edge is run as often one way as the other. */
bool mesh_is_closed(const struct mesh *mesh);

/* Whether each connected piece is closed and wound outward. */
bool mesh_is_solid(const struct mesh *mesh);

#endif
