/* Extrusions whose ends have rounded or chamfered rims. */
#ifndef CORBEL_MESH_ROUNDING_H
#define CORBEL_MESH_ROUNDING_H

#include "src/mesh/figure.h"
#include "src/mesh/mesh.h"

struct rounding {
    const struct figure *figure;
    struct vec3 by;
    /* At the start and at the end. They are made smaller if the solid is too low or too narrow. */
    double radii[2];
    uint32_t steps; /* to a quarter circle */
};

/* Fills an empty mesh, welded and wound outward. False as figure_make is. */
bool mesh_extrude_rounded(struct mesh *mesh, const struct rounding *rounding);

#endif
