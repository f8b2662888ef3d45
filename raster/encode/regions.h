/* A picture as a few flat regions of tone, without what is too fine for characters to show. */
#ifndef CORBEL_RASTER_ENCODE_REGIONS_H
#define CORBEL_RASTER_ENCODE_REGIONS_H

#include "raster/image/image.h"

/* A pixel's tone is from 0, the darkest, or else clear. */
enum { REGION_TONES = 4, REGION_CLEAR = REGION_TONES };

/* A byte for each pixel, to be freed. */
uint8_t *image_regions(const struct image *image);

#endif
