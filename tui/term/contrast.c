#include "tui/term/contrast.h"

#include <math.h>

#define LEAST_CONTRAST 4.5

/* The first 16 differ from one terminal to the next. */
enum { FIRST_OF_CUBE = 16, FIRST_GREY = 232 };

static uint32_t cube_level(int step)
{
    return step == 0 ? 0 : (uint32_t)(55 + 40 * step);
}

static uint32_t rgba_of_256(int index)
{
    if (index >= FIRST_GREY) {
        const uint32_t level = (uint32_t)(8 + 10 * (index - FIRST_GREY));
        return rgba_pack(level, level, level, 255);
    }
    index -= FIRST_OF_CUBE;
    return rgba_pack(cube_level(index / 36), cube_level(index / 6 % 6), cube_level(index % 6), 255);
}

static double luminance(uint32_t rgba)
{
    static const double weights[3] = {0.2126, 0.7152, 0.0722};
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] * srgb_to_linear(rgba_channel(rgba, i) / 255.0);
    return sum;
}

static double contrast(uint32_t a, uint32_t b)
{
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return fmax(ratio, 1 / ratio);
}

bool colour_is_light(uint32_t rgba)
{
    return contrast(rgba, rgba_pack(0, 0, 0, 255)) > contrast(rgba, rgba_pack(255, 255, 255, 255));
}

/* A change of hue counts for more than one of lightness. */
static double difference(uint32_t a, uint32_t b)
{
    double steps[3];
    for (int i = 0; i < 3; i++)
        steps[i] = (double)rgba_channel(a, i) - rgba_channel(b, i);
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += fabs(steps[i]) + 2 * fabs(steps[i] - steps[(i + 1) % 3]);
    return sum;
}

/* Black or white is always legible, and both are among them. */
int legible_of_256(int wanted, uint32_t background)
{
    int best = wanted;
    double least = INFINITY;
    for (int index = FIRST_OF_CUBE; index < 256; index++) {
        const double error = difference(rgba_of_256(index), rgba_of_256(wanted));
        if (error < least && contrast(rgba_of_256(index), background) >= LEAST_CONTRAST) {
            best = index;
            least = error;
        }
    }
    return best;
}
