/* A model as glTF nodes: one for each named part and each repeat, and one for the rest. */
#ifndef CORBEL_IO_GLTF_NODES_H
#define CORBEL_IO_GLTF_NODES_H

#include "src/io/gltf.h"

typedef ARRAY(struct gltf_piece) gltf_pieces;

/* One appearance of a mesh, or a named part with the pieces inside it. */
struct gltf_piece {
    const char *name;         /* may be NULL */
    const struct affine *map; /* NULL for none */
    size_t mesh;
    const gltf_pieces *inside; /* if not NULL, in place of the mesh */
};

/* Adds the meshes of an object's model, which may be NULL. */
gltf_pieces gltf_add_model(struct gltf *gltf, const struct part *model);

/* The same for the export's own, in which loose boxes may be repeats too. */
gltf_pieces gltf_add_whole_model(struct gltf *gltf);

/* Adds nodes for the pieces, and appends their indices. Call it once all meshes are added. */
void gltf_add_pieces(struct gltf *gltf, gltf_pieces pieces, gltf_indices *nodes);

/* The same for a node that is to hold them. Returns a mesh that it can have itself, or GLTF_NONE.
 */
size_t gltf_add_children(struct gltf *gltf, gltf_pieces pieces, gltf_indices *children);

/* Adds a node. The name and the map may be NULL, and the mesh GLTF_NONE. Returns its index. */
size_t gltf_add_node(struct gltf *gltf, const char *name, const struct affine *map, size_t mesh,
                     gltf_indices children);

#endif
