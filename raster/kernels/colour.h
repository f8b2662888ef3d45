/* Between sRGB bytes and linear light, in lanes. See lanes.h for how it is included.
 *
 * The powers are fitted polynomials, which are within a twentieth of a byte's step. */
#ifndef CORBEL_RASTER_KERNELS_COLOUR_H
#define CORBEL_RASTER_KERNELS_COLOUR_H

#include "raster/kernels/lanes.h"

/* Linear light that is already multiplied by its coverage. */
struct paints {
    struct vectors light;
    floats alpha;
};

ALWAYS_INLINE floats decode_channel(floats byte)
{
    const floats base = byte * (1 / (255 * 1.055F)) + 0.055F / 1.055F;
    const floats t = lanes_sqrt(base);
    const floats power =
        (((-0.0835663F * t + 0.3105935F) * t - 0.5274224F) * t + 1.2554584F) * t + 0.0448904F;
    return choose(lanes_less(byte, every(10.5F)), byte * (1 / (255 * 12.92F)), base * base * power);
}

ALWAYS_INLINE floats encode_channel(floats linear)
{
    const floats t = lanes_sqrt(lanes_sqrt(lanes_saturate(linear)));
    const floats curved =
        (((19.778697F * t - 82.836677F) * t + 283.57845F) * t + 51.126301F) * t - 16.632865F;
    return choose(lanes_less(linear, every(0.0031308F)), lanes_saturate(linear) * (255 * 12.92F),
                  curved);
}

ALWAYS_INLINE struct vectors decode_colours(ints rgba)
{
    return (struct vectors){decode_channel(byte_of(rgba, 0)), decode_channel(byte_of(rgba, 1)),
                            decode_channel(byte_of(rgba, 2))};
}

ALWAYS_INLINE floats opacities(ints rgba)
{
    return byte_of(rgba, 3) / 255;
}

/* Pixels that the paint hardly covers stay exactly as they are. */
ALWAYS_INLINE ints paint_pixels(struct paints top, ints pixels)
{
    const mask shows = lanes_less(every(1e-3F), top.alpha);
    if (!mask_bits(shows))
        return pixels;
    if (mask_bits(lanes_less(top.alpha, every(1)))) {
        const floats under = opacities(pixels) * lanes_saturate(1 - top.alpha);
        top.alpha = lanes_saturate(top.alpha + under);
        top.light = scaled(stepped(top.light, decode_colours(pixels), under), 1 / top.alpha);
    }
    const ints painted = pack_bytes(encode_channel(top.light.x), encode_channel(top.light.y),
                                    encode_channel(top.light.z), lanes_saturate(top.alpha) * 255);
    return choose_ints(shows & lanes_less(every(0.5F / 255), top.alpha), painted, pixels);
}

#endif
