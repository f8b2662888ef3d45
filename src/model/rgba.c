#include "src/model/rgba.h"

#include "src/maths/maths.h"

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

double srgb_to_linear(double encoded)
{
    return encoded <= 0.04045 ? encoded / 12.92 : maths_pow((encoded + 0.055) / 1.055, 2.4);
}

double srgb_from_linear(double light)
{
    if (light >= 1)
        return 1;
    return light <= 0.0031308 ? light * 12.92 : 1.055 * maths_pow(light, 1 / 2.4) - 0.055;
}

uint32_t rgba_along(const uint32_t *colours, size_t count, double share)
{
    const double place = CLAMP(share, 0, 1) * (double)(count - 1);
    const size_t before = (size_t)place;
    uint32_t channels[3];
    for (int i = 0; i < 3; i++) {
        const double low = rgba_channel(colours[before], i);
        const double high = rgba_channel(colours[MIN(before + 1, count - 1)], i);
        channels[i] = rgba_byte((low + (high - low) * (place - (double)before)) / 255);
    }
    return rgba_pack(channels[0], channels[1], channels[2], RGBA_OPAQUE);
}
