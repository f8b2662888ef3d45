/* Making a model of one mesh of a glTF file, in glTF's axes. */
#ifndef CORBEL_IO_READ_GLTF_MESH_H
#define CORBEL_IO_READ_GLTF_MESH_H

#include "src/io/gltf_source.h"

#ifdef HAVE_JANSSON

/* How a node holds its mesh when nothing plays. */
struct gltf_pose {
    const json_t *weights;       /* of the morph targets; NULL for the mesh's own */
    const struct affine *joints; /* from the mesh to the world; NULL if it has no skin */
    size_t joint_count;
};

/* Any error is in the source. */
struct model gltf_read_mesh(struct gltf_source *source, const json_t *mesh,
                            const struct gltf_pose *pose);

#endif

#endif
