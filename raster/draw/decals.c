#include "raster/draw/decals.h"

#include <string.h>

/* A glancing view of a good picture takes up to so many looks along its footprint. */
enum { MOST_TAPS = 4 };

static struct vec3 homogeneous(struct clip_point point)
{
    return vec3(point.x, point.y, point.w);
}

static struct shown_decal show_decal(const struct decal *decal, const struct vec3 corners[3])
{
    const struct vec3 second = vec3_subtract(corners[1], corners[0]);
    const struct vec3 third = vec3_subtract(corners[2], corners[0]);
    const struct vec3 whole = vec3_cross(second, third);
    const double size = vec3_length(whole);
    const double scale = size > 0 ? 1 / size : 0;
    return (struct shown_decal){decal,
                                {vec3f_of(vec3_scale(vec3_cross(third, corners[0]), scale)),
                                 vec3f_of(vec3_scale(vec3_cross(corners[0], second), scale))},
                                vec3f_of(vec3_scale(whole, scale))};
}

void keep_decals(struct tile *tile, const struct patch_drawing *drawing)
{
    const struct patch *patch = drawing->patch;
    while (tile->decal_count < tile->surface_count)
        tile->decals[tile->decal_count++].decal = NULL;
    for (int i = 0; i < drawing->shown_count; i++) {
        const uint8_t number = drawing->shown[i].number;
        struct vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            const struct vec3 at = patch_point(patch, patch->triangles[number][k]);
            corners[k] = homogeneous(clip_steps(drawing->origin, drawing->steps, at.x, at.y, at.z));
        }
        tile->decals[tile->decal_count++] = show_decal(&patch->decals[number], corners);
    }
}

ALWAYS_INLINE float plane_at(struct vec3f plane, float x, float y)
{
    return plane.x * x + plane.y * y + plane.z;
}

/* Into 0..1, and NaN to 0. */
ALWAYS_INLINE float clamped(float share)
{
    const float above = share > 0 ? share : 0;
    return above < 1 ? above : 1;
}

/* A place on a triangle, by its shares of the second and the third corner. */
struct footing {
    float shares[2];
    float inverse; /* of the whole */
};

ALWAYS_INLINE struct footing footing_at(const struct shown_decal *shown, float x, float y)
{
    const float inverse = 1 / plane_at(shown->whole, x, y);
    return (struct footing){{clamped(plane_at(shown->parts[0], x, y) * inverse),
                             clamped(plane_at(shown->parts[1], x, y) * inverse)},
                            inverse};
}

ALWAYS_INLINE float rise(const struct decal *decal, int axis, float second, float third)
{
    const float first = decal->coordinates[0][axis];
    return (decal->coordinates[1][axis] - first) * second +
           (decal->coordinates[2][axis] - first) * third;
}

ALWAYS_INLINE float coordinate(const struct decal *decal, struct footing footing, int axis)
{
    return decal->coordinates[0][axis] + rise(decal, axis, footing.shares[0], footing.shares[1]);
}

/* How the coordinates change from one sample to the next. */
struct stride {
    float steps[2];
    float square; /* of its length in texels */
};

ALWAYS_INLINE struct stride stride_along(const struct shown_decal *shown, struct footing footing,
                                         bool is_down)
{
    const struct decal *decal = shown->decal;
    float slopes[2];
    for (int i = 0; i < 2; i++)
        slopes[i] =
            footing.inverse * (is_down ? shown->parts[i].y - footing.shares[i] * shown->whole.y
                                       : shown->parts[i].x - footing.shares[i] * shown->whole.x);
    const float across = rise(decal, 0, slopes[0], slopes[1]);
    const float down = rise(decal, 1, slopes[0], slopes[1]);
    const float x = across * (float)decal->bitmap->levels[0].width;
    const float y = down * (float)decal->bitmap->levels[0].height;
    return (struct stride){{across, down}, x * x + y * y};
}

/* In 256ths, for texels whose side has this square. A float's bits are nearly its logarithm. */
ALWAYS_INLINE int32_t level_for(const struct bitmap *bitmap, float square)
{
    uint32_t bits;
    memcpy(&bits, &square, sizeof bits);
    const int32_t level = (int32_t)((bits & INT32_MAX) >> 16) - (127 << 7);
    return CLAMP(level, 0, (bitmap->level_count - 1) << 8);
}

