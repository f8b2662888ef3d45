#include "src/base/text.h"

#include "src/base/arena.h"
#include "src/base/memory.h"
#include "src/base/utf8.h"

#include <assert.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_reserve(struct text *text, size_t count)
{
    if (count >= text->capacity - text->length) {
        const size_t capacity = MAX(text->capacity * 2, text->length + count + 64);
        text->bytes = memory_resize(text->bytes, capacity, 1);
        text->capacity = capacity;
        text->bytes[text->length] = '\0';
    }
    return text->bytes + text->length;
}

void text_set_length(struct text *text, size_t length)
{
    assert(length == 0 || length < text->capacity);
    text->length = length;
    if (text->bytes)
        text->bytes[length] = '\0';
}

void text_append(struct text *text, const char *bytes, size_t length)
{
    if (length == 0)
        return;
    memcpy(text_reserve(text, length), bytes, length);
    text_set_length(text, text->length + length);
}

void text_add(struct text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

void text_repeat(struct text *text, char byte, size_t count)
{
    memset(text_reserve(text, count), byte, count);
    text_set_length(text, text->length + count);
}

void text_format(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *room = text_reserve(text, length);
    va_start(arguments, format);
    vsnprintf(room, length + 1, format, arguments);
    va_end(arguments);
    text->length += length;
}

void text_splice(struct text *text, size_t begin, size_t end, const char *bytes, size_t length)
{
    assert(begin <= end && end <= text->length);
    text_reserve(text, length);
    memmove(text->bytes + begin + length, text->bytes + end, text->length - end);
    memcpy(text->bytes + begin, bytes, length);
    text_set_length(text, text->length - (end - begin) + length);
}

void text_add_float(struct text *text, double number)
{
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number + 0.0); /* -0 prints as 0 */
        if (strtod(digits, NULL) == number)
            break;
    }
    text_add(text, digits);
}

void text_add_count(struct text *text, uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            text_add(text, ",");
        text_append(text, &digits[i], 1);
    }
}

void text_add_size(struct text *text, uint64_t bytes)
{
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double size = (double)bytes;
    size_t unit = 0;
    for (; size >= 1024; unit++)
        size /= 1024;
    text_format(text, "%.*f %s", unit > 0 && size < 100 ? 1 : 0, size, units[unit]);
}

void text_add_quoted(struct text *text, const char *bytes, size_t length)
{
    static const char special[] = "\"\\\n\t\r";
    static const char escapes[] = "\"\\ntr";
    text_add(text, "\"");
    for (size_t at = 0; at < length;) {
        const struct utf8_char read = utf8_read(bytes + at, length - at);
        const char *found = memchr(special, bytes[at], sizeof special - 1);
        if (found)
            text_format(text, "\\%c", escapes[found - special]);
        else if (!read.valid)
            text_add(text, "\\ufffd");
        else if (read.width < 0 && read.code <= 0xffff)
            text_format(text, "\\u%04x", read.code);
        else
            text_append(text, bytes + at, read.length);
        at += read.length;
    }
    text_add(text, "\"");
}

size_t text_add_printable(struct text *text, const char *bytes, size_t length)
{
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        const struct utf8_char read = utf8_read(bytes + at, length - at);
        if (read.width >= 0)
            text_append(text, bytes + at, read.length);
        else
            text_add(text, read.code == '\t' ? " " : "?");
        width += read.width >= 0 ? (size_t)read.width : 1;
        at += read.length;
    }
    return width;
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

char *arena_quoted(struct arena *arena, const char *string)
{
    struct text quoted = {0};
    text_add_quoted(&quoted, string, strlen(string));
    char *copy = arena_string(arena, quoted.bytes, quoted.length);
    text_free(&quoted);
    return copy;
}
