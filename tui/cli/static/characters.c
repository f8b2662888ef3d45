/* The wide-character calls that Corbel and ncurses make, for UTF-8. Those of a static glibc know
 * only ASCII unless the system has locale files of their own version. */
#include "tui/cli/static/contents.h"

#include <errno.h>
#include <wchar.h>

#define INVALID ((size_t)-1)
#define INCOMPLETE ((size_t)-2)

enum { MOST_BYTES = 4 };

/* The linker's --wrap gives these names their meaning. */
size_t utf8_mbrtowc(wchar_t *wide, const char *bytes, size_t length,
                    mbstate_t *state) __asm__("__wrap_mbrtowc");
size_t utf8_wcrtomb(char *bytes, wchar_t wide, mbstate_t *state) __asm__("__wrap_wcrtomb");
int utf8_wcwidth(wchar_t wide) __asm__("__wrap_wcwidth");
int utf8_iswalpha(wint_t wide) __asm__("__wrap_iswalpha");
int utf8_iswprint(wint_t wide) __asm__("__wrap_iswprint");

/* The bytes of its shortest form; 0 if it is no character. */
static size_t encoded_length(uint32_t code)
{
    if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return 0;
    return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : MOST_BYTES;
}

static size_t refuse(void)
{
    errno = EILSEQ;
    return INVALID;
}

/* It keeps no state: after INCOMPLETE its callers start again from the character's first byte. */
size_t utf8_mbrtowc(wchar_t *wide, const char *bytes, size_t length, mbstate_t *state)
{
    (void)state;
    if (!bytes)
        return 0;
    if (length == 0)
        return INCOMPLETE;
    uint32_t code = (unsigned char)bytes[0];
    if (code >= 0x80 && (code < 0xc2 || code > 0xf4))
        return refuse();
    const size_t count = code < 0x80 ? 1 : code < 0xe0 ? 2 : code < 0xf0 ? 3 : MOST_BYTES;
    if (count > 1)
        code &= 0x7fU >> count;
    for (size_t i = 1; i < count; i++) {
        if (i == length)
            return INCOMPLETE;
        if (((unsigned char)bytes[i] & 0xc0) != 0x80)
            return refuse();
        code = code << 6 | ((unsigned char)bytes[i] & 0x3fU);
    }
    if (encoded_length(code) != count)
        return refuse();
    if (wide)
        *wide = (wchar_t)code;
    return code ? count : 0;
}

size_t utf8_wcrtomb(char *bytes, wchar_t wide, mbstate_t *state)
{
    static const unsigned char marks[MOST_BYTES + 1] = {0, 0, 0xc0, 0xe0, 0xf0};
    (void)state;
    if (!bytes)
        return 1;
    uint32_t code = (uint32_t)wide;
    const size_t count = encoded_length(code);
    if (count == 0)
        return refuse();
    for (size_t i = count - 1; i > 0; i--, code >>= 6)
        bytes[i] = (char)(0x80 | (code & 0x3f));
    bytes[0] = (char)(marks[count] | code);
    return count;
}

static const struct character_run *run_of(uint32_t code)
{
    size_t first = 0;
    for (size_t end = character_run_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        if (character_runs[middle].first <= code)
            first = middle;
        else
            end = middle;
    }
    return &character_runs[first];
}

int utf8_wcwidth(wchar_t wide)
{
    return run_of((uint32_t)wide)->width;
}

int utf8_iswalpha(wint_t wide)
{
    return run_of(wide)->is_letter;
}

int utf8_iswprint(wint_t wide)
{
    return wide != 0 && run_of(wide)->width >= 0;
}
