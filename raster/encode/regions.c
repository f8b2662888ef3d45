#include "raster/encode/regions.h"

#include "src/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Where more of the pixels than this lie on an edge, they are texture. */
#define BUSY_SHARE 0.3

/* The radii are in pixels, of which a cell is four wide. */
enum { BUSY_RADIUS = 6, PLAIN_VOTE = 1, TEXTURE_VOTE = 4, VOTES = 3, LEAST_RANGE = 48 };

/* For each tone, how many of the pixels above and to the left of a corner have it. */
struct tally {
    uint32_t of[REGION_TONES];
};

struct regions {
    int width;
    int height;
    uint8_t *tones;
    uint8_t *is_busy;
    struct tally *tallies; /* one more each way than the pixels */
};

static int brightness(uint32_t rgba)
{
    return (int)(2 * rgba_channel(rgba, 0) + 5 * rgba_channel(rgba, 1) + rgba_channel(rgba, 2)) / 8;
}

static bool is_clear(uint32_t rgba)
{
    return rgba_channel(rgba, RGBA_ALPHA) < 128;
}

static uint8_t nearest_mean(const double means[REGION_TONES], int level)
{
    uint8_t best = 0;
    for (int tone = 1; tone < REGION_TONES; tone++)
        if (fabs(means[tone] - level) < fabs(means[best] - level))
            best = (uint8_t)tone;
    return best;
}

/* The level that a share of the pixels are no brighter than. */
static int level_at(const size_t counts[256], double share)
{
    size_t total = 0;
    for (int level = 0; level < 256; level++)
        total += counts[level];
    int level = 0;
    for (size_t below = counts[0]; level < 255 && (double)below < share * (double)total;)
        below += counts[++level];
    return level;
}

/* By k-means, so that the tones part where the picture's own faces do. */
static void choose_tones(const size_t counts[256], uint8_t tones[256])
{
    const int brightest = level_at(counts, 0.98);
    const int range = MAX(brightest - level_at(counts, 0.02), LEAST_RANGE);
    double means[REGION_TONES];
    for (int tone = 0; tone < REGION_TONES; tone++)
        means[tone] = brightest - range * (1 - (tone + 0.5) / REGION_TONES);
    for (int round = 0; round < 8; round++) {
        double sums[REGION_TONES] = {0};
        double weights[REGION_TONES] = {0};
        for (int level = 0; level < 256; level++) {
            tones[level] = nearest_mean(means, level);
            sums[tones[level]] += (double)counts[level] * level;
            weights[tones[level]] += (double)counts[level];
        }
        for (int tone = 0; tone < REGION_TONES; tone++)
            if (weights[tone] > 0)
                means[tone] = sums[tone] / weights[tone];
    }
}

static struct tally *tally_at(const struct regions *regions, int x, int y)
{
    return &regions->tallies[(size_t)y * (size_t)(regions->width + 1) + (size_t)x];
}

static void count_tones(const struct regions *regions, const uint8_t *tones)
{
    for (int y = 0; y < regions->height; y++) {
        struct tally row = {{0}};
        for (int x = 0; x < regions->width; x++, tones++) {
            if (*tones != REGION_CLEAR)
                row.of[*tones]++;
            for (int tone = 0; tone < REGION_TONES; tone++)
                tally_at(regions, x + 1, y + 1)->of[tone] =
                    tally_at(regions, x + 1, y)->of[tone] + row.of[tone];
        }
    }
}

static struct tally tally_around(const struct regions *regions, int x, int y, int radius)
{
    const int left = MAX(x - radius, 0);
    const int right = MIN(x + radius + 1, regions->width);
    const int top = MAX(y - radius, 0);
    const int bottom = MIN(y + radius + 1, regions->height);
    struct tally around;
    for (int tone = 0; tone < REGION_TONES; tone++)
        around.of[tone] =
            tally_at(regions, right, bottom)->of[tone] - tally_at(regions, left, bottom)->of[tone] -
            tally_at(regions, right, top)->of[tone] + tally_at(regions, left, top)->of[tone];
    return around;
}

static bool differ(uint8_t tone, uint8_t other)
{
    return other != REGION_CLEAR && other != tone;
}

static void find_texture(const struct regions *regions)
{
    /* At first it holds 1 for an edge and 0 for none, which are counted as if they were tones. */
    const uint8_t *tone = regions->tones;
    uint8_t *mark = regions->is_busy;
    for (int y = 0; y < regions->height; y++)
        for (int x = 0; x < regions->width; x++, tone++)
            *mark++ = *tone == REGION_CLEAR
                          ? REGION_CLEAR
                          : (x + 1 < regions->width && differ(*tone, tone[1])) ||
                                (y + 1 < regions->height && differ(*tone, tone[regions->width]));
    count_tones(regions, regions->is_busy);
    mark = regions->is_busy;
    for (int y = 0; y < regions->height; y++) {
        for (int x = 0; x < regions->width; x++) {
            const struct tally around = tally_around(regions, x, y, BUSY_RADIUS);
            *mark++ = around.of[1] > BUSY_SHARE * (around.of[0] + around.of[1]);
        }
    }
}

/* Each pixel takes the commonest tone around it. */
static void vote(const struct regions *regions)
{
    count_tones(regions, regions->tones);
    size_t at = 0;
    for (int y = 0; y < regions->height; y++) {
        for (int x = 0; x < regions->width; x++, at++) {
            uint8_t *tone = &regions->tones[at];
            if (*tone == REGION_CLEAR)
                continue;
            const struct tally around =
                tally_around(regions, x, y, regions->is_busy[at] ? TEXTURE_VOTE : PLAIN_VOTE);
            for (int other = 0; other < REGION_TONES; other++)
                if (around.of[other] > around.of[*tone])
                    *tone = (uint8_t)other;
        }
    }
}

uint8_t *image_regions(const struct image *image)
{
    const size_t count = (size_t)image->width * (size_t)image->height;
    const size_t corners = (size_t)(image->width + 1) * (size_t)(image->height + 1);
    /* One block holds all three, so that a failed allocation leaves nothing behind. */
    const size_t planes = 2 * count / sizeof(struct tally) + 1;
    struct tally *block = memory_zeroed(planes + corners, sizeof *block);
    const struct regions regions = {image->width, image->height, (uint8_t *)block,
                                    (uint8_t *)block + count, block + planes};
    size_t counts[256] = {0};
    for (size_t i = 0; i < count; i++)
        counts[brightness(image->pixels[i])] += !is_clear(image->pixels[i]);
    uint8_t tones[256];
    choose_tones(counts, tones);
    for (size_t i = 0; i < count; i++)
        regions.tones[i] =
            is_clear(image->pixels[i]) ? REGION_CLEAR : tones[brightness(image->pixels[i])];
    find_texture(&regions);
    for (int i = 0; i < VOTES; i++)
        vote(&regions);
    return regions.tones;
}
