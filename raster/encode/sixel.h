/* DEC sixel graphics. */
#ifndef CORBEL_RASTER_ENCODE_SIXEL_H
#define CORBEL_RASTER_ENCODE_SIXEL_H

#include "raster/image/image.h"
#include "src/base/stop.h"
#include "src/base/text.h"

enum { SIXEL_BAND = 6 };

struct sixel_options {
    int colours; /* at most PALETTE_MAX_COLOURS */
    int zoom;    /* 1, 2, 3 or 6: each pixel becomes a square this wide, for few more bytes */
};

/* Appends the whole control string. False if it was stopped. */
bool encode_sixel(const struct image *image, struct sixel_options options, struct stop *stop,
                  struct text *out);

#endif
