/* A growable, terminated string of bytes on the heap. A zeroed text is empty. */
#ifndef CORBEL_BASE_TEXT_H
#define CORBEL_BASE_TEXT_H

#include "src/base/common.h"

struct arena;

struct text {
    char *bytes;
    size_t length;
    size_t capacity;
};

static inline const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

/* Room for `count` more bytes, at the returned address. Follow it with text_set_length. */
char *text_reserve(struct text *text, size_t count);

/* Cuts the text short, or takes in bytes written after text_reserve. */
void text_set_length(struct text *text, size_t length);

void text_append(struct text *text, const char *bytes, size_t length);
void text_add(struct text *text, const char *string);
void text_repeat(struct text *text, char byte, size_t count);
void text_format(struct text *text, const char *format, ...) PRINTF_LIKE(2);

/* Replaces the bytes from `begin` up to `end`. */
void text_splice(struct text *text, size_t begin, size_t end, const char *bytes, size_t length);

/* The fewest digits that read back as exactly `number`. */
void text_add_float(struct text *text, double number);

/* A count with commas between the thousands. */
void text_add_count(struct text *text, uint64_t count);

/* A size such as "1.5 MiB". */
void text_add_size(struct text *text, uint64_t bytes);

/* A JSON string in quotes, which is also safe to show on a terminal. */
void text_add_quoted(struct text *text, const char *bytes, size_t length);

/* Users' text made safe for a terminal: a tab becomes a space, and other controls and stray bytes
 * become '?'. Returns its width in cells. */
size_t text_add_printable(struct text *text, const char *bytes, size_t length);

/* The same as text_add_quoted, in an arena. */
char *arena_quoted(struct arena *arena, const char *string);

void text_free(struct text *text);

#endif
