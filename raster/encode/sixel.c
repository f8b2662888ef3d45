#include "raster/encode/sixel.h"

#include "raster/encode/palette.h"
#include "src/base/memory.h"

#include <string.h>

struct encoding {
    const struct image *image;
    struct sixel_options options;
    struct stop *stop;
    struct text *out;
    struct arena arena;
    struct paletted paletted;
    /* For one band: each colour's column of six bits at each x, and the columns that it spans. */
    uint8_t *columns;
    int first[PALETTE_MAX_COLOURS + 1];
    int end[PALETTE_MAX_COLOURS + 1];
    bool finished;
};

static char *put_number(char *to, int number)
{
    char digits[12];
    int count = 0;
    do {
        digits[count++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    while (count > 0)
        *to++ = digits[--count];
    return to;
}

static char *put_run(char *to, uint8_t bits, int length)
{
    if (length > 3) {
        *to++ = '!';
        to = put_number(to, length);
        length = 1;
    }
    while (length-- > 0)
        *to++ = (char)('?' + bits);
    return to;
}

static uint8_t *columns_of(const struct encoding *encoding, uint32_t colour)
{
    return encoding->columns + (size_t)colour * (size_t)encoding->image->width;
}

static void gather_band(struct encoding *encoding, int top)
{
    const int width = encoding->image->width;
    const int zoom = encoding->options.zoom;
    for (int colour = 0; colour <= PALETTE_CLEAR; colour++) {
        encoding->first[colour] = width;
        encoding->end[colour] = 0;
    }
    for (int row = 0; row < SIXEL_BAND / zoom && top + row < encoding->image->height; row++) {
        const uint32_t *pixels = encoding->paletted.pixels + (size_t)(top + row) * (size_t)width;
        const uint8_t bits = (uint8_t)(((1 << zoom) - 1) << (row * zoom));
        for (int x = 0; x < width;) {
            const uint32_t colour = pixels[x];
            uint8_t *columns = columns_of(encoding, colour);
            encoding->first[colour] = MIN(encoding->first[colour], x);
            for (; x < width && pixels[x] == colour; x++)
                columns[x] |= bits;
            encoding->end[colour] = MAX(encoding->end[colour], x);
        }
    }
}

/* Writes a colour's columns from position `x`, and clears them. */
static void write_colour(struct encoding *encoding, int colour, int x)
{
    const int zoom = encoding->options.zoom;
    const int first = encoding->first[colour];
    const int end = encoding->end[colour];
    uint8_t *columns = columns_of(encoding, (uint32_t)colour);
    char *to = text_reserve(encoding->out, (size_t)(end - first) * 3 + 24);
    *to++ = '#';
    to = put_run(put_number(to, colour), 0, (first - x) * zoom);
    for (x = first; x < end;) {
        const int start = x;
        while (x < end && columns[x] == columns[start])
            x++;
        to = put_run(to, columns[start], (x - start) * zoom);
    }
    text_set_length(encoding->out, (size_t)(to - encoding->out->bytes));
    memset(columns + first, 0, (size_t)(end - first));
    encoding->end[colour] = 0;
}

/* Colours that do not overlap follow each other without going back to the left edge. */
static void write_band(struct encoding *encoding)
{
    int order[PALETTE_MAX_COLOURS];
    int count = 0;
    for (int colour = 0; colour < encoding->paletted.count; colour++) {
        if (encoding->end[colour] == 0)
            continue;
        int at = count++;
        for (; at > 0 && encoding->first[order[at - 1]] > encoding->first[colour]; at--)
            order[at] = order[at - 1];
        order[at] = colour;
    }
    while (count > 0) {
        int x = 0;
        int left_over = 0;
        for (int i = 0; i < count; i++) {
            const int end = encoding->end[order[i]];
            if (encoding->first[order[i]] < x) {
                order[left_over++] = order[i];
                continue;
            }
            write_colour(encoding, order[i], x);
            x = end;
        }
        count = left_over;
        if (count > 0)
            text_add(encoding->out, "$");
    }
}

static void encode(void *context)
{
    struct encoding *encoding = context;
    const struct image *image = encoding->image;
    const int zoom = encoding->options.zoom;
    struct text *out = encoding->out;
    palette_reduce(&encoding->arena, image, encoding->options.colours, &encoding->paletted);
    encoding->columns =
        ARENA_ARRAY(&encoding->arena, uint8_t, (size_t)image->width * (PALETTE_CLEAR + 1));

    text_format(out, "\033P0;1q\"1;1;%d;%d", image->width * zoom, image->height * zoom);
    for (int i = 0; i < encoding->paletted.count; i++) {
        text_format(out, "#%d;2", i);
        for (int c = 0; c < 3; c++)
            text_format(out, ";%u",
                        (rgba_channel(encoding->paletted.colours[i], c) * 100 + 127) / 255);
    }
    for (int top = 0; top < image->height; top += SIXEL_BAND / zoom) {
        if (stop_requested(encoding->stop))
            return;
        if (top > 0) /* one after the last band would scroll some terminals */
            text_add(out, "-");
        gather_band(encoding, top);
        write_band(encoding);
    }
    text_add(out, "\033\\");
    encoding->finished = true;
}

bool encode_sixel(const struct image *image, struct sixel_options options, struct stop *stop,
                  struct text *out)
{
    struct encoding encoding = {image, options, stop, .out = out};
    const bool had_memory = memory_guard(encode, &encoding);
    arena_free(&encoding.arena);
    if (!had_memory)
        memory_fail();
    return encoding.finished;
}
