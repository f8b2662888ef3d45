#include "src/io/colouring.h"

#include "src/model/look.h"

#include <math.h>
#include <string.h>

struct hash colouring_key(const struct colouring *colouring)
{
    if (!colouring)
        return (struct hash){0};
    struct hasher key = hasher_start();
    hasher_add_bytes(&key, colouring->property, strlen(colouring->property));
    hasher_add_bytes(&key, colouring->colours,
                     colouring->colour_count * sizeof *colouring->colours);
    if (colouring->has_range)
        hasher_add_words(&key, colouring->range, sizeof colouring->range);
    return hasher_finish(&key);
}

uint32_t colouring_colour(const struct colouring *colouring, const double range[2], double value)
{
    if (isnan(value))
        return UNPAINTED_RGBA;
    const double span = range[1] / 2 - range[0] / 2;
    const double share = span == 0 ? 0.5 : (value / 2 - range[0] / 2) / span;
    const double place = CLAMP(share, 0, 1) * (double)(colouring->colour_count - 1);
    const size_t before = (size_t)place;
    const uint32_t from = colouring->colours[before];
    const uint32_t to = colouring->colours[MIN(before + 1, colouring->colour_count - 1)];
    uint32_t channels[3];
    for (int i = 0; i < 3; i++) {
        const double low = rgba_channel(from, i);
        channels[i] =
            rgba_byte((low + (rgba_channel(to, i) - low) * (place - (double)before)) / 255);
    }
    return rgba_pack(channels[0], channels[1], channels[2], RGBA_OPAQUE);
}