/* The part of a coordinate within its repeat, in 65536ths. */
ALWAYS_INLINE uint32_t fraction_of(float coordinate)
{
    const float part = coordinate - (float)(int32_t)coordinate;
    return (uint32_t)(int32_t)((part + 1) * 65536) & 0xffff;
}

ALWAYS_INLINE uint32_t texel_index(const struct bitmap_level *level, const struct decal *decal,
                                   struct footing footing)
{
    return (fraction_of(coordinate(decal, footing, 1)) * level->height >> 16) * level->width +
           (fraction_of(coordinate(decal, footing, 0)) * level->width >> 16);
}

/* Red, green and blue lie 21 bits apart, so that one multiplication weighs them all. */
ALWAYS_INLINE uint64_t spread(uint32_t rgba)
{
    return (rgba & 0xff) | (uint64_t)(rgba & 0xff00) << 13 | (uint64_t)(rgba & 0xff0000) << 26;
}

/* Of spread colours whose weights add up to 256. */
ALWAYS_INLINE uint64_t settled(uint64_t sum)
{
    return (sum + spread(0x808080)) >> 8 & spread(WHITE_RGBA);
}

ALWAYS_INLINE uint64_t between(uint64_t from, uint64_t to, uint32_t share)
{
    return settled(from * (256 - share) + to * share);
}

ALWAYS_INLINE uint32_t gathered(uint64_t colour)
{
    return rgba_pack(colour & 0xff, colour >> 21 & 0xff, colour >> 42 & 0xff, RGBA_OPAQUE);
}

ALWAYS_INLINE uint64_t bilinear(const struct bitmap_level *level, uint32_t across, uint32_t down)
{
    /* These count from half a texel before the first. */
    const uint32_t x = (across * level->width >> 8) + 128;
    const uint32_t y = (down * level->height >> 8) + 128;
    const uint32_t left = (x >> 8 ? x >> 8 : level->width) - 1;
    const uint32_t right = left + 1 < level->width ? left + 1 : 0;
    const size_t top = (y >> 8 ? y >> 8 : level->height) - 1;
    const uint32_t *upper = level->texels + top * level->width;
    const uint32_t *lower = top + 1 < level->height ? upper + level->width : level->texels;
    return between(between(spread(upper[left]), spread(upper[right]), x & 0xff),
                   between(spread(lower[left]), spread(lower[right]), x & 0xff), y & 0xff);
}

/* A pixel is two samples wide. */
static uint32_t filtered_texel(const struct shown_decal *shown, struct footing footing)
{
    const struct bitmap *bitmap = shown->decal->bitmap;
    const struct stride strides[2] = {stride_along(shown, footing, false),
                                      stride_along(shown, footing, true)};
    const bool is_tall = strides[1].square > strides[0].square;
    const struct stride longer = strides[is_tall];
    const float least = fmaxf(strides[!is_tall].square, 0.25F);
    uint32_t taps = 1;
    while (taps < MOST_TAPS && longer.square > 3 * least * (float)(taps * taps))
        taps *= 2;
    const int32_t level = level_for(bitmap, 4 * fmaxf(longer.square / (float)(taps * taps), least));
    uint32_t at[2];
    uint32_t steps[2];
    for (int i = 0; i < 2; i++) {
        const float step = (2 * clamped(longer.steps[i] + 0.5F) - 1) / (float)taps;
        at[i] = fraction_of(coordinate(shown->decal, footing, i) - step * (float)(taps - 1) / 2);
        steps[i] = fraction_of(step);
    }
    const struct bitmap_level *fine = &bitmap->levels[level >> 8];
    uint64_t sum = 0;
    for (uint32_t tap = 0; tap < taps; tap++) {
        const uint32_t across = (at[0] + tap * steps[0]) & 0xffff;
        const uint32_t down = (at[1] + tap * steps[1]) & 0xffff;
        const uint64_t sharp = bilinear(fine, across, down);
        sum +=
            level & 0xff ? between(sharp, bilinear(fine + 1, across, down), level & 0xff) : sharp;
    }
    return gathered(settled(sum * (256 / taps)));
}

