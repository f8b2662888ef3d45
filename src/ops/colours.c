/* Making and mixing colours. */
#include "src/ops/table.h"

static bool colour_of_pins(struct op_call *call)
{
    struct colour *colour = op_result(call);
    for (uint32_t i = 0; i < 4; i++)
        colour->channels[i] = CLAMP(pin_float(call, i), 0, 1);
    return true;
}

static struct colour pin_colour(const struct op_call *call, uint32_t index)
{
    return *(const struct colour *)pin(call, index);
}

static bool hsv(struct op_call *call)
{
    const double sixths = fmod(fmod(pin_float(call, 0), 360) + 360, 360) / 60;
    const double value = CLAMP(pin_float(call, 2), 0, 1);
    const double chroma = value * CLAMP(pin_float(call, 1), 0, 1);
    struct colour *colour = op_result(call);
    for (int i = 0; i < 3; i++) {
        const double around = fmod(5 - 2 * i + sixths, 6);
        colour->channels[i] = value - chroma * CLAMP(fmin(around, 4 - around), 0, 1);
    }
    colour->channels[RGBA_ALPHA] = CLAMP(pin_float(call, 3), 0, 1);
    return true;
}

static bool to_hsv(struct op_call *call)
{
    const double *c = pin(call, 0);
    const int top = c[0] >= c[1] && c[0] >= c[2] ? 0 : c[1] >= c[2] ? 1 : 2;
    const double chroma = c[top] - fmin(c[0], fmin(c[1], c[2]));
    const double hue =
        chroma > 0 ? 120 * top + 60 * (c[(top + 1) % 3] - c[(top + 2) % 3]) / chroma : 0;
    return give_floats(call,
                       (double[]){hue < 0 ? hue + 360 : hue, chroma > 0 ? chroma / c[top] : 0,
                                  c[top], c[RGBA_ALPHA]},
                       4);
}

static bool give_mixture(struct op_call *call, const struct colour *a, const struct colour *b,
                         double t)
{
    struct colour *mixed = op_result(call);
    t = CLAMP(t, 0, 1);
    for (int i = 0; i < 4; i++)
        mixed->channels[i] = fmin(a->channels[i] * (1 - t) + b->channels[i] * t, 1);
    return true;
}

static bool mix(struct op_call *call)
{
    return give_mixture(call, pin(call, 0), pin(call, 1), pin_float(call, 2));
}

static bool gradient(struct op_call *call)
{
    const struct block *list = pin_list(call, 0);
    if (list->count == 0)
        return op_fail(call, "a gradient needs at least one colour");
    const struct colour *colours = (const struct colour *)list->items;
    const double place = CLAMP(pin_float(call, 1), 0, 1) * (double)(list->count - 1);
    const size_t before = (size_t)place;
    return give_mixture(call, &colours[before], &colours[MIN(before + 1, list->count - 1)],
                        place - (double)before);
}

static bool luminance(struct op_call *call)
{
    const double *c = pin(call, 0);
    return give_float(call, 0.2126 * srgb_to_linear(c[0]) + 0.7152 * srgb_to_linear(c[1]) +
                                0.0722 * srgb_to_linear(c[2]));
}

static bool fade(struct op_call *call)
{
    struct colour colour = pin_colour(call, 0);
    colour.channels[RGBA_ALPHA] = CLAMP(pin_float(call, 1), 0, 1);
    return give_floats(call, colour.channels, 4);
}

static const struct op ops[] = {
    {"rgb", "(r: Float, g: Float, b: Float, a: Float = 1) -> (colour: Colour)", colour_of_pins,
     .help = "An sRGB colour from its channels and its opacity, each kept within 0..1.",
     .example = "rgb(1, 0.5, 0)"},
    {"hsv",
     "(hue: Float, saturation: Float = 1, value: Float = 1, a: Float = 1) -> "
     "(colour: Colour)",
     hsv, .help = "A colour from its hue in degrees: 0 is red, 120 green and 240 blue.",
     .example = "hsv(210, 0.5, 0.8)"},
    {"to_hsv", "(colour: Colour) -> (hue: Float, saturation: Float, value: Float, a: Float)",
     to_hsv, .help = "What hsv would make the colour from.", .example = "to_hsv(#6699cc)"},
    {"mix", "(a: Colour, b: Colour, t: Float = 0.5) -> (colour: Colour)", mix,
     .help = "The colour a fraction t of the way from a to b, channel by channel.",
     .example = "mix(#ff0000, #0000ff, 0.25)"},
    {"gradient", "(colours: [Colour], t: Float) -> (colour: Colour)", gradient,
     .help = "The mix at t, where the colours stand evenly from 0 to 1.",
     .example = "gradient([#000000, #ff0000, #ffffff], 0.75)"},
    {"luminance", "(colour: Colour) -> (luminance: Float)", luminance,
     .help = "How much light the colour has, as the eye weighs it: 0 for black and 1 for "
             "white.",
     .example = "luminance(#00ff00)"},
    {"fade", "(colour: Colour, opacity: Float) -> (colour: Colour)", fade,
     .help = "The colour with another opacity.", .example = "fade(#3070c0, 0.5)"},
    OP_MEMBER(".r", "Colour", 0),
    OP_MEMBER(".g", "Colour", 1),
    OP_MEMBER(".b", "Colour", 2),
    OP_MEMBER(".a", "Colour", 3),
};

const struct op_family colour_ops = {"Colours", ops, COUNT_OF(ops)};
