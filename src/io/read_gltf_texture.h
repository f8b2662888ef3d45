/* The textures of a glTF file. */
#ifndef CORBEL_IO_READ_GLTF_TEXTURE_H
#define CORBEL_IO_READ_GLTF_TEXTURE_H

#include "src/io/gltf_source.h"

#ifdef HAVE_JANSSON

struct gltf_texture {
    const struct bitmap *bitmap; /* NULL, after a warning, if it cannot be had */
    const char *attribute;       /* that has its coordinates */
    struct affine map;           /* of those */
};

/* From a material's reference to one. */
struct gltf_texture gltf_texture(struct gltf_source *source, const json_t *reference,
                                 bool heeds_alpha);

#endif

#endif