ALWAYS_INLINE bool is_white(const struct decal *decal)
{
    return (decal->colours[0] & decal->colours[1] & decal->colours[2]) == WHITE_RGBA;
}

ALWAYS_INLINE uint32_t blend_of_corners(const struct decal *decal, struct footing footing)
{
    const uint32_t second = (uint32_t)(int32_t)(footing.shares[0] * 256);
    const uint32_t third = MIN((uint32_t)(int32_t)(footing.shares[1] * 256), 256 - second);
    return gathered(settled(spread(decal->colours[0]) * (256 - second - third) +
                            spread(decal->colours[1]) * second +
                            spread(decal->colours[2]) * third));
}

void filter_decals(const struct tile *tile, const int32_t *ids, const float *x, const float *y,
                   int32_t *colours, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tile_has_decal(tile, ids[i]))
            continue;
        const struct shown_decal *shown = &tile->decals[ids[i] / SURFACE_FACES];
        const struct footing footing = footing_at(shown, x[i], y[i]);
        uint32_t rgba = shown->decal->bitmap ? filtered_texel(shown, footing) : WHITE_RGBA;
        if (!is_white(shown->decal))
            rgba = rgba_tinted(rgba, blend_of_corners(shown->decal, footing));
        colours[i] = (int32_t)rgba;
    }
}

/* The nearest texels of one level, as if the decal covered a whole block. */
static void look_up_block(const struct shown_decal *shown, float left, float top,
                          uint32_t colours[restrict BLOCK_SAMPLES])
{
    static const float xs[BLOCK_SAMPLES] = {0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
    static const float ys[BLOCK_SAMPLES] = {0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
    const struct decal *decal = shown->decal;
    if (decal->bitmap) {
        const struct footing middle = footing_at(shown, left + 1.5F, top + 1.5F);
        const float across = stride_along(shown, middle, false).square;
        const float down = stride_along(shown, middle, true).square;
        const struct bitmap_level *level =
            &decal->bitmap->levels[level_for(decal->bitmap, 3 * MAX(across, down)) >> 8];
        uint32_t indices[BLOCK_SAMPLES];
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            indices[i] = texel_index(level, decal, footing_at(shown, left + xs[i], top + ys[i]));
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            colours[i] = level->texels[indices[i]] | rgba_pack(0, 0, 0, RGBA_OPAQUE);
        if (is_white(decal))
            return;
    }
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        const uint32_t blend =
            blend_of_corners(decal, footing_at(shown, left + xs[i], top + ys[i]));
        colours[i] = decal->bitmap ? rgba_tinted(colours[i], blend) : blend;
    }
}

/* Such a surface was kept as white, so its colour is its brightness. */
static void paint_block(const struct tile *tile, int left, int top, uint32_t *pixels, size_t stride)
{
    const int32_t *ids = &tile->samples.ids[tile_index(left, top)];
    const int width = MIN(BLOCK_SIDE, tile->width - left);
    const int height = MIN(BLOCK_SIDE, tile->height - top);
    int32_t any = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++)
        any |= ids[i];
    for (uint32_t waiting = any ? (1U << BLOCK_SAMPLES) - 1 : 0; waiting;) {
        const int32_t id = ids[__builtin_ctz(waiting)];
        uint32_t own = 0;
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            own |= ids[i] == id ? 1U << i : 0;
        waiting &= ~own;
        if (!tile_has_decal(tile, id))
            continue;
        uint32_t colours[BLOCK_SAMPLES];
        look_up_block(&tile->decals[id / SURFACE_FACES], (float)left + 0.5F, (float)top + 0.5F,
                      colours);
        const uint32_t factor = rgba_channel(tile->colours[id], 0) + 1;
        for (int i = 0; i < BLOCK_SAMPLES; i++)
            colours[i] = dimmed(colours[i], factor);
        for (int y = 0; y < height; y++, own >>= BLOCK_SIDE) {
            uint32_t *to = pixels + (size_t)(top + y) * stride + left;
            const uint32_t *from = &colours[(size_t)y * BLOCK_SIDE];
            if ((own & 0xf) == 0xf && width == BLOCK_SIDE)
                memcpy(to, from, BLOCK_SIDE * sizeof *to);
            else
                for (uint32_t bits = own & ((1U << width) - 1); bits; bits &= bits - 1)
                    to[__builtin_ctz(bits)] = from[__builtin_ctz(bits)];
        }
    }
}

