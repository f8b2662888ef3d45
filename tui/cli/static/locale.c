/* The one-file program reads no locale files, since those of another glibc can crash it. Whether
 * the terminal takes UTF-8 is judged by the locale's name alone. */
#include "src/base/common.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* The linker's --wrap gives these names their meaning. */
const char *named_setlocale(int category, const char *name) __asm__("__wrap_setlocale");
locale_t plain_newlocale(int categories, const char *name,
                         locale_t base) __asm__("__wrap_newlocale");
locale_t real_newlocale(int categories, const char *name,
                        locale_t base) __asm__("__real_newlocale");
const char *named_langinfo(nl_item item) __asm__("__wrap_nl_langinfo");
const char *real_langinfo(nl_item item) __asm__("__real_nl_langinfo");

static bool wants_utf8(void)
{
    static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    for (size_t i = 0; i < COUNT_OF(variables); i++) {
        const char *name = getenv(variables[i]);
        if (name && *name)
            return strcasestr(name, "UTF-8") || strcasestr(name, "UTF8");
    }
    return false;
}

const char *named_setlocale(int category, const char *name)
{
    (void)name;
    return category == LC_CTYPE && wants_utf8() ? "C.UTF-8" : "C";
}

locale_t plain_newlocale(int categories, const char *name, locale_t base)
{
    (void)name;
    return real_newlocale(categories, "C", base);
}

const char *named_langinfo(nl_item item)
{
    return item == CODESET && wants_utf8() ? "UTF-8" : real_langinfo(item);
}
