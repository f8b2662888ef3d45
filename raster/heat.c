#include "raster/heat.h"

#include "src/geom/rgba.h"

#include <stdio.h>

const char *const heat_names[] = {"none",  "triangles", "cost", "time",  "stack",
                                  "depth", "memory",    "tier", "state", NULL};

const char *heat_unit(enum heat heat)
{
    static const char *const units[HEAT_COUNT] = {
        "",      "triangles", "operators",
        "ms",    "bytes",     "calls",
        "bytes", "tiers",     "(0 fine, 1 coarse, 2 unseen, 3 waiting, 4 failed)"};
    return units[heat];
}

double heat_usual_scale(enum heat heat)
{
    static const double scales[HEAT_COUNT] = {1,     5000, 2000,           0.5, 100000, 100,
                                              50000, 16,   SIGHTING_FAILED};
    return scales[heat];
}

double heat_of(enum heat heat, const struct selection *selection, const struct sighting *sighting)
{
    const struct tally tally = sighting->branch ? sighting->branch->tally : (struct tally){0};
    const double values[HEAT_COUNT] = {0,
                                       (double)sighting_triangles(sighting),
                                       (double)tally.operators,
                                       1000 * tally.seconds,
                                       (double)tally.stack_bytes,
                                       (double)tally.depth,
                                       (double)tally.bytes,
                                       selection_top_level(selection) -
                                           sighting_octant(sighting).level,
                                       sighting->state};
    return values[heat];
}

uint32_t heat_rgba(double share)
{
    if (share >= 1)
        return rgba_pack(255, 0, 0, RGBA_OPAQUE);
    return rgba_pack(rgba_byte(3 * share - 2), rgba_byte(3 * share - 1), rgba_byte(3 * share),
                     RGBA_OPAQUE);
}

static void fill_rect(struct image *image, int left, int top, int width, int height, uint32_t rgba)
{
    for (int y = MAX(top, 0); y < MIN(top + height, image->height); y++)
        for (int x = left; x < MIN(left + width, image->width); x++)
            image_row(image, y)[x] = rgba;
}

static void draw_number(struct image *image, int left, int top, int dot, const char *digits)
{
    /* Five rows of three dots, as octal digits from the top. */
    static const char letters[] = "0123456789.e+-";
    static const uint16_t shapes[] = {075557, 026227, 071747, 071717, 055711, 074717, 074757,
                                      071111, 075757, 075717, 000002, 075743, 002720, 000700};
    for (; *digits; digits++, left += 4 * dot)
        for (int i = 0; i < 15; i++)
            if (shapes[strchr(letters, *digits) - letters] >> (14 - i) & 1)
                fill_rect(image, left + i % 3 * dot, top + i / 3 * dot, dot, dot, 0xffffffff);
}

void heat_draw_legend(struct image *image, double scale)
{
    enum { BAR = 60, RED = 6 };
    const int dot = MAX(image->height / 300, 1);
    const int top = image->height - 11 * dot;
    char digits[32];
    const int length = snprintf(digits, sizeof digits, "%g", scale);
    fill_rect(image, 2 * dot, top, (BAR + RED + 11 + 4 * length) * dot, 9 * dot, 0xff403830);
    draw_number(image, 4 * dot, top + 2 * dot, dot, "0");
    for (int i = 0; i < BAR + RED; i++)
        fill_rect(image, (9 + i) * dot, top + 2 * dot, dot, 5 * dot, heat_rgba((double)i / BAR));
    draw_number(image, (BAR + RED + 11) * dot, top + 2 * dot, dot, digits);
}
