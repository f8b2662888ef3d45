#include "raster/encode/ascii.h"

#include <math.h>

static const char ramp[] = ".:;+o*%#@";

/* Tones run from the darkest to the brightest of the picture; clear is a whole range below. */
struct tones {
    const struct image *image;
    float darkest;
    float per_level;
};

/* Sums over a cell. The gradient's products are the structure tensor, which gives an edge's way. */
struct cell_sums {
    float xx;
    float xy;
    float yy;
    float edge;     /* the gradient's length */
    float edge_row; /* the same times the row */
    float tone;
    float cover;
};

static float brightness(uint32_t rgba)
{
    return (float)(2 * rgba_channel(rgba, 0) + 5 * rgba_channel(rgba, 1) + rgba_channel(rgba, 2)) /
           8;
}

static float cover(uint32_t rgba)
{
    return (float)rgba_channel(rgba, RGBA_ALPHA) / RGBA_OPAQUE;
}

static struct tones measure_tones(const struct image *image)
{
    const float least_range = 48;
    float darkest = 255;
    float brightest = 0;
    for (const uint32_t *pixel = image->pixels; pixel < image_row(image, image->height); pixel++) {
        if (cover(*pixel) < 0.5F)
            continue;
        darkest = MIN(darkest, brightness(*pixel));
        brightest = MAX(brightest, brightness(*pixel));
    }
    darkest = MIN(darkest, brightest - least_range);
    return (struct tones){image, darkest, 1 / (brightest - darkest)};
}

static uint32_t pixel_near(const struct image *image, int x, int y)
{
    return image_row(image, CLAMP(y, 0, image->height - 1))[CLAMP(x, 0, image->width - 1)];
}

static float tone_at(const struct tones *tones, int x, int y)
{
    const uint32_t rgba = pixel_near(tones->image, x, y);
    return cover(rgba) * (1 + (brightness(rgba) - tones->darkest) * tones->per_level) - 1;
}

static struct cell_sums sum_cell(const struct tones *tones, int column, int row)
{
    /* With a border, for Sobel's gradient. */
    float t[CELL_HEIGHT + 2][CELL_WIDTH + 2];
    for (int y = 0; y < CELL_HEIGHT + 2; y++)
        for (int x = 0; x < CELL_WIDTH + 2; x++)
            t[y][x] = tone_at(tones, column * CELL_WIDTH + x - 1, row * CELL_HEIGHT + y - 1);
    struct cell_sums sums = {0};
    for (int y = 0; y < CELL_HEIGHT; y++) {
        for (int x = 0; x < CELL_WIDTH; x++) {
            const float across = (t[y][x + 2] - t[y][x] + 2 * (t[y + 1][x + 2] - t[y + 1][x]) +
                                  t[y + 2][x + 2] - t[y + 2][x]) /
                                 8;
            const float down = (t[y + 2][x] - t[y][x] + 2 * (t[y + 2][x + 1] - t[y][x + 1]) +
                                t[y + 2][x + 2] - t[y][x + 2]) /
                               8;
            const float length = sqrtf(across * across + down * down);
            /* A step counts by its length more than by its height, so faint edges show too. */
            const float strength = length > 0.04F ? MIN(length * 5, 0.5F) : 0;
            const float weight = strength / (length * length + 1e-9F);
            const float covered =
                cover(pixel_near(tones->image, column * CELL_WIDTH + x, row * CELL_HEIGHT + y));
            sums.xx += weight * across * across;
            sums.xy += weight * across * down;
            sums.yy += weight * down * down;
            sums.edge += strength;
            sums.edge_row += strength * ((float)y + 0.5F);
            sums.tone += t[y + 1][x + 1] + 1 - covered;
            sums.cover += covered;
        }
    }
    return sums;
}

/* A stroke, if one edge runs through the cell; else 0. */
static char stroke_of(const struct cell_sums *sums)
{
    const float upright = sums->xx - sums->yy;
    const float slanted = 2 * sums->xy;
    const float aligned = sqrtf(upright * upright + slanted * slanted);
    const bool level = -upright > 0.5F * fabsf(slanted);
    const float least_length = level ? 0.7F * CELL_WIDTH : 0.62F * CELL_HEIGHT;
    if (aligned < least_length || aligned < 0.55F * sums->edge)
        return 0;
    if (level) {
        const float height = sums->edge_row / sums->edge / CELL_HEIGHT;
        return "`-_"[(height > 0.26F) + (height > 0.68F)];
    }
    if (upright > 1.6F * fabsf(slanted))
        return '|';
    return slanted > 0 ? '/' : '\\';
}

static char glyph_of(const struct cell_sums *sums)
{
    const char stroke = stroke_of(sums);
    if (stroke)
        return stroke;
    if (sums->cover < 0.4F * CELL_PIXELS)
        return sums->cover > 0.12F * CELL_PIXELS ? '.' : ' ';
    const int step = (int)(sums->tone / sums->cover * (sizeof ramp - 1));
    return ramp[CLAMP(step, 0, (int)sizeof ramp - 2)];
}

void encode_ascii(const struct image *image, struct cell_grid *grid)
{
    const struct tones tones = measure_tones(image);
    cell_grid_fit(grid, image, COLOURS_NONE);
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const struct cell_sums sums = sum_cell(&tones, column, row);
            *cell_at(grid, column, row) = BLANK_CELL;
            cell_at(grid, column, row)->glyph = (uint32_t)glyph_of(&sums);
        }
    }
}
