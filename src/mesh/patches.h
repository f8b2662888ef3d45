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

/* For a mesh within the bounds: the world's, unless it is so far off that floats would lose its
 * detail. */
struct vec3 patches_origin(const struct bounds *bounds);

/* The one that mesh_model would choose. */
struct vec3 mesh_origin(const struct mesh *mesh);

enum patch_start { PATCH_STARTS_MESH, PATCH_STARTS_STRETCH, PATCH_GOES_ON };

/* Part of a mesh, which may differ from the rest in look and maker. `like` gives the origin too,
 * which all the parts share. Its triangles are numbered as they are stored. */
struct model mesh_stretch(struct geometry *geometry, const struct mesh *mesh,
                          const struct primitive *like, enum patch_start start);

#endif
