#include "raster/encode/png.h"

#include "src/base/memory.h"

#include <png.h>

struct encoding {
    const struct image *image;
    struct stop *stop;
    struct text *out;
    png_structp png;
    png_infop info;
    bool finished;
};

/* With valid arguments, libpng can only fail for lack of memory. */
static void on_error(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
    memory_fail();
}

static void on_write(png_structp png, png_bytep bytes, size_t length)
{
    text_append(png_get_io_ptr(png), (const char *)bytes, length);
}

static void on_flush(png_structp png)
{
    (void)png;
}

static bool is_opaque(const struct image *image)
{
    uint32_t common = UINT32_MAX;
    for (const uint32_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel++)
        common &= *pixel;
    return rgba_is_opaque(common);
}

static void encode(void *context)
{
    struct encoding *encoding = context;
    const struct image *image = encoding->image;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    encoding->png = png;
    encoding->info = png_create_info_struct(png);
    if (!encoding->info)
        memory_fail();
    const bool opaque = is_opaque(image);
    png_set_write_fn(png, encoding->out, on_write, on_flush);
    png_set_IHDR(png, encoding->info, (uint32_t)image->width, (uint32_t)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, encoding->info, PNG_sRGB_INTENT_PERCEPTUAL);
    /* libpng's defaults take several times longer than drawing does. */
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_write_info(png, encoding->info);
    const bool big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
    if (opaque)
        png_set_filler(png, 0, big_endian ? PNG_FILLER_BEFORE : PNG_FILLER_AFTER);
    if (big_endian) {
        png_set_swap_alpha(png);
        png_set_bgr(png);
    }
    for (int y = 0; y < image->height; y++) {
        if (stop_requested(encoding->stop))
            return;
        png_write_row(png, (png_const_bytep)image_row(image, y));
    }
    png_write_end(png, NULL);
    encoding->finished = true;
}

bool encode_png(const struct image *image, struct stop *stop, struct text *out)
{
    struct encoding encoding = {image, stop, .out = out};
    const bool had_memory = memory_guard(encode, &encoding);
    png_destroy_write_struct(&encoding.png, &encoding.info);
    if (!had_memory)
        memory_fail();
    return encoding.finished;
}
