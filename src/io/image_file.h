/* Bitmaps from and to the bytes of PNG and JPEG files. */
#ifndef CORBEL_IO_IMAGE_FILE_H
#define CORBEL_IO_IMAGE_FILE_H

#include "src/model/bitmap.h"

/* The bitmap keeps a copy of the bytes. NULL with the cause in `error`. All is in the arena. */
const struct bitmap *image_file_read(struct arena *arena, const char *bytes, size_t length,
                                     bool heeds_alpha, const char **error);

struct image_file {
    const char *bytes;
    size_t length;
    bool is_jpeg;
};

/* The file that it came from, or else a new PNG in the arena. */
struct image_file image_file_of(struct arena *arena, const struct bitmap *bitmap);

#endif
