/* Surfaces from flat figures. */
#ifndef CORBEL_MESH_LOFT_H
#define CORBEL_MESH_LOFT_H

#include "src/mesh/figure.h"
#include "src/mesh/mesh.h"

/* Copies of a figure, with walls from each to the next. */
struct loft {
    const struct figure *figure;
    size_t ring_count;
    const struct affine *rings; /* where each copy goes; they advance along the figure's normal */
    bool loops;                 /* the last joins the first */
    bool has_walls;
    bool has_start;
    bool has_end;
};

/* Fills an empty mesh, welded. */
void mesh_loft(struct mesh *mesh, const struct loft *loft);

/* Adds a face over some of the mesh's points, in their winding. It may be concave. */
void mesh_add_polygon(struct mesh *mesh, const uint32_t *corners, size_t count);

#endif
