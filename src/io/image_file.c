/* Each decoder runs twice, first for the size alone. So nothing is allocated from an arena, which
 * may leave by a jump, while a library holds memory. */
#include "src/io/image_file.h"

#include "src/base/memory.h"

#include <png.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef HAVE_JPEG
#include <jpeglib.h>

#include <jerror.h>
#endif

struct decoding {
    const char *bytes;
    size_t length;
    size_t taken;
    uint32_t width;
    uint32_t height;
    size_t channels;      /* red, green, blue and perhaps opacity */
    size_t channel_bytes; /* the high one comes first */
    uint8_t *pixels;      /* NULL while only the rest is wanted */
    jmp_buf failure;
    bool lacks_memory;
    char error[256];
};

static uint8_t *row_of(const struct decoding *decoding, size_t y)
{
    return decoding->pixels + y * decoding->width * decoding->channels * decoding->channel_bytes;
}

static void fail_png(png_structp png, png_const_charp message)
{
    struct decoding *decoding = png_get_error_ptr(png);
    snprintf(decoding->error, sizeof decoding->error, "the PNG is damaged: %s", message);
    longjmp(decoding->failure, 1);
}

static void ignore_png_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp allocate_for_png(png_structp png, png_alloc_size_t bytes)
{
    struct decoding *decoding = png_get_mem_ptr(png);
    void *block = malloc(bytes);
    if (!block)
        decoding->lacks_memory = true;
    return block;
}

static void take_png_bytes(png_structp png, png_bytep to, size_t count)
{
    struct decoding *decoding = png_get_io_ptr(png);
    if (count > decoding->length - decoding->taken)
        png_error(png, "it is cut short");
    memcpy(to, decoding->bytes + decoding->taken, count);
    decoding->taken += count;
}

static void run_png(struct decoding *decoding, png_structp png, png_infop info)
{
    if (setjmp(decoding->failure))
        return;
    decoding->taken = 0;
    png_set_error_fn(png, decoding, fail_png, ignore_png_warning);
    png_set_read_fn(png, decoding, take_png_bytes);
    png_read_info(png, info);
    decoding->width = png_get_image_width(png, info);
    decoding->height = png_get_image_height(png, info);
    decoding->channels = 4;
    decoding->channel_bytes = png_get_bit_depth(png, info) == 16 ? 2 : 1;
    if (!decoding->pixels)
        return;
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (size_t y = 0; y < decoding->height; y++)
            png_read_row(png, row_of(decoding, y), NULL);
}

static void decode_png(struct decoding *decoding)
{
    png_structp png = png_create_read_struct_2(
        PNG_LIBPNG_VER_STRING, NULL, NULL, ignore_png_warning, decoding, allocate_for_png, NULL);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info)
        run_png(decoding, png, info);
    else
        decoding->lacks_memory = true;
    png_destroy_read_struct(&png, &info, NULL);
}

#ifdef HAVE_JPEG

static void fail_jpeg(j_common_ptr jpeg)
{
    struct decoding *decoding = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    decoding->lacks_memory = jpeg->err->msg_code == JERR_OUT_OF_MEMORY;
    jpeg->err->format_message(jpeg, message);
    snprintf(decoding->error, sizeof decoding->error, "the JPEG cannot be decoded: %s", message);
    longjmp(decoding->failure, 1);
}

/* The library would fill what is missing with grey. */
static void heed_jpeg_message(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF)
        fail_jpeg(jpeg);
}

static void run_jpeg(struct decoding *decoding, struct jpeg_decompress_struct *jpeg)
{
    if (setjmp(decoding->failure))
        return;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, (const unsigned char *)decoding->bytes, decoding->length);
    jpeg_read_header(jpeg, TRUE);
    decoding->width = jpeg->image_width;
    decoding->height = jpeg->image_height;
    decoding->channels = 3;
    decoding->channel_bytes = 1;
    if (!decoding->pixels)
        return;
    jpeg->out_color_space = JCS_RGB;
    jpeg_start_decompress(jpeg);
    for (size_t y = 0; y < decoding->height; y++)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){row_of(decoding, y)}, 1);
}

static void decode_jpeg(struct decoding *decoding)
{
    struct jpeg_error_mgr errors;
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = decoding};
    errors.error_exit = fail_jpeg;
    errors.emit_message = heed_jpeg_message;
    run_jpeg(decoding, &jpeg);
    jpeg_destroy_decompress(&jpeg);
}

