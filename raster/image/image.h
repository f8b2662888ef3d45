/* A picture in memory. */
#ifndef CORBEL_RASTER_IMAGE_IMAGE_H
#define CORBEL_RASTER_IMAGE_IMAGE_H

#include "src/model/rgba.h"

enum { IMAGE_MAX_SIDE = 16384 };

struct image {
    int width;
    int height;
    uint32_t *pixels; /* rgba.h colours, not premultiplied, top row first */
};

/* The pixels are not initialised. A zeroed image may be resized. */
void image_resize(struct image *image, int width, int height);
void image_free(struct image *image);

static inline uint32_t *image_row(const struct image *image, int y)
{
    return image->pixels + (size_t)y * (size_t)image->width;
}

#endif
