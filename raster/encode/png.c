#include "raster/encode/png.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "src/base/array.h"
#include "src/base/memory.h"
#include "src/model/rgba.h"

/* The stripes depend on the picture alone, so any number of threads gives the same bytes. */
enum { STRIPE_BYTES = 256 << 10 };

struct stripe {
    struct text filtered; /* only while it is being packed */
    struct text packed;
    uLong checksum;
    size_t length; /* before packing */
};

struct encoding {
    const struct image *image;
    struct pool *pool;
    struct stop *stop;
    struct text *out;
    struct png_frame *frame; /* NULL for a still picture */
    size_t channels;
    int stripe_rows;
    size_t stripe_count;
    struct stripe *stripes;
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

/* Each byte less the one above it. It writes one byte past the row. */
static void filter_row(const struct encoding *encoding, int y, uint8_t *to)
{
    const uint32_t high_bits = 0x80808080;
    const uint32_t *row = image_row(encoding->image, y);
    const uint32_t *end = row + encoding->image->width;
    const size_t channels = encoding->channels;
    const uint32_t *above = y > 0 ? row - encoding->image->width : row;
    const uint32_t kept = y > 0 ? UINT32_MAX : 0;
    *to++ = PNG_FILTER_VALUE_UP;
    for (; row < end; row++, above++, to += channels) {
        const uint32_t less = *above & kept;
        const uint32_t difference =
            ((*row | high_bits) - (less & ~high_bits)) ^ ((*row ^ ~less) & high_bits);
        UNROLLED_FOR (int i = 0; i < 4; i++)
            to[i] = (uint8_t)rgba_channel(difference, i);
    }
}

/* A stripe ends on a whole byte, so one after another they make a single deflate stream. */
static void deflate_stripe(struct stripe *stripe, bool is_last)
{
    const size_t room = compressBound(stripe->length) + stripe->length / 8 + 64;
    z_stream stream = {.next_in = (Bytef *)stripe->filtered.bytes,
                       .avail_in = (uInt)stripe->length,
                       .next_out = (Bytef *)text_reserve(&stripe->packed, room),
                       .avail_out = (uInt)room};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, MAX_MEM_LEVEL - 1,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_fail();
    deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
    deflateEnd(&stream);
    text_set_length(&stripe->packed, stripe->packed.length + stream.total_out);
}

static void pack_stripe(void *context, size_t index, int thread)
{
    (void)thread;
    const struct encoding *encoding = context;
    struct stripe *stripe = &encoding->stripes[index];
    if (stop_requested(encoding->stop))
        return;
    const int top = (int)index * encoding->stripe_rows;
    const int rows = MIN(encoding->stripe_rows, encoding->image->height - top);
    const size_t row_bytes = 1 + (size_t)encoding->image->width * encoding->channels;
    stripe->length = (size_t)rows * row_bytes;
    uint8_t *filtered = (uint8_t *)text_reserve(&stripe->filtered, stripe->length + 1);
    for (int y = 0; y < rows; y++)
        filter_row(encoding, top + y, filtered + (size_t)y * row_bytes);
    stripe->checksum = adler32(1, filtered, (uInt)stripe->length);
    if (index == 0)
        text_add(&stripe->packed, "\x78\x01"); /* the zlib header */
    deflate_stripe(stripe, index + 1 == encoding->stripe_count);
    text_free(&stripe->filtered);
}

static bool is_first(const struct encoding *encoding)
{
    return !encoding->frame || encoding->frame->index == 0;
}

/* The first frame is also the picture that a reader of plain PNG shows. */
static void write_pixels(const struct encoding *encoding, const struct text *packed)
{
    png_structp png = encoding->png;
    if (is_first(encoding)) {
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep)packed->bytes,
                        packed->length);
        return;
    }
    png_byte number[4];
    png_save_uint_32(number, encoding->frame->chunks++);
    png_write_chunk_start(png, (png_const_bytep) "fdAT",
                          (png_uint_32)(sizeof number + packed->length));
    png_write_chunk_data(png, number, sizeof number);
    png_write_chunk_data(png, (png_const_bytep)packed->bytes, packed->length);
    png_write_chunk_end(png);
}

