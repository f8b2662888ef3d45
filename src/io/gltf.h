/* A binary glTF file being put together: its JSON, and the meshes that its buffer will hold. */
#ifndef CORBEL_IO_GLTF_H
#define CORBEL_IO_GLTF_H

#include "src/base/map.h"
#include "src/io/gltf_mesh.h"

enum gltf_section {
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_MATERIALS,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_ANIMATIONS,
    GLTF_SECTIONS
};

typedef ARRAY(size_t) gltf_indices;

/* Set the writer and zero the rest. */
struct gltf {
    struct writer *writer;
    struct text sections[GLTF_SECTIONS];
    size_t counts[GLTF_SECTIONS];
    struct text json;
    struct map materials;
    ARRAY(struct gltf_mesh *) meshes;
    uint64_t buffer_bytes;
    struct text tail; /* of the buffer, after the meshes */
};

/* Starts an entry of a section, whose index is then the section's count less 1. */
struct text *gltf_add(struct gltf *gltf, enum gltf_section section);

/* Appends `, "key": [...]` unless there are none. */
void gltf_add_indices(struct text *out, const char *key, gltf_indices indices);

/* Appends a node's translation, rotation and scale, which leave out any shear. */
void gltf_add_placement(struct text *out, const struct affine *map);

/* Adds the meshes of a model, which may be NULL, and gives the nodes that it needs. */
gltf_indices gltf_add_model(struct gltf *gltf, const struct part *model);

/* Writes the file, with a scene of these nodes. */
void gltf_finish(struct gltf *gltf, gltf_indices roots);

void gltf_free(struct gltf *gltf);

#endif
