/* Shading and patching a large mesh region by region, on all threads and in little memory. */
#ifndef CORBEL_MESH_LARGE_H
#define CORBEL_MESH_LARGE_H

#include "src/mesh/mesh.h"
#include "src/os/crew.h"

static inline bool mesh_is_large(const struct mesh *mesh)
{
    return mesh->triangles.count > 65536;
}

/* As mesh_model. With `creases`, a welded mesh without normals gets those of mesh_crease at the
 * usual angle. It is empty if it was stopped. */
struct model large_mesh_model(struct geometry *geometry, const struct mesh *mesh,
                              const struct primitive *like, bool creases, struct crew crew);

#endif
