/* The host's copies of images: one of each, however many meshes show it. */
#ifndef CORBEL_API_LIBRARY_ALBUM_H
#define CORBEL_API_LIBRARY_ALBUM_H

#include "src/base/array.h"
#include "src/corbel.h"
#include "src/model/bitmap.h"

/* Zero it, and give it a budget. */
struct album {
    ARRAY(struct album_page) pages;
    struct budget *budget;
};

const corbel_image *album_image(struct album *album, const struct bitmap *bitmap);

/* Frees the images that none of the meshes shows. */
void album_keep_only(struct album *album, const corbel_mesh *const *meshes, size_t count);

void album_free(struct album *album);

#endif
