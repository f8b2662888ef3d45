/* Choosing which edges of a mesh look sharp. */
#ifndef CORBEL_MESH_CREASE_H
#define CORBEL_MESH_CREASE_H

#include "src/mesh/mesh.h"

/* Gives a welded mesh normals, smooth where faces meet at less than `degrees`. Points on a sharper
 * edge are split. A mesh with nothing to smooth gets none. */
void mesh_crease(struct mesh *mesh, double degrees);

/* The two halves of that, for the parts of a mesh, which must all have normals or none. */
bool mesh_has_soft_edge(struct mesh *mesh, double degrees);
void mesh_give_normals(struct mesh *mesh, double degrees);

#endif
