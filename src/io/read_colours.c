#include "src/io/read_colours.h"

/* Fractions pass 1 a little through rounding, and by more in bright light; but not by this much. */
#define BRIGHTEST_FRACTION 16

/* Some programs scale by 256. */
#define GREATEST_BYTE 256

double judge_white(given_colours colours, int first, int end, double declared)
{
    double greatest = 0;
    bool are_whole = true;
    for (size_t i = 0; i < colours.count; i++) {
        for (int channel = first; channel < end; channel++) {
            const double value = colours.items[i].channels[channel];
            if (!isfinite(value))
                continue;
            greatest = fmax(greatest, value);
            are_whole = are_whole && value == floor(value);
        }
    }
    if (!are_whole && greatest < BRIGHTEST_FRACTION)
        return 1;
    if (greatest == 0 || (greatest <= declared && declared <= UINT8_MAX))
        return declared;
    return greatest <= GREATEST_BYTE ? UINT8_MAX : UINT16_MAX;
}

void pack_colours(struct mesh_reading *reading, given_colours colours, double declared_white,
                  double declared_opaque, packed_colours *packed)
{
    const double white = judge_white(colours, 0, RGBA_ALPHA, declared_white);
    const double opaque = judge_white(colours, RGBA_ALPHA, RGBA_ALPHA + 1, declared_opaque);
    if (white != declared_white)
        reading_warn(reading, NULL, "its colours are taken to run from 0 to %g, and not to %g",
                     white, declared_white);
    else if (opaque != declared_opaque)
        reading_warn(reading, NULL, "its opacities are taken to run from 0 to %g, and not to %g",
                     opaque, declared_opaque);
    for (size_t i = 0; i < colours.count; i++) {
        const double *channels = colours.items[i].channels;
        /* Scanners write an opacity of 0 for none. */
        const uint32_t alpha = rgba_byte(channels[RGBA_ALPHA] / opaque);
        const uint32_t rgba =
            rgba_pack(rgba_byte(channels[0] / white), rgba_byte(channels[1] / white),
                      rgba_byte(channels[2] / white), alpha ? alpha : RGBA_OPAQUE);
        ARRAY_PUSH(reading->mesh.arena, packed, colours.items[i].is_given ? rgba : 0);
    }
}
