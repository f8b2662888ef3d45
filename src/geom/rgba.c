#include "src/geom/rgba.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

bool rgba_parse(const char *text, size_t length, uint32_t *rgba)
{
    if ((length != 7 && length != 9) || text[0] != '#')
        return false;
    for (size_t i = 1; i < length; i++)
        if (!isxdigit((unsigned char)text[i]))
            return false;
    char digits[] = "000000ff";
    memcpy(digits, text + 1, length - 1);
    *rgba = __builtin_bswap32((uint32_t)strtoul(digits, NULL, 16));
    return true;
}
