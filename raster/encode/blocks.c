#include "raster/encode/blocks.h"

/* A glyph is worth its bytes if it lessens the summed squared error by this much. */
#define LEAST_GAIN 600.0F

/* Each glyph's pixels, four bits a row from the top. Their inverses come from swapping colours. */
static const struct {
    uint32_t glyph;
    uint32_t pixels;
} glyphs[] = {
    {0x2584, 0xffff0000}, {0x258c, 0x33333333}, {0x2581, 0xf0000000}, {0x2582, 0xff000000},
    {0x2583, 0xfff00000}, {0x2585, 0xfffff000}, {0x2586, 0xffffff00}, {0x2587, 0xfffffff0},
    {0x258e, 0x11111111}, {0x258a, 0x77777777}, {0x2596, 0x33330000}, {0x2597, 0xcccc0000},
    {0x2598, 0x00003333}, {0x259d, 0x0000cccc}, {0x259a, 0xcccc3333},
};

/* xterm's, which most terminals stay near. */
static const uint32_t ansi_colours[16] = {
    0x000000, 0x0000cd, 0x00cd00, 0x00cdcd, 0xee0000, 0xcd00cd, 0xcdcd00, 0xe5e5e5,
    0x7f7f7f, 0x0000ff, 0x00ff00, 0x00ffff, 0xff5c5c, 0xff00ff, 0xffff00, 0xffffff};

/* Sums over pixels of red, green and blue times opacity, and of opacity. */
typedef float sums __attribute__((vector_size(16)));

/* Brightness matters most, so that faces of one colour stay apart. */
static int distance(uint32_t a, uint32_t b)
{
    int steps[3];
    for (int c = 0; c < 3; c++)
        steps[c] = (int)rgba_channel(a, c) - (int)rgba_channel(b, c);
    const int brighter = (2 * steps[0] + 5 * steps[1] + steps[2]) / 4;
    return brighter * brighter + steps[0] * steps[0] + steps[1] * steps[1] + steps[2] * steps[2];
}

static uint32_t cube_level(uint32_t step)
{
    return step ? 55 + 40 * step : 0;
}

int32_t nearest_of_256(uint32_t rgba)
{
    uint32_t below[3];
    uint32_t total = 0;
    for (int c = 0; c < 3; c++) {
        const uint32_t value = rgba_channel(rgba, c);
        below[c] = value < 95 ? 0 : MIN((value - 55) / 40, 4);
        total += value;
    }
    const uint32_t grey = MIN(MAX(total / 3, 3) - 3, 239) / 10;
    uint32_t best = 232 + grey;
    int least = distance(rgba, (8 + 10 * grey) * 0x010101) * 5 / 4; /* a hue is worth some error */
    for (uint32_t corner = 0; corner < 8; corner++) {
        const uint32_t red = below[0] + (corner & 1);
        const uint32_t green = below[1] + (corner >> 1 & 1);
        const uint32_t blue = below[2] + (corner >> 2);
        const int error =
            distance(rgba, rgba_pack(cube_level(red), cube_level(green), cube_level(blue), 0));
        if (error < least)
            best = 16 + 36 * red + 6 * green + blue;
        least = MIN(least, error);
    }
    return (int32_t)best;
}

static int32_t nearest_of_16(uint32_t rgba)
{
    int32_t best = 0;
    for (int32_t i = 1; i < 16; i++)
        best = distance(rgba, ansi_colours[i]) < distance(rgba, ansi_colours[best]) ? i : best;
    return best;
}

/* With sixteen colours, a plain cell mixes two of them through a shade glyph. */
static struct cell mixed_of_16(uint32_t rgba)
{
    struct cell best = {' ', CELL_DEFAULT, nearest_of_16(rgba), false};
    int least = distance(rgba, ansi_colours[best.paper]);
    for (int32_t pair = 0; pair < 16 * 16; pair++) {
        const uint32_t ink = ansi_colours[pair / 16];
        const uint32_t paper = ansi_colours[pair % 16];
        for (uint32_t quarters = 1; quarters <= 2; quarters++) {
            const uint32_t mixed =
                (ink >> 2 & 0x3f3f3f) * quarters + (paper >> 2 & 0x3f3f3f) * (4 - quarters);
            const int error = distance(rgba, mixed) + distance(ink, paper) / 48;
            if (error < least)
                best = (struct cell){0x2590 + quarters, pair / 16, pair % 16, false};
            least = MIN(least, error);
        }
    }
    return best;
}

