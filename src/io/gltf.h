/* A binary glTF file being put together: its JSON, and the meshes that its buffer will hold. */
#ifndef CORBEL_IO_GLTF_H
#define CORBEL_IO_GLTF_H

#include "src/base/map.h"
#include "src/io/gltf_mesh.h"
#include "src/io/gltf_numbers.h"

enum gltf_section {
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_MATERIALS,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_ANIMATIONS,
    GLTF_CAMERAS,
    GLTF_TEXTURES,
    GLTF_IMAGES,
    GLTF_SECTIONS
};

typedef ARRAY(size_t) gltf_indices;

#define GLTF_NONE SIZE_MAX

/* Set the writer, also in the search, and zero the rest. */
struct gltf {
    struct writer *writer;
    struct text sections[GLTF_SECTIONS];
    size_t counts[GLTF_SECTIONS];
    struct text json;
    struct map materials;
    struct map material_names; /* how often each has been taken */
    struct repeat_search search;
    struct hash_map pieces;   /* of each repeated content, by its key */
    struct hash_map textures; /* their indices, by their bitmaps' keys */
    ARRAY(const struct bitmap *) bitmaps;
    bool has_instances;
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

enum gltf_channel { GLTF_TRANSLATION, GLTF_ROTATION, GLTF_SCALE, GLTF_CHANNELS };

/* One of those, in glTF's axes. It may write four numbers, and returns how many it has. */
size_t gltf_channel_of(const struct affine *map, enum gltf_channel channel, double *numbers);

/* Measures a copy of the mesh and adds that. NULL, adding nothing, if all of it is left out. */
const struct gltf_mesh *gltf_add_mesh(struct gltf *gltf, const struct gltf_mesh *wanted);

/* Adds an accessor of floats, `width` to an item, after all meshes. `more` is further JSON. */
size_t gltf_add_floats(struct gltf *gltf, const double *numbers, size_t count, size_t width,
                       const char *more);

/* Writes the file, with a scene of these nodes. */
void gltf_finish(struct gltf *gltf, gltf_indices roots);

void gltf_free(struct gltf *gltf);

#endif
