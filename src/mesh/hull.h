/* Convex hulls of points in space, by Quickhull (Barber, Dobkin and Huhdanpaa). Which faces a point
 * sees is decided exactly, on a grid. Points that stand out by no more than the rounding of a float
 * are left out, so that what was meant to be straight or flat gains no corners. */
#ifndef CORBEL_MESH_HULL_H
#define CORBEL_MESH_HULL_H

#include "src/base/stop.h"
#include "src/mesh/mesh.h"

/* Set the first two and zero the rest. One can make many hulls in the same memory. */
struct hull {
    struct arena *arena;
    struct stop *stop; /* may be NULL */
    ARRAY(struct hull_point) points;
    ARRAY(struct hull_face) faces;
    ARRAY(uint32_t) seen; /* the faces that the newest corner sees */
};

/* Makes a mesh, whatever it held, the welded hull of some finite points that are not its own. It is
 * empty if they lie in a plane. False if it was stopped. */
bool hull_make(struct hull *hull, const struct vec3 *points, size_t count, struct mesh *mesh);

#endif
