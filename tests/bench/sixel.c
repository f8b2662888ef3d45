/* Encodes a PNG as img2sixel does, and prints the milliseconds of the encoding alone. */
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "raster/encode/palette.h"
#include "raster/encode/sixel.h"
#include "src/base/memory.h"

struct run {
    const char *path;
    bool succeeded;
};

static void encode_file(void *context)
{
    struct run *run = context;
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, run->path))
        return;
    struct image image = {0};
    image_resize(&image, (int)png.width, (int)png.height);
    png.format = PNG_FORMAT_RGBA;
    struct text out = {0};
    if (png_image_finish_read(&png, NULL, image.pixels, 0, NULL)) {
        const double start = clock_seconds();
        encode_sixel(&image, (struct sixel_options){PALETTE_MAX_COLOURS, 1}, NULL, &out);
        fprintf(stderr, "%.3f\n", 1000 * (clock_seconds() - start));
        run->succeeded = fwrite(out.bytes, 1, out.length, stdout) == out.length;
    }
    text_free(&out);
    image_free(&image);
}

int main(int count, char **arguments)
{
    struct run run = {.path = count == 2 ? arguments[1] : ""};
    if (memory_guard(encode_file, &run) && run.succeeded)
        return EXIT_SUCCESS;
    fputs("usage: sixel PICTURE.png > PICTURE.six\n", stderr);
    return EXIT_FAILURE;
}
