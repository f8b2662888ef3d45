/* A cell shows the silhouette if that runs through it, or else a crease between two regions, or
 * else its region's tone. An edge gets the glyph whose stroke lies nearest to it. */
#include "raster/encode/ascii.h"

#include "raster/encode/regions.h"

#include <math.h>
#include <stdlib.h>

/* A crease that no stroke fits better than this, in squared pixels, is left out. */
#define WORST_CREASE 3.5F

enum { LEAST_OF_SILHOUETTE = 2, LEAST_OF_CREASE = 4, STROKE_POINTS = 8, LONG_STROKES = 6 };

static const char fills[REGION_TONES + 1] = {'#', ':', '.', ' ', ' '};

/* From one point of the cell to another, in pixels. The long ones come first. */
static const struct {
    char glyph;
    float from[2];
    float to[2];
} strokes[] = {
    {'|', {2, 0}, {2, 8}},        {'/', {4, 0}, {0, 8}},       {'\\', {0, 0}, {4, 8}},
    {'_', {0, 7.3F}, {4, 7.3F}},  {'-', {0, 4}, {4, 4}},       {'"', {0, 1.2F}, {4, 1.2F}},
    {'\'', {2, 0}, {2.2F, 2.5F}}, {'.', {1.5F, 6}, {2.5F, 6}}, {'`', {0.5F, 0.5F}, {3, 2.5F}},
    {',', {2.8F, 5.5F}, {1, 8}},
};

/* Pixels of a cell, a bit for each, in rows from the top. */
struct cell_edges {
    uint32_t silhouette;
    uint32_t creases;
    int counts[REGION_TONES + 1];
};

static struct cell_edges find_edges(const struct image *image, const uint8_t *tones, int column,
                                    int row)
{
    struct cell_edges edges = {0};
    for (int i = 0; i < CELL_PIXELS; i++) {
        const int x = MIN(column * CELL_WIDTH + i % CELL_WIDTH, image->width - 1);
        const int y = MIN(row * CELL_HEIGHT + i / CELL_WIDTH, image->height - 1);
        const uint8_t *tone = &tones[(size_t)y * (size_t)image->width + (size_t)x];
        const uint8_t right = tone[x + 1 < image->width];
        const uint8_t below = tone[y + 1 < image->height ? image->width : 0];
        const bool is_clear = *tone == REGION_CLEAR;
        if (is_clear != (right == REGION_CLEAR) || is_clear != (below == REGION_CLEAR))
            edges.silhouette |= 1U << i;
        else if (*tone != right || *tone != below)
            edges.creases |= 1U << i;
        edges.counts[*tone]++;
    }
    return edges;
}

/* The mean squared distance from the pixels to the stroke, plus that from the stroke to them. */
static float misfit(uint32_t pixels, size_t stroke)
{
    float points[STROKE_POINTS][2];
    float to_pixels[STROKE_POINTS];
    for (int k = 0; k < STROKE_POINTS; k++) {
        const float along = ((float)k + 0.5F) / STROKE_POINTS;
        for (int axis = 0; axis < 2; axis++)
            points[k][axis] = strokes[stroke].from[axis] +
                              along * (strokes[stroke].to[axis] - strokes[stroke].from[axis]);
        to_pixels[k] = INFINITY;
    }
    float sum = 0;
    for (uint32_t left = pixels; left; left &= left - 1) {
        const int column = __builtin_ctz(left) % CELL_WIDTH;
        const int row = __builtin_ctz(left) / CELL_WIDTH;
        float least = INFINITY;
        for (int k = 0; k < STROKE_POINTS; k++) {
            const float across = (float)column + 0.5F - points[k][0];
            const float down = (float)row + 0.5F - points[k][1];
            const float squared = across * across + down * down;
            least = MIN(least, squared);
            to_pixels[k] = MIN(to_pixels[k], squared);
        }
        sum += least;
    }
    sum /= (float)__builtin_popcount(pixels);
    for (int k = 0; k < STROKE_POINTS; k++)
        sum += to_pixels[k] / STROKE_POINTS;
    return sum;
}

/* The number of strokes if none fits better than `worst`. */
static size_t nearest_stroke(uint32_t pixels, float worst)
{
    size_t best = COUNT_OF(strokes);
    for (size_t stroke = 0; stroke < COUNT_OF(strokes); stroke++) {
        const float own = misfit(pixels, stroke);
        if (own < worst) {
            worst = own;
            best = stroke;
        }
    }
    return best;
}

static char glyph_of(const struct cell_edges *edges)
{
    if (__builtin_popcount(edges->silhouette) >= LEAST_OF_SILHOUETTE)
        return strokes[nearest_stroke(edges->silhouette, INFINITY)].glyph;
    if (__builtin_popcount(edges->creases) >= LEAST_OF_CREASE) {
        const size_t stroke = nearest_stroke(edges->creases, WORST_CREASE);
        if (stroke < LONG_STROKES)
            return strokes[stroke].glyph;
    }
    int commonest = 0;
    for (int tone = 1; tone <= REGION_CLEAR; tone++)
        if (edges->counts[tone] > edges->counts[commonest])
            commonest = tone;
    return fills[commonest];
}

void encode_ascii(const struct image *image, struct cell_grid *grid)
{
    cell_grid_fit(grid, image, COLOURS_NONE);
    uint8_t *tones = image_regions(image);
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            const struct cell_edges edges = find_edges(image, tones, column, row);
            *cell_at(grid, column, row) = BLANK_CELL;
            cell_at(grid, column, row)->glyph = (uint32_t)glyph_of(&edges);
        }
    }
    free(tones);
}
