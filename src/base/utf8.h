/* UTF-8 through the C library, whatever the user's locale. */
#ifndef CORBEL_BASE_UTF8_H
#define CORBEL_BASE_UTF8_H

#include "src/base/common.h"

enum { UTF8_MAX_BYTES = 4 };

struct utf8_char {
    uint32_t code;
    uint32_t length; /* in bytes; 1 if not valid */
    int width;       /* in terminal cells; negative if it must not be shown */
    bool valid;
    bool letter;
};

/* The first character of `length` > 0 bytes. */
struct utf8_char utf8_read(const char *bytes, size_t length);

/* Returns the number of bytes written: 0 if `code` is no character. */
size_t utf8_write(uint32_t code, char bytes[UTF8_MAX_BYTES]);

/* The offset of the first byte that is NUL or not UTF-8, or `length`. */
size_t utf8_valid_length(const char *bytes, size_t length);

static inline bool utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

#endif
