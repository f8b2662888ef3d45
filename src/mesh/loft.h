/* Surfaces from flat figures. */
#ifndef CORBEL_MESH_LOFT_H
#define CORBEL_MESH_LOFT_H

#include "src/mesh/figure.h"
#include "src/mesh/mesh.h"

/* Copies of a figure, called rings, with walls from each to the next. They advance along the
 * figure's normal. */
struct loft {
    const struct figure *figure;
    size_t ring_count;
    bool loops; /* the last joins the first */
    bool has_walls;
    bool has_start;
    bool has_end;
    const bool *twists; /* by ring: whether the walls after it are warped; NULL if none are */
    /* If it loops: by corner of the last ring, the one of the first that it joins; NULL for itself
     */
    const uint32_t *joins;
    /* If not 0, each wall is two triangles that share its shorter diagonal. Where both are as long,
     * a positive number takes the one from the start of the nearer edge. */
    int fold;
    /* The last ring has no area, and the walls that meet it take the other diagonal, as in
     * OpenSCAD. */
    bool ends_flat;
};

/* Adds a face of four corners, with a point in its middle unless it is flat. */
void mesh_add_wall(struct mesh *mesh, const uint32_t corners[4]);

/* Adds the faces to a mesh that holds just the figure's corners for each ring, and welds it. False
 * if it was stopped. */
bool mesh_join_rings(struct mesh *mesh, const struct loft *loft);

/* The same for an empty mesh, and where each ring goes. */
bool mesh_loft(struct mesh *mesh, const struct loft *loft, const struct affine *rings);

/* Adds a face over some of the mesh's points, in their winding. It may be concave. False if it was
 * stopped; `stop` may be NULL. */
bool mesh_add_face(struct mesh *mesh, const uint32_t *corners, size_t count, struct stop *stop);

#endif
