/* PNG: zlib packs stripes of the picture on all threads, and libpng writes the chunks. */
#ifndef CORBEL_RASTER_ENCODE_PNG_H
#define CORBEL_RASTER_ENCODE_PNG_H

#include "raster/image/image.h"
#include "src/base/stop.h"
#include "src/base/text.h"
#include "src/os/pool.h"

/* Appends the file, with an alpha channel only if the picture needs one. The pool may be NULL.
 * False if it was stopped.
 */
bool encode_png(const struct image *image, struct pool *pool, struct stop *stop, struct text *out);

/* A place in an animated PNG, whose frames all have one size. It plays for ever. */
struct png_frame {
    uint32_t index;
    uint32_t count;
    double seconds; /* that each is shown */
    bool has_alpha;
    uint32_t chunks; /* that have been numbered; 0 at first */
};

/* The same for that frame's stretch of the file, after which it goes on to the next. */
bool encode_png_frame(const struct image *image, struct png_frame *frame, struct pool *pool,
                      struct stop *stop, struct text *out);

#endif
