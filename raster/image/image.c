#include "raster/image/image.h"

#include "src/base/memory.h"

#include <stdlib.h>

void image_resize(struct image *image, int width, int height)
{
    image->pixels = memory_resize(image->pixels, (size_t)width * (size_t)height, sizeof(uint32_t));
    image->width = width;
    image->height = height;
}

void image_free(struct image *image)
{
    free(image->pixels);
    *image = (struct image){0};
}
