/* Reducing a picture to a few colours. */
#ifndef CORBEL_RASTER_ENCODE_PALETTE_H
#define CORBEL_RASTER_ENCODE_PALETTE_H

#include "raster/image.h"
#include "src/base/arena.h"

enum { PALETTE_MAX_COLOURS = 256, PALETTE_CLEAR = PALETTE_MAX_COLOURS };

struct paletted {
    int count;
    uint32_t colours[PALETTE_MAX_COLOURS];
    uint32_t *pixels; /* indices; PALETTE_CLEAR where the picture is more clear than opaque */
};

/* Without dithering, which would cost more bytes than it gains in looks. */
void palette_reduce(struct arena *arena, const struct image *image, int most_colours,
                    struct paletted *out);

#endif
