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
    return rgba_along(colouring->colours, colouring->colour_count, share);
}
