#include "src/model/bitmap.h"

#include <assert.h>
#include <math.h>

enum { LIGHT_STEPS = 4095 };

struct light_tables {
    uint32_t of_byte[256];
    uint8_t to_byte[LIGHT_STEPS + 1];
};

static struct bitmap_level new_level(struct arena *arena, uint32_t width, uint32_t height)
{
    return (struct bitmap_level){width, height,
                                 ARENA_ARRAY(arena, uint32_t, (size_t)width * height)};
}

struct bitmap *bitmap_new(struct arena *arena, uint32_t width, uint32_t height)
{
    assert(MIN(width, height) >= 1 && MAX(width, height) <= BITMAP_MOST_SIDE);
    struct bitmap *bitmap = ARENA_NEW(arena, struct bitmap);
    bitmap->levels[0] = new_level(arena, width, height);
    bitmap->level_count = 1;
    return bitmap;
}

static void tabulate_light(struct light_tables *tables)
{
    for (int byte = 0; byte < 256; byte++)
        tables->of_byte[byte] = (uint32_t)(srgb_to_linear(byte / 255.0) * LIGHT_STEPS + 0.5);
    uint8_t byte = 0;
    for (uint32_t light = 0; light <= LIGHT_STEPS; light++) {
        if (byte < 255 && 2 * light > tables->of_byte[byte] + tables->of_byte[byte + 1])
            byte++;
        tables->to_byte[light] = byte;
    }
}

/* The mean light of the finer texels under one, each counting by its opacity. */
static uint32_t mean_under(const struct light_tables *tables, const struct bitmap_level *fine,
                           const struct bitmap_level *coarse, uint32_t x, uint32_t y)
{
    const uint32_t right = x + 1 == coarse->width ? fine->width : 2 * x + 2;
    const uint32_t bottom = y + 1 == coarse->height ? fine->height : 2 * y + 2;
    uint32_t sums[4] = {0};
    uint32_t count = 0;
    for (size_t row = 2 * (size_t)y; row < bottom; row++) {
        for (uint32_t column = 2 * x; column < right; column++, count++) {
            const uint32_t rgba = fine->texels[row * fine->width + column];
            const uint32_t alpha = rgba_channel(rgba, RGBA_ALPHA);
            for (int i = 0; i < 3; i++)
                sums[i] += tables->of_byte[rgba_channel(rgba, i)] * alpha;
            sums[RGBA_ALPHA] += alpha;
        }
    }
    const uint32_t weight = sums[RGBA_ALPHA];
    if (weight == 0)
        return 0;
    return rgba_pack(tables->to_byte[sums[0] / weight], tables->to_byte[sums[1] / weight],
                     tables->to_byte[sums[2] / weight], (weight + count - 1) / count);
}

/* Filtering blends clear texels with their neighbours, so they take the colour around them. */
static void colour_clear_texels(const struct bitmap_level *fine, const struct bitmap_level *coarse)
{
    for (size_t y = 0; y < fine->height; y++) {
        const uint32_t *around = coarse->texels + MIN(y / 2, coarse->height - 1) * coarse->width;
        uint32_t *row = fine->texels + y * fine->width;
        for (uint32_t x = 0; x < fine->width; x++)
            if (rgba_channel(row[x], RGBA_ALPHA) == 0)
                row[x] = around[MIN(x / 2, coarse->width - 1)] & 0xffffff;
    }
}

void bitmap_finish(struct arena *arena, struct bitmap *bitmap)
{
    const struct bitmap_level *fine = bitmap->levels;
    const size_t count = (size_t)fine->width * fine->height;
    struct hasher hasher = hasher_start();
    hasher_add_word(&hasher, fine->width);
    hasher_add_bytes(&hasher, fine->texels, count * sizeof *fine->texels);
    if (bitmap->file)
        hasher_add_bytes(&hasher, bitmap->file, bitmap->file_length);
    bitmap->key = hasher_finish(&hasher);
    for (size_t i = 0; i < count; i++)
        bitmap->has_holes |= rgba_channel(fine->texels[i], RGBA_ALPHA) < BITMAP_LEAST_SOLID;

    struct light_tables tables;
    tabulate_light(&tables);
    for (; fine->width > 1 || fine->height > 1; fine++) {
        struct bitmap_level *coarse = &bitmap->levels[bitmap->level_count++];
        *coarse = new_level(arena, MAX(fine->width / 2, 1), MAX(fine->height / 2, 1));
        for (uint32_t y = 0; y < coarse->height; y++)
            for (uint32_t x = 0; x < coarse->width; x++)
                coarse->texels[(size_t)y * coarse->width + x] =
                    mean_under(&tables, fine, coarse, x, y);
    }
    for (int i = bitmap->level_count - 1; bitmap->has_holes && i > 0; i--)
        colour_clear_texels(&bitmap->levels[i - 1], &bitmap->levels[i]);
}

double bitmap_grey(const struct bitmap *bitmap, size_t texel)
{
    if (bitmap->greys)
        return bitmap->greys[texel] / (double)UINT16_MAX;
    const uint32_t rgba = bitmap->levels[0].texels[texel];
    return (rgba_channel(rgba, 0) + rgba_channel(rgba, 1) + rgba_channel(rgba, 2)) / (3 * 255.0);
}
