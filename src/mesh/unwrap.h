/* Laying an image on a solid, in metres. */
#ifndef CORBEL_MESH_UNWRAP_H
#define CORBEL_MESH_UNWRAP_H

#include "src/mesh/mesh.h"

struct texturing {
    const struct bitmap *bitmap;
    double width; /* of one repeat */
    double height;
    double own_scale; /* for coordinates that a mesh already has */
};

/* Gives the image to the opaque triangles that have none. The mesh has decals. If the solid is
 * round, the last of its own `axes` is the first guess at what it is round about. */
void mesh_texture(struct mesh *mesh, const struct texturing *texturing, const struct linear *axes);

#endif
