/* The set of colours with the largest error is split at its mean, again and again. */
#include "raster/encode/palette.h"

#include "src/base/array.h"

/* Colours that differ only in the lowest bits count as one. */
#define KEY_BITS 0xfefefeU

/* Splitting a set whose mean squared error is below this gains nothing that shows. */
#define LEAST_MEAN_ERROR 1.0

struct shade {
    uint32_t rgba;
    uint32_t count;
    uint32_t number; /* in order of appearance */
};

struct census {
    struct arena *arena;
    ARRAY(struct shade) shades;
    uint32_t *table; /* a shade's number plus 1, or 0 */
    size_t table_size;
};

struct colour_set {
    struct shade *shades;
    size_t count;
    double mean[3];
    double error; /* 0 if it is not to be split */
    int widest;
};

static uint32_t *locate(const struct census *census, uint32_t rgba)
{
    for (size_t i = (size_t)((rgba & KEY_BITS) * 0x9e3779b97f4a7c15 >> 36);; i++) {
        uint32_t *entry = &census->table[i & (census->table_size - 1)];
        if (!*entry || !((census->shades.items[*entry - 1].rgba ^ rgba) & KEY_BITS))
            return entry;
    }
}

static uint32_t number_of(struct census *census, uint32_t rgba)
{
    if (2 * census->shades.count >= census->table_size) {
        census->table_size = MAX(4 * census->table_size, 4096);
        census->table = ARENA_ARRAY(census->arena, uint32_t, census->table_size);
        for (uint32_t i = 0; i < census->shades.count; i++)
            *locate(census, census->shades.items[i].rgba) = i + 1;
    }
    uint32_t *entry = locate(census, rgba);
    if (!*entry) {
        ARRAY_PUSH(census->arena, &census->shades,
                   (struct shade){rgba, 0, (uint32_t)census->shades.count});
        *entry = (uint32_t)census->shades.count;
    }
    return *entry - 1;
}

/* Leaves each pixel's shade number in `numbers`, or UINT32_MAX if it is clear. */
static void take_census(struct census *census, const uint32_t *pixels, size_t count,
                        uint32_t *numbers)
{
    for (size_t i = 0; i < count;) {
        const uint32_t rgba = pixels[i];
        const bool clear = rgba_channel(rgba, RGBA_ALPHA) < 128;
        const uint32_t number = clear ? UINT32_MAX : number_of(census, rgba);
        const size_t first = i;
        for (; i < count && pixels[i] == rgba; i++)
            numbers[i] = number;
        if (!clear)
            census->shades.items[number].count += (uint32_t)(i - first);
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

static int split_into(struct colour_set *sets, int most)
{
    for (int count = 1;; count++) {
        struct colour_set *worst = sets;
        for (int i = 1; i < count; i++)
            worst = sets[i].error > worst->error ? &sets[i] : worst;
        if (count == most || worst->error == 0)
            return count;
        split(worst, &sets[count]);
    }
}

void palette_reduce(struct arena *arena, const struct image *image, int most_colours,
                    struct paletted *out)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    struct census census = {.arena = arena};
    out->pixels = arena_push(arena, (count + 1) / 2 * 2 * sizeof(uint32_t));
    take_census(&census, image->pixels, count, out->pixels);

    struct colour_set *sets = ARENA_ARRAY(arena, struct colour_set, PALETTE_MAX_COLOURS);
    out->count = 0;
    if (census.shades.count > 0) {
        sets[0] = measure(census.shades.items, census.shades.count);
        out->count = split_into(sets, most_colours);
    }
    uint16_t *indices = ARENA_ARRAY(arena, uint16_t, census.shades.count);
    for (int i = 0; i < out->count; i++) {
        const double *mean = sets[i].mean;
        out->colours[i] = rgba_pack((uint32_t)(mean[0] + 0.5), (uint32_t)(mean[1] + 0.5),
                                    (uint32_t)(mean[2] + 0.5), RGBA_OPAQUE);
        for (size_t s = 0; s < sets[i].count; s++)
            indices[sets[i].shades[s].number] = (uint16_t)i;
    }
    for (size_t i = 0; i < count; i++)
        out->pixels[i] = out->pixels[i] == UINT32_MAX ? PALETTE_CLEAR : indices[out->pixels[i]];
}