#else

static void decode_jpeg(struct decoding *decoding)
{
    snprintf(decoding->error, sizeof decoding->error,
             "this build cannot read JPEG; install libjpeg-dev and build again, or use a PNG");
}

#endif

static bool is_jpeg(const char *bytes, size_t length)
{
    return length >= 2 && memcmp(bytes, "\xff\xd8", 2) == 0;
}

static bool decode(struct decoding *decoding)
{
    if (is_jpeg(decoding->bytes, decoding->length))
        decode_jpeg(decoding);
    else if (decoding->length >= 4 && memcmp(decoding->bytes, "\x89PNG", 4) == 0)
        decode_png(decoding);
    else
        snprintf(decoding->error, sizeof decoding->error, "it is neither a PNG nor a JPEG");
    if (decoding->lacks_memory)
        memory_fail();
    if (!decoding->error[0] && MAX(decoding->width, decoding->height) > BITMAP_MOST_SIDE)
        snprintf(decoding->error, sizeof decoding->error,
                 "it is %u by %u pixels, and an image has at most %d each way", decoding->width,
                 decoding->height, BITMAP_MOST_SIDE);
    return !decoding->error[0];
}

/* From the back, since the pixels may lie in the texels' own memory. */
static void pack_texels(const struct decoding *decoding, bool heeds_alpha, uint32_t *texels,
                        uint16_t *greys)
{
    const size_t step = decoding->channel_bytes;
    for (size_t i = (size_t)decoding->width * decoding->height; i-- > 0;) {
        const uint8_t *at = decoding->pixels + i * decoding->channels * step;
        if (greys)
            greys[i] = (uint16_t)(((at[0] + at[2] + at[4]) * 256 + at[1] + at[3] + at[5]) / 3);
        texels[i] = rgba_pack(at[0], at[step], at[2 * step],
                              heeds_alpha && decoding->channels == 4 ? at[3 * step] : RGBA_OPAQUE);
    }
}

const struct bitmap *image_file_read(struct arena *arena, const char *bytes, size_t length,
                                     bool heeds_alpha, const char **error)
{
    struct decoding decoding = {bytes, .length = length};
    struct bitmap *bitmap = NULL;
    const bool has_size = decode(&decoding);
    const size_t count = (size_t)decoding.width * decoding.height;
    const bool is_deep = decoding.channel_bytes == 2;
    if (has_size) {
        bitmap = bitmap_new(arena, decoding.width, decoding.height);
        decoding.pixels = is_deep ? arena_zeroed(arena, count, sizeof(uint16_t[4]))
                                  : (uint8_t *)bitmap->levels[0].texels;
    }
    if (!has_size || !decode(&decoding)) {
        *error = arena_format(arena, "%s", decoding.error);
        return NULL;
    }
    uint16_t *greys = is_deep ? ARENA_ARRAY(arena, uint16_t, count) : NULL;
    pack_texels(&decoding, heeds_alpha, bitmap->levels[0].texels, greys);
    bitmap->greys = greys;
    bitmap->file = arena_string(arena, bytes, length);
    bitmap->file_length = length;
    bitmap_finish(arena, bitmap);
    return bitmap;
}

struct image_file image_file_of(struct arena *arena, const struct bitmap *bitmap)
{
    if (bitmap->file)
        return (struct image_file){bitmap->file, bitmap->file_length,
                                   is_jpeg(bitmap->file, bitmap->file_length)};
    const struct bitmap_level *level = bitmap->levels;
    const size_t count = (size_t)level->width * level->height;
    const size_t channels = bitmap->has_holes ? 4 : 3;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = level->width,
                       .height = level->height,
                       .format = bitmap->has_holes ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB};
    uint8_t *pixels = arena_zeroed(arena, count, channels);
    for (size_t i = 0; i < count * channels; i++)
        pixels[i] = (uint8_t)rgba_channel(level->texels[i / channels], (int)(i % channels));
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *bytes = arena_zeroed(arena, length, 1);
    if (!png_image_write_to_memory(&image, bytes, &length, 0, pixels, 0, NULL))
        memory_fail();
    return (struct image_file){bytes, length, false};
}
