#include "src/io/scanner.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_SHOWN = 30, MOST_DIGITS = 400 };

struct scanner scanner_start(struct arena *arena, const char *path, const char *bytes,
                             size_t length)
{
    assert(bytes[length] == '\0');
    return (struct scanner){arena, path, bytes,
                            bytes + (strncmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0),
                            .end = bytes + length};
}

const char *scanner_message(const struct scanner *scanner, const char *format, va_list arguments)
{
    const char *cause = arena_vformat(scanner->arena, format, arguments);
    if (scanner->is_binary)
        return arena_format(scanner->arena, "%s: at offset %zu: %s", scanner->path,
                            scanner->offset + (size_t)(scanner->at - scanner->begin), cause);
    size_t line = 1;
    for (const char *at = scanner->begin; at < scanner->at; at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return arena_format(scanner->arena, "%s:%zu: %s", scanner->path, line, cause);
}

bool scanner_fail(struct scanner *scanner, const char *format, ...)
{
    if (scanner->error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    scanner->error = scanner_message(scanner, format, arguments);
    va_end(arguments);
    return false;
}

bool scanner_expected(struct scanner *scanner, const char *wanted, struct word found)
{
    if (found.length == 0)
        return scanner_fail(scanner, "expected %s, but the %s ends", wanted,
                            scanner->at == scanner->end ? "file" : "line");
    return scanner_fail(scanner, "expected %s, not '%.*s'", wanted,
                        (int)MIN(found.length, MOST_SHOWN), found.text);
}

bool scanner_check_encoding(struct scanner *scanner)
{
    const char *at = scanner->begin;
    const bool is_wide = scanner->end - at >= 4 &&
                         (strncmp(at, "\xff\xfe", 2) == 0 || strncmp(at, "\xfe\xff", 2) == 0 ||
                          (!at[0] != !at[1] && !at[0] == !at[2] && !at[1] == !at[3]));
    return !is_wide || scanner_fail(scanner, "this is UTF-16; save it with the encoding UTF-8");
}

/* The bytes of the space at a place, or 0. The DOS end-of-file mark counts as one. */
static size_t space_at(const char *at)
{
    if (*at == ' ' || *at == '\t' || *at == '\f' || *at == '\x1a')
        return 1;
    if (*at == '\\' && is_line_end(at[1]))
        return at[1] == '\r' && at[2] == '\n' ? 3 : 2;
    return at[0] == '\xc2' && at[1] == '\xa0' ? 2 : 0;
}

static void skip_spaces(struct scanner *scanner)
{
    while (space_at(scanner->at))
        scanner->at += space_at(scanner->at);
}

struct word scan_word(struct scanner *scanner)
{
    skip_spaces(scanner);
    const char *start = scanner->at;
    while (*start != '#' && scanner->at < scanner->end && !is_line_end(*scanner->at) &&
           !space_at(scanner->at))
        scanner->at++;
    return (struct word){start, (size_t)(scanner->at - start)};
}

struct word scan_any_word(struct scanner *scanner)
{
    struct word word = scan_word(scanner);
    while (word.length == 0 && scan_line(scanner))
        word = scan_word(scanner);
    return word;
}

struct word scan_rest(struct scanner *scanner)
{
    skip_spaces(scanner);
    const char *start = scanner->at;
    const char *end = start;
    while (scanner->at < scanner->end && !is_line_end(*scanner->at)) {
        end = ++scanner->at;
        skip_spaces(scanner);
    }
    return (struct word){start, (size_t)(end - start)};
}

const char *line_end(const struct scanner *scanner, const char *at)
{
    while (at < scanner->end && !is_line_end(*at))
        at += *at ? strcspn(at, "\r\n") : 1;
    return at;
}

bool scan_line(struct scanner *scanner)
{
    scanner->at = line_end(scanner, scanner->at);
    if (scanner->at < scanner->end)
        scanner->at += scanner->at[0] == '\r' && scanner->at[1] == '\n' ? 2 : 1;
    return scanner->at < scanner->end;
}

bool word_is(struct word word, const char *text)
{
    return word.length == strlen(text) && strncasecmp(word.text, text, word.length) == 0;
}

static bool parse_number(struct word word, double *number)
{
    char digits[MOST_DIGITS + 1];
    const size_t length = MIN(word.length, MOST_DIGITS);
    memcpy(digits, word.text, length);
    digits[length] = '\0';
    char *comma = strchr(digits, ',');
    if (comma && comma[1])
        *comma = '.';
    char *end;
    *number = strtod(digits, &end);
    /* Microsoft's library wrote 1.#INF, 1.#QNAN and -1.#IND. */
    if (end > digits && end[-1] == '.' && end[0] == '#' && end[1] && strchr("IQS", end[1])) {
        *number = NAN;
        return true;
    }
    return length > 0 && (size_t)(end - digits) == word.length;
}

bool word_is_number(struct word word, double *number)
{
    return parse_number(word, number) && isfinite(*number);
}

bool word_number(struct scanner *scanner, struct word word, double *number)
{
    return word_is_number(word, number) || scanner_expected(scanner, "a number", word);
}

bool word_any_number(struct scanner *scanner, struct word word, double *number)
{
    return parse_number(word, number) || scanner_expected(scanner, "a number", word);
}
