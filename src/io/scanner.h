/* Reading a text format word by word, as any program or person may have written it. */
#ifndef CORBEL_IO_SCANNER_H
#define CORBEL_IO_SCANNER_H

#include "src/base/arena.h"

struct scanner {
    struct arena *arena; /* for the error */
    const char *path;
    const char *begin;
    const char *at;
    const char *end; /* a zero byte follows it */
    bool is_binary;  /* errors give an offset, and not a line */
    const char *error;
    size_t offset; /* of `begin` in a binary file */
};

struct word {
    const char *text;
    size_t length; /* 0 at the end of a line */
};

/* Passes over a byte-order mark. */
struct scanner scanner_start(struct arena *arena, const char *path, const char *bytes,
                             size_t length);

/* A message that begins with the file's name and the line or offset that has been reached. */
const char *scanner_message(const struct scanner *scanner, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));

/* Records the first error, with its place, and returns false. */
bool scanner_fail(struct scanner *scanner, const char *format, ...) PRINTF_LIKE(2);

/* The same for a word that is not what was wanted. */
bool scanner_expected(struct scanner *scanner, const char *wanted, struct word found);

/* False after an error if the file is in an encoding of two bytes a letter. */
bool scanner_check_encoding(struct scanner *scanner);

/* The next on this line. A word that starts with # ends the line, and a backslash continues it. */
struct word scan_word(struct scanner *scanner);

/* The next on any line; empty at the end of the file. */
struct word scan_any_word(struct scanner *scanner);

/* The rest of the line, without the spaces around it. */
struct word scan_rest(struct scanner *scanner);

static inline bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Of the line that a place is on. */
const char *line_end(const struct scanner *scanner, const char *at);

/* Goes to the start of the next line. False if there is none. */
bool scan_line(struct scanner *scanner);

/* In either case. */
bool word_is(struct word word, const char *text);

/* A finite number, with a decimal point or comma. False after an error. */
bool word_number(struct scanner *scanner, struct word word, double *number);

/* The same without an error. */
bool word_is_number(struct word word, double *number);

/* The same as word_number, or one that is not finite, as any C library prints it. */
bool word_any_number(struct scanner *scanner, struct word word, double *number);

#endif