static uint32_t mean_of(sums total)
{
    const sums mean = total * (255 / total[3]) + 0.5F;
    return rgba_pack((uint32_t)mean[0], (uint32_t)mean[1], (uint32_t)mean[2], 0);
}

static int32_t colour_of(sums total, int pixels, enum colour_depth depth)
{
    if (total[3] < 128.0F * (float)pixels)
        return CELL_DEFAULT;
    if (depth == COLOURS_24_BIT)
        return (int32_t)mean_of(total);
    return depth == COLOURS_256 ? nearest_of_256(mean_of(total)) : nearest_of_16(mean_of(total));
}

/* The squared error of pixels about their mean is a constant less this. */
static float explained(sums total, int pixels)
{
    const sums square = total * total;
    return (square[0] + square[1] + square[2] + 3 * square[3]) / (float)pixels;
}

/* False if all the pixels are the same. */
static bool read_cell(const struct image *image, int column, int row, sums pixels[CELL_PIXELS],
                      sums *total)
{
    const uint32_t first = image_row(image, row * CELL_HEIGHT)[column * CELL_WIDTH];
    bool varied = false;
    for (int i = 0; i < CELL_PIXELS; i++) {
        const uint32_t rgba = image_row(
            image, row * CELL_HEIGHT + i / CELL_WIDTH)[column * CELL_WIDTH + i % CELL_WIDTH];
        const sums channels = {(float)rgba_channel(rgba, 0), (float)rgba_channel(rgba, 1),
                               (float)rgba_channel(rgba, 2), 255};
        pixels[i] = channels * ((float)rgba_channel(rgba, RGBA_ALPHA) / 255);
        *total += pixels[i];
        varied = varied || rgba != first;
    }
    return varied;
}

static struct cell fit_cell(const struct image *image, int column, int row, enum colour_depth depth)
{
    sums pixels[CELL_PIXELS];
    sums total = {0};
    const bool varied = read_cell(image, column, row, pixels, &total);
    struct cell cell = BLANK_CELL;
    float best = explained(total, CELL_PIXELS) + LEAST_GAIN;
    sums inked = {0};
    int inked_count = 0;
    for (size_t g = 0; varied && g < COUNT_OF(glyphs); g++) {
        sums part = {0};
        int count = 0;
        for (uint32_t left = glyphs[g].pixels; left; left &= left - 1, count++)
            part += pixels[__builtin_ctz(left)];
        const float score = explained(part, count) + explained(total - part, CELL_PIXELS - count);
        if (score <= best)
            continue;
        best = score;
        inked = part;
        inked_count = count;
        cell.glyph = glyphs[g].glyph;
    }
    cell.paper = colour_of(total - inked, CELL_PIXELS - inked_count, depth);
    cell.ink = inked_count ? colour_of(inked, inked_count, depth) : cell.paper;
    if (cell.ink == CELL_DEFAULT && cell.paper != CELL_DEFAULT)
        return (struct cell){cell.glyph, cell.paper, CELL_DEFAULT, true};
    if (cell.ink != cell.paper)
        return cell;
    if (depth == COLOURS_16 && cell.paper != CELL_DEFAULT)
        return mixed_of_16(mean_of(total));
    return (struct cell){' ', CELL_DEFAULT, cell.paper, false};
}

void encode_blocks(const struct image *image, enum colour_depth depth, struct cell_grid *grid)
{
    cell_grid_fit(grid, image, depth);
    for (int row = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++)
            *cell_at(grid, column, row) = fit_cell(image, column, row, depth);
}
