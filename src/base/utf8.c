#include "src/base/utf8.h"

#include <locale.h>
#include <pthread.h>
#include <wchar.h>
#include <wctype.h>

enum { LAST_CODE = 0x10ffff };

static pthread_once_t locale_once = PTHREAD_ONCE_INIT;
static locale_t utf8_locale;

static void open_locale(void)
{
    utf8_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
}

/* Returns the locale to go back to. */
static locale_t enter_utf8(void)
{
    pthread_once(&locale_once, open_locale);
    return uselocale(utf8_locale);
}

/* These would reorder the text around them on the screen. */
static bool is_direction_control(uint32_t code)
{
    return (code >= 0x202a && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
}

struct utf8_char utf8_read(const char *bytes, size_t length)
{
    const locale_t outer = enter_utf8();
    struct utf8_char read = {.code = (unsigned char)bytes[0], .length = 1, .width = -1};
    mbstate_t state = {0};
    wchar_t wide;
    const size_t used = mbrtowc(&wide, bytes, length, &state);
    if (used <= UTF8_MAX_BYTES && (uint32_t)wide <= LAST_CODE) {
        read.code = (uint32_t)wide;
        read.length = (uint32_t)MAX(used, 1);
        read.width = wide == 0 || is_direction_control(read.code) ? -1 : wcwidth(wide);
        read.valid = true;
        read.letter = iswalpha((wint_t)wide) != 0;
    }
    uselocale(outer);
    return read;
}

size_t utf8_write(uint32_t code, char bytes[UTF8_MAX_BYTES])
{
    if (code > LAST_CODE)
        return 0;
    const locale_t outer = enter_utf8();
    mbstate_t state = {0};
    const size_t written = wcrtomb(bytes, (wchar_t)code, &state);
    uselocale(outer);
    return written <= UTF8_MAX_BYTES ? written : 0;
}

size_t utf8_valid_length(const char *bytes, size_t length)
{
    size_t at = 0;
    while (at < length && bytes[at]) {
        if ((unsigned char)bytes[at] < 0x80) {
            at++;
            continue;
        }
        const struct utf8_char read = utf8_read(bytes + at, length - at);
        if (!read.valid)
            break;
        at += read.length;
    }
    return at;
}
