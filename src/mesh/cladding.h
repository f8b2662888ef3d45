/* What a convex tool adds to a solid in a Minkowski sum, as one convex piece for each face.
 *
 * Swell the tool from its centre, and each new place is first reached where a corner of the tool
 * lies on a face of the solid, an edge on an edge, or a face on a corner. A piece has only those
 * sums, so pieces hardly overlap. Each edge and corner of the solid goes to one of its faces. */
#ifndef CORBEL_MESH_CLADDING_H
#define CORBEL_MESH_CLADDING_H

#include "src/mesh/faces.h"

struct cladding {
    const struct faces *solid;
    const struct faces *tool;
    struct vec3 centre;
    struct vec3 *normals;   /* by triangle of the tool */
    uint32_t *beyond;       /* by edge of those: the triangle on its other side */
    point_list *directions; /* by point of the solid: of its edges, until a face has taken it */
};

/* Both are closed, and the centre is inside the tool. It works in the solid's arena. */
struct cladding cladding_start(const struct faces *solid, const struct faces *tool,
                               struct vec3 centre);

/* Adds the points whose hull is the piece for one of the solid's faces. */
void cladding_add_face(struct cladding *cladding, const face_loop *face, point_list *points);

#endif