/* A delay is a fraction of 16-bit numbers. This divisor is exact for 24, 25, 30 and 60 a second. */
static void save_delay(png_byte to[4], double seconds)
{
    const double divisor = seconds <= 1 ? 60000 : 10;
    png_save_uint_16(to, (unsigned)CLAMP(round(seconds * divisor), 1, UINT16_MAX));
    png_save_uint_16(to + 2, (unsigned)divisor);
}

/* Each frame covers the whole picture and replaces it, which is what the zeros say. */
static void write_frame_control(const struct encoding *encoding)
{
    struct png_frame *frame = encoding->frame;
    png_byte animation[8] = {0};
    png_save_uint_32(animation, frame->count);
    if (is_first(encoding))
        png_write_chunk(encoding->png, (png_const_bytep) "acTL", animation, sizeof animation);
    png_byte control[26] = {0};
    png_save_uint_32(control, frame->chunks++);
    png_save_uint_32(control + 4, (png_uint_32)encoding->image->width);
    png_save_uint_32(control + 8, (png_uint_32)encoding->image->height);
    save_delay(control + 20, frame->seconds);
    png_write_chunk(encoding->png, (png_const_bytep) "fcTL", control, sizeof control);
}

static void write_stripes(const struct encoding *encoding)
{
    uLong checksum = 1;
    for (size_t i = 0; i < encoding->stripe_count; i++) {
        struct stripe *stripe = &encoding->stripes[i];
        checksum = adler32_combine(checksum, stripe->checksum, (z_off_t)stripe->length);
        if (i + 1 == encoding->stripe_count) {
            png_byte bytes[4];
            png_save_uint_32(bytes, (png_uint_32)checksum);
            text_append(&stripe->packed, (const char *)bytes, sizeof bytes);
        }
        write_pixels(encoding, &stripe->packed);
        text_free(&stripe->packed);
    }
}

static void encode(void *context)
{
    struct encoding *encoding = context;
    const struct image *image = encoding->image;
    const bool opaque = encoding->frame ? !encoding->frame->has_alpha : is_opaque(image);
    encoding->channels = opaque ? 3 : 4;
    encoding->stripe_rows = STRIPE_BYTES / (4 * image->width);
    const size_t count =
        (size_t)((image->height + encoding->stripe_rows - 1) / encoding->stripe_rows);
    encoding->stripes = memory_zeroed(count, sizeof *encoding->stripes);
    encoding->stripe_count = count;
    pool_for(encoding->pool, count, pack_stripe, encoding);
    if (stop_requested(encoding->stop))
        return;

    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    encoding->png = png;
    encoding->info = png_create_info_struct(png);
    if (!encoding->info)
        memory_fail();
    png_set_write_fn(png, encoding->out, on_write, on_flush);
    png_set_IHDR(png, encoding->info, (uint32_t)image->width, (uint32_t)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, encoding->info, PNG_sRGB_INTENT_PERCEPTUAL);
    if (is_first(encoding))
        png_write_info(png, encoding->info);
    if (encoding->frame)
        write_frame_control(encoding);
    write_stripes(encoding);
    if (!encoding->frame || ++encoding->frame->index == encoding->frame->count)
        png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    encoding->finished = true;
}

bool encode_png(const struct image *image, struct pool *pool, struct stop *stop, struct text *out)
{
    return encode_png_frame(image, NULL, pool, stop, out);
}

bool encode_png_frame(const struct image *image, struct png_frame *frame, struct pool *pool,
                      struct stop *stop, struct text *out)
{
    struct encoding encoding = {image, pool, stop, out, .frame = frame};
    const bool had_memory = memory_guard(encode, &encoding);
    png_destroy_write_struct(&encoding.png, &encoding.info);
    for (size_t i = 0; i < encoding.stripe_count; i++) {
        text_free(&encoding.stripes[i].filtered);
        text_free(&encoding.stripes[i].packed);
    }
    free(encoding.stripes);
    if (!had_memory)
        memory_fail();
    return encoding.finished;
}
