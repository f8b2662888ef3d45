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
    GLTF_CAMERAS,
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

/* One appearance of a mesh in a model. */
struct gltf_piece {
    size_t mesh;
    const struct affine *map; /* NULL for none */
};

typedef ARRAY(struct gltf_piece) gltf_pieces;

/* Adds the meshes of a model, which may be NULL, moved by `shift`. */
gltf_pieces gltf_add_model(struct gltf *gltf, const struct part *model, struct vec3 shift);

/* Adds a node for each piece, and appends their indices. */
void gltf_add_pieces(struct gltf *gltf, gltf_pieces pieces, gltf_indices *nodes);

/* Adds an accessor of floats, `width` to an item, after all meshes. `more` is further JSON. */
size_t gltf_add_floats(struct gltf *gltf, const double *numbers, size_t count, size_t width,
                       const char *more);

/* Writes the file, with a scene of these nodes. */
void gltf_finish(struct gltf *gltf, gltf_indices roots);

void gltf_free(struct gltf *gltf);

#endif
