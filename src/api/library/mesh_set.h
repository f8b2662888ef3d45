/* One model as arrays for a host: a mesh for each material of each thing that repeats, and of the
 * rest. They are those that glTF would share. */
#ifndef CORBEL_API_LIBRARY_MESH_SET_H
#define CORBEL_API_LIBRARY_MESH_SET_H

#include "src/api/library/album.h"
#include "src/io/write.h"

struct mesh_piece {
    size_t mesh;
    struct affine map; /* into the model's space */
};

/* It refers to nothing of the model. Zero it, and give it an album and its arena a budget. */
struct mesh_set {
    struct arena arena;
    struct album *album;
    ARRAY(corbel_mesh *) meshes; /* without their ids */
    ARRAY(struct mesh_piece) pieces;
};

/* The writer only walks, and may be left with an error: ECANCELED, or EFBIG if a mesh has too many
 * vertices for its indices. */
void mesh_set_fill(struct mesh_set *set, const struct part *model, struct writer *writer);

#endif
