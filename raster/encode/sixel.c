#include "raster/encode/sixel.h"

#include "raster/encode/palette.h"
#include "src/base/memory.h"

#include <endian.h>
#include <string.h>

/* Columns are read a word at a time. */
enum { WORD = sizeof(uint64_t) };
#define EACH_BYTE UINT64_C(0x0101010101010101)

_Static_assert((int)FLAT_RUN == (int)WORD, "a flat run fills a word of columns");

struct encoding {
    const struct image *image;
    struct sixel_options options;
    struct stop *stop;
    struct text *out;
    struct arena arena;
    struct palette palette;
    /* For one band: each colour's column of six bits at each x, and the columns that it spans. */
    uint8_t *columns;
    size_t stride; /* leaves an empty word after each colour's columns */
    bool used[PALETTE_MAX_COLOURS + 1];
    int first[PALETTE_MAX_COLOURS];
    int end[PALETTE_MAX_COLOURS];
    bool finished;
};

static inline char *put_number(char *to, int number)
{
    if (number >= 100)
        to = put_number(to, number / 10);
    else if (number >= 10)
        *to++ = (char)('0' + number / 10);
    *to++ = (char)('0' + number % 10);
    return to;
}

/* It may write up to three bytes past the end that it returns. */
static inline char *put_run(char *to, uint8_t bits, int length)
{
    if (length > 3) {
        *to++ = '!';
        to = put_number(to, length);
        length = 1;
    }
    memset(to, '?' + bits, 4);
    return to + length;
}

static uint64_t word_at(const uint8_t *columns)
{
    uint64_t word;
    memcpy(&word, columns, WORD);
    return le64toh(word);
}

/* The first position from `x` on whose column is not `bits`. There has to be one. */
static int skip_equal(const uint8_t *columns, int x, uint8_t bits)
{
    for (;; x += WORD) {
        const uint64_t differences = word_at(columns + x) ^ bits * EACH_BYTE;
        if (differences)
            return x + __builtin_ctzll(differences) / 8;
    }
}

static void add_to_word(uint8_t *columns, uint64_t bits)
{
    const uint64_t word = htole64(word_at(columns) | bits);
    memcpy(columns, &word, WORD);
}

static uint8_t *columns_of(const struct encoding *encoding, int colour)
{
    return encoding->columns + (size_t)colour * encoding->stride;
}

static void gather_row(struct encoding *encoding, const uint32_t *pixels, uint8_t bits)
{
    const size_t width = (size_t)encoding->image->width;
    const size_t stride = encoding->stride;
    const uint32_t *by_shade = encoding->palette.by_shade;
    uint8_t *columns = encoding->columns;
    for (size_t x = 0; x < width; x += FLAT_RUN) {
        if (x + FLAT_RUN <= width && starts_flat_run(pixels + x)) {
            const uint32_t colour = by_shade[shade_of(pixels[x])];
            add_to_word(&columns[colour * stride + x], bits * EACH_BYTE);
            encoding->used[colour] = true;
            continue;
        }
        for (size_t k = x; k < MIN(x + FLAT_RUN, width); k++) {
            const uint32_t colour = by_shade[shade_of(pixels[k])];
            columns[colour * stride + k] |= bits;
            encoding->used[colour] = true;
        }
    }
}

static void find_span(struct encoding *encoding, int colour)
{
    const uint8_t *columns = columns_of(encoding, colour);
    int last_word = (encoding->image->width - 1) / WORD * WORD;
    while (!word_at(columns + last_word))
        last_word -= WORD;
    encoding->first[colour] = skip_equal(columns, 0, 0);
    encoding->end[colour] = last_word + WORD - __builtin_clzll(word_at(columns + last_word)) / 8;
}

static void gather_band(struct encoding *encoding, int top)
{
    const struct image *image = encoding->image;
    const int zoom = encoding->options.zoom;
    const int rows = MIN(SIXEL_BAND / zoom, image->height - top);
    memset(encoding->used, 0, sizeof encoding->used);

    for (int row = 0; row < rows; row++)
        gather_row(encoding, image->pixels + (size_t)(top + row) * (size_t)image->width,
                   (uint8_t)(((1 << zoom) - 1) << (row * zoom)));
    for (int colour = 0; colour < encoding->palette.count; colour++)
        if (encoding->used[colour])
            find_span(encoding, colour);
}

/* Writes a colour's columns from position `x`, and clears them. */
static void write_colour(struct encoding *encoding, int colour, int x)
{
    const int zoom = encoding->options.zoom;
    const int first = encoding->first[colour];
    const int end = encoding->end[colour];
    uint8_t *columns = columns_of(encoding, colour);
    char *to = text_reserve(encoding->out, (size_t)(end - first) * 3 + 24);
    *to++ = '#';
    to = put_run(put_number(to, colour), 0, (first - x) * zoom);
    for (x = first; x < end;) {
        const int start = x;
        x = skip_equal(columns, x, columns[start]);
        to = put_run(to, columns[start], (x - start) * zoom);
    }
    text_set_length(encoding->out, (size_t)(to - encoding->out->bytes));
    memset(columns + first, 0, (size_t)(end - first));
}

/* Colours that do not overlap follow each other without going back to the left edge. */
static void write_band(struct encoding *encoding)
{
    int order[PALETTE_MAX_COLOURS];
    int count = 0;
    for (int colour = 0; colour < encoding->palette.count; colour++) {
        if (!encoding->used[colour])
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
    palette_choose(&encoding->arena, image, encoding->options.colours, &encoding->palette);
    encoding->stride = (size_t)image->width + 2 * WORD;
    encoding->columns =
        ARENA_ARRAY(&encoding->arena, uint8_t, encoding->stride * (PALETTE_CLEAR + 1));

    text_format(out, "\033P0;1q\"1;1;%d;%d", image->width * zoom, image->height * zoom);
    for (int i = 0; i < encoding->palette.count; i++) {
        text_format(out, "#%d;2", i);
        for (int c = 0; c < 3; c++)
            text_format(out, ";%u",
                        (rgba_channel(encoding->palette.colours[i], c) * 100 + 127) / 255);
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
