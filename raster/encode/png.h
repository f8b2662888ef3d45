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

#endif
