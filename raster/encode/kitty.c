#include "raster/encode/kitty.h"

/* A chunk may hold 4096 characters. */
enum { CHUNK_BYTES = 4096 / 4 * 3 };

static void add_base64(struct text *out, const unsigned char *bytes, size_t length)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *to = text_reserve(out, length / 3 * 4 + 4);
    for (size_t at = 0; at < length; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < length ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            *to++ = (char)(at + i <= length ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    text_set_length(out, (size_t)(to - out->bytes));
}

bool encode_iterm(const struct image *image, const char *keys, struct stop *stop, struct text *out)
{
    struct text png = {0};
    const bool finished = encode_png(image, NULL, stop, &png);
    if (finished) {
        text_format(out, "\033]1337;File=inline=1;size=%zu%s:", png.length, keys);
        add_base64(out, (const unsigned char *)png.bytes, png.length);
        text_add(out, "\a");
    }
    text_free(&png);
    return finished;
}

bool encode_kitty(const struct image *image, const char *keys, struct stop *stop, struct text *out)
{
    struct text png = {0};
    const bool finished = encode_png(image, NULL, stop, &png);
    for (size_t at = 0; finished && at < png.length; at += CHUNK_BYTES) {
        const size_t length = MIN(png.length - at, CHUNK_BYTES);
        text_add(out, "\033_G");
        if (at == 0)
            text_format(out, "a=T,f=100%s,", keys);
        text_format(out, "q=2,m=%d;", at + length < png.length);
        add_base64(out, (const unsigned char *)png.bytes + at, length);
        text_add(out, "\033\\");
    }
    text_free(&png);
    return finished;
}