void paint_decals(const struct tile *tile, uint32_t *pixels, size_t stride)
{
    for (int top = 0; top < tile->height; top += BLOCK_SIDE)
        for (int left = 0; left < tile->width; left += BLOCK_SIDE)
            paint_block(tile, left, top, pixels, stride);
}

static struct block_rect blocks_around(const struct vertex corners[3])
{
    int32_t low[2] = {TILE_BLOCKS, TILE_BLOCKS};
    int32_t high[2] = {0, 0};
    for (int k = 0; k < 3; k++) {
        if (corners[k].needs_clipping)
            return (struct block_rect){0, 0, TILE_BLOCKS, TILE_BLOCKS};
        for (int i = 0; i < 2; i++) {
            const int32_t block = (i ? corners[k].y : corners[k].x) / (SUBSAMPLES * BLOCK_SIDE);
            low[i] = MIN(low[i], MAX(block, 0));
            high[i] = MAX(high[i], MIN(block + 1, TILE_BLOCKS));
        }
    }
    return (struct block_rect){low[0], low[1], MAX(high[0], low[0]), high[1]};
}

/* Puts back the samples that were filled inside a hole. The finest level decides, since thin things
 * would vanish from a coarser one. True if any stay filled. */
static bool reopen_holes(struct tile *tile, const struct shown_decal *shown, int x, int y)
{
    const struct bitmap_level *level = shown->decal->bitmap->levels;
    const struct sample_pattern *pattern = tile->fill.pattern;
    const struct samples *before = &tile->opaque;
    struct samples *samples = &tile->samples;
    const int block = y * TILE_BLOCKS + x;
    bool is_changed = false;
    for (int i = 0, at = block * BLOCK_SAMPLES; i < BLOCK_SAMPLES; i++, at++) {
        if (samples->nearness[at] == before->nearness[at] && samples->ids[at] == before->ids[at])
            continue;
        const struct footing footing =
            footing_at(shown, (float)(x * BLOCK_SIDE) + (float)pattern->x[i] / 4,
                       (float)(y * BLOCK_SIDE) + (float)pattern->y[i] / 4);
        const uint32_t texel = level->texels[texel_index(level, shown->decal, footing)];
        if (rgba_channel(texel, RGBA_ALPHA) >= BITMAP_LEAST_SOLID) {
            is_changed = true;
            continue;
        }
        samples->nearness[at] = before->nearness[at];
        samples->ids[at] = before->ids[at];
        samples->farthest[block] = MIN(samples->farthest[block], before->nearness[at]);
    }
    return is_changed;
}

bool draw_with_holes(struct tile *tile, const struct decal *decal, const struct vertex corners[3],
                     bool is_reversed)
{
    /* Nothing translucent has a decal, so the room for that pass is free. */
    const struct block_rect rect = blocks_around(corners);
    const size_t bytes = (size_t)(rect.right - rect.left) * BLOCK_SAMPLES * sizeof(float);
    for (int y = rect.top; y < rect.bottom; y++) {
        const int first = (y * TILE_BLOCKS + rect.left) * BLOCK_SAMPLES;
        memcpy(tile->opaque.nearness + first, tile->samples.nearness + first, bytes);
        memcpy(tile->opaque.ids + first, tile->samples.ids + first, bytes);
    }
    if (!draw_triangle(tile, &corners[0], &corners[1 + is_reversed], &corners[2 - is_reversed]))
        return false;
    const struct shown_decal shown = show_decal(
        decal, (struct vec3[]){homogeneous(corners[0].clip), homogeneous(corners[1].clip),
                               homogeneous(corners[2].clip)});
    bool is_changed = false;
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++)
            is_changed |= reopen_holes(tile, &shown, x, y);
    return is_changed;
}
