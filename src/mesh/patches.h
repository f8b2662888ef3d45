/* Turning a mesh into a model of patches. */
#ifndef CORBEL_MESH_PATCHES_H
#define CORBEL_MESH_PATCHES_H

#include "src/mesh/mesh.h"

bool mesh_is_within_reach(const struct mesh *mesh);

/* Whether patches, whose points are floats that count from one origin, would keep a millimetre. */
bool mesh_fits_patches(const struct mesh *mesh);

/* The mesh must be within reach. `like` gives the look and the maker. The triangles
 * are put in another order. */
struct model mesh_model(struct geometry *geometry, const struct mesh *mesh,
                        const struct primitive *like);

#endif
