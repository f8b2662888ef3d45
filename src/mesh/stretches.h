/* Changing a mesh whose stretches differ in look and maker, as the result of a boolean's do. */
#ifndef CORBEL_MESH_STRETCHES_H
#define CORBEL_MESH_STRETCHES_H

#include "src/mesh/mesh.h"

/* What one triangle was. */
struct triangle_origin {
    const struct primitive *stretch; /* the first patch of its stretch */
    uint32_t rgba;
};

bool has_several_stretches(const struct placed_primitive *patches, size_t count);

/* Fills an empty mesh. In place of its colour, each triangle has its index in the list returned.
 * Points without a normal get one of zero. */
const struct triangle_origin *
mesh_add_stretches(struct mesh *mesh, const struct placed_primitive *patches, size_t count);

/* A model of such a mesh, whose triangles are still in order. */
struct model stretches_model(struct geometry *geometry, const struct mesh *mesh,
                             const struct triangle_origin *origins);

#endif
