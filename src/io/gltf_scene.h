/* A scene in glTF: a node for each object, and its samples as an animation.
 *
 * A node cannot shear. An object that would have to within its parent becomes a root instead. */
#ifndef CORBEL_IO_GLTF_SCENE_H
#define CORBEL_IO_GLTF_SCENE_H

#include "src/io/gltf.h"

/* Gives the root nodes. */
gltf_indices gltf_add_scene(struct gltf *gltf, struct export_scene *scene);

#endif
