/* The set of colours with the largest error is split at its mean, again and again. */
#include "raster/encode/palette.h"

#include "src/base/array.h"

/* Splitting a set whose mean squared error is below this gains nothing that shows. */
#define LEAST_MEAN_ERROR 1.0

/* Nor does it if the set's error is below this for each pixel of the picture. Such sets are mostly
 * the blends along edges, and more of those cost many bytes. */
#define LEAST_SHARE_OF_ERROR 0.7

/* Bands show most in flat areas, so their pixels count this many times. */
enum { FLAT_WEIGHT = 4 };

struct shade {
    uint32_t rgba;
    uint32_t count;
};

struct census {
    struct arena *arena;
    ARRAY(struct shade) shades;
    uint32_t *numbers; /* for each shade, its place in `shades` plus 1, or 0 */
};

struct colour_set {
    struct shade *shades;
    size_t count;
    double mean[3];
    double error; /* 0 if it is not to be split */
    int widest;
};

static inline struct shade *find_shade(struct census *census, uint32_t rgba)
{
    uint32_t *number = &census->numbers[shade_of(rgba)];
    if (UNLIKELY(!*number)) {
        ARRAY_PUSH(census->arena, &census->shades, (struct shade){rgba, 0});
        *number = (uint32_t)census->shades.count;
    }
    return &census->shades.items[*number - 1];
}

/* A shade takes the colour of a flat area that has it, or else of its first pixel. */
static void take_census(struct census *census, const uint32_t *pixels, size_t count)
{
    for (size_t i = 0; i < count; i += FLAT_RUN) {
        if (i + FLAT_RUN <= count && starts_flat_run(pixels + i)) {
            struct shade *shade = find_shade(census, pixels[i]);
            *shade = (struct shade){pixels[i], shade->count + FLAT_WEIGHT * FLAT_RUN};
            continue;
        }
        for (size_t k = i; k < MIN(i + FLAT_RUN, count); k++)
            find_shade(census, pixels[k])->count++;
    }
    if (census->numbers[SHADE_CLEAR]) {
        const struct shade last = ARRAY_POP(&census->shades);
        census->shades.items[census->numbers[SHADE_CLEAR] - 1] = last;
    }
}

static struct colour_set measure(struct shade *shades, size_t count)
{
    struct colour_set set = {.shades = shades, .count = count};
    uint64_t pixels = 0;
    uint64_t sums[3] = {0};
    uint64_t squares[3] = {0};
    for (size_t i = 0; i < count; i++) {
        pixels += shades[i].count;
        for (int c = 0; c < 3; c++) {
            const uint64_t value = rgba_channel(shades[i].rgba, c);
            sums[c] += value * shades[i].count;
            squares[c] += value * value * shades[i].count;
        }
    }
    double errors[3];
    for (int c = 0; c < 3; c++) {
        set.mean[c] = (double)sums[c] / (double)pixels;
        errors[c] = (double)squares[c] - set.mean[c] * (double)sums[c];
        set.error += errors[c];
        set.widest = errors[c] > errors[set.widest] ? c : set.widest;
    }
    if (set.error < LEAST_MEAN_ERROR * (double)pixels)
        set.error = 0;
    return set;
}

static void split(struct colour_set *set, struct colour_set *upper)
{
    struct shade *shades = set->shades;
    size_t below = 0;
    for (size_t i = 0; i < set->count; i++) {
        const struct shade shade = shades[i];
        if (rgba_channel(shade.rgba, set->widest) > set->mean[set->widest])
            continue;
        shades[i] = shades[below];
        shades[below++] = shade;
    }
    *upper = measure(shades + below, set->count - below);
    *set = measure(shades, below);
}

static int split_into(struct colour_set *sets, int most, double least_error)
{
    for (int count = 1;; count++) {
        struct colour_set *worst = sets;
        for (int i = 1; i < count; i++)
            worst = sets[i].error > worst->error ? &sets[i] : worst;
        if (count == most || worst->error <= least_error)
            return count;
        split(worst, &sets[count]);
    }
}

void palette_choose(struct arena *arena, const struct image *image, int most_colours,
                    struct palette *out)
{
    struct census census = {.arena = arena, .numbers = ARENA_ARRAY(arena, uint32_t, SHADES)};
    const size_t pixels = (size_t)image->width * (size_t)image->height;
    take_census(&census, image->pixels, pixels);

    struct colour_set *sets = ARENA_ARRAY(arena, struct colour_set, PALETTE_MAX_COLOURS);
    out->count = 0;
    if (census.shades.count > 0) {
        sets[0] = measure(census.shades.items, census.shades.count);
        out->count = split_into(sets, most_colours, LEAST_SHARE_OF_ERROR * (double)pixels);
    }
    out->by_shade = census.numbers;
    out->by_shade[SHADE_CLEAR] = PALETTE_CLEAR;
    for (int i = 0; i < out->count; i++) {
        const double *mean = sets[i].mean;
        out->colours[i] = rgba_pack((uint32_t)(mean[0] + 0.5), (uint32_t)(mean[1] + 0.5),
                                    (uint32_t)(mean[2] + 0.5), RGBA_OPAQUE);
        for (size_t s = 0; s < sets[i].count; s++)
            out->by_shade[shade_of(sets[i].shades[s].rgba)] = (uint32_t)i;
    }
}
