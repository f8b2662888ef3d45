/* sRGB colours in 32 bits: red in the low byte, then green, blue and opacity. */
#ifndef CORBEL_MODEL_RGBA_H
#define CORBEL_MODEL_RGBA_H

#include "src/base/common.h"

enum { RGBA_ALPHA = 3, RGBA_OPAQUE = 255 };

static inline uint32_t rgba_pack(uint32_t red, uint32_t green, uint32_t blue, uint32_t alpha)
{
    return red | green << 8 | blue << 16 | alpha << 24;
}

static inline uint32_t rgba_channel(uint32_t rgba, int channel)
{
    return rgba >> (8 * channel) & 0xff;
}

static inline bool rgba_is_opaque(uint32_t rgba)
{
    return rgba_channel(rgba, RGBA_ALPHA) == RGBA_OPAQUE;
}

/* Between an sRGB channel and its light, both in 0..1. */
double srgb_to_linear(double encoded);
double srgb_from_linear(double light);

/* The nearest byte to a channel in 0..1. */
static inline uint32_t rgba_byte(double channel)
{
    return channel > 0 ? (uint32_t)(MIN(channel, 1) * 255 + 0.5) : 0;
}

/* Reads exactly "#rrggbb" or "#rrggbbaa", in either case. */
bool rgba_parse(const char *text, size_t length, uint32_t *rgba);

/* The opaque colour at a share, from 0 to 1, of the way through some that are evenly spaced. */
uint32_t rgba_along(const uint32_t *colours, size_t count, double share);

#endif
