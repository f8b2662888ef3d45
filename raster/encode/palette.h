/* Reducing a picture to a few colours. */
#ifndef CORBEL_RASTER_ENCODE_PALETTE_H
#define CORBEL_RASTER_ENCODE_PALETTE_H

#include "raster/image/image.h"
#include "src/base/arena.h"

enum { PALETTE_MAX_COLOURS = 256, PALETTE_CLEAR = PALETTE_MAX_COLOURS };

/* Colours that agree in the high six bits of each channel are one shade. So are all that are more
 * clear than opaque. */
enum { SHADE_CLEAR = 1 << 18, SHADES };

/* Pictures are mostly flat, so this many equal pixels are dealt with at once. */
enum { FLAT_RUN = 8 };

struct palette {
    int count;
    uint32_t colours[PALETTE_MAX_COLOURS];
    uint32_t
        *by_shade; /* the index for each shade in the picture, and PALETTE_CLEAR for SHADE_CLEAR */
};

/* Without dithering, which would cost more bytes than it gains in looks. */
void palette_choose(struct arena *arena, const struct image *image, int most_colours,
                    struct palette *out);

static inline uint32_t shade_of(uint32_t rgba)
{
    const uint32_t shade = (rgba >> 2 & 0x3f) | (rgba >> 4 & 0xfc0) | (rgba >> 6 & 0x3f000);
    return rgba_channel(rgba, RGBA_ALPHA) < 128 ? SHADE_CLEAR : shade;
}

static inline bool starts_flat_run(const uint32_t *pixels)
{
    uint32_t differences = 0;
    for (int i = 0; i < FLAT_RUN; i++)
        differences |= pixels[i] ^ pixels[0];
    return differences == 0;
}

#endif
