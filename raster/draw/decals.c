#include "raster/draw/decals.h"

#include "src/base/memory.h"

/* A glancing view of a good picture takes up to so many looks along its footprint. */
enum { MOST_TAPS = 4 };

static struct vec3 homogeneous(struct clip_point point)
{
    return vec3(point.x, point.y, point.w);
}

static void set_plane(float plane[4], struct vec3 factors, uint32_t last)
{
    for (int i = 0; i < 3; i++)
        plane[i] = (float)factors.at[i];
    plane[3] = (float)last;
}

/* The triangle is a corner and two sides, each as x, y and w. */
ALWAYS_INLINE void show_decal(struct shown_decal *shown, const struct decal *decal,
                              struct vec3 first, struct vec3 second, struct vec3 third)
{
    const struct vec3 cross = vec3_cross(second, third);
    const double size = fabs(cross.x) + fabs(cross.y) + fabs(cross.z);
    const double scale = size > 0 ? 1 / size : 0;
    const struct vec3 whole = vec3_scale(cross, scale);
    const struct vec3 corner = vec3_scale(first, scale);
    const struct vec3 shares[2] = {vec3_cross(third, corner), vec3_cross(corner, second)};
    const struct bitmap *bitmap = decal->bitmap;
    const bool is_white = (decal->colours[0] & decal->colours[1] & decal->colours[2]) == WHITE_RGBA;
    shown->bitmap = bitmap;
    shown->tints = bitmap && is_white ? NULL : decal->colours;
    set_plane(shown->planes[2], whole, 0);
    for (int i = 0; shown->tints && i < 2; i++)
        set_plane(shown->shares[i], shares[i], 0);
    if (!bitmap) {
        memset(shown->planes, 0, 2 * sizeof shown->planes[0]);
        return;
    }
    UNROLLED_FOR (int i = 0; i < 2; i++) {
        const double start = decal->coordinates[0][i];
        struct vec3 plane = vec3_scale(whole, start - (int32_t)start);
        plane = vec3_step(plane, shares[0], decal->coordinates[1][i] - start);
        plane = vec3_step(plane, shares[1], decal->coordinates[2][i] - start);
        set_plane(shown->planes[i], plane, i ? bitmap->levels[0].height : bitmap->levels[0].width);
    }
}

void keep_decal(struct tile *tile, int32_t id, const struct patch *patch, int triangle,
                const struct clip_point *origin, const struct clip_point steps[3])
{
    if (!tile->decals)
        tile->decals =
            memory_zeroed((size_t)TILE_MAX_SURFACES * SURFACE_FACES, sizeof *tile->decals);
    while (tile->decal_count <= id / SURFACE_FACES)
        tile->has_decals[tile->decal_count++] = false;
    tile->has_decals[id / SURFACE_FACES] = true;
    const struct linear map = {
        {homogeneous(steps[0]), homogeneous(steps[1]), homogeneous(steps[2])}};
    const uint8_t *corners = patch->triangles[triangle];
    const struct vec3 first = patch_point(patch, corners[0]);
    show_decal(&tile->decals[id], &patch->decals[triangle],
               vec3_add(homogeneous(*origin), linear_apply(&map, first)),
               linear_apply(&map, vec3_subtract(patch_point(patch, corners[1]), first)),
               linear_apply(&map, vec3_subtract(patch_point(patch, corners[2]), first)));
}

void move_decals(struct tile *tile, size_t from, size_t to)
{
    tile->has_decals[to] = tile->has_decals[from];
    if (tile->has_decals[from])
        memmove(&tile->decals[to * SURFACE_FACES], &tile->decals[from * SURFACE_FACES],
                SURFACE_FACES * sizeof *tile->decals);
}

/* Into 0..1, and NaN to 0. */
ALWAYS_INLINE float clamped(float share)
{
    const float above = share > 0 ? share : 0;
    return above < 1 ? above : 1;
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
static uint32_t filtered_texel(const struct shown_decal *shown, struct decal_place place)
{
    const struct bitmap *bitmap = shown->bitmap;
    const struct decal_stride strides[2] = {decal_stride(shown, place, 0),
                                            decal_stride(shown, place, 1)};
    const bool is_tall = strides[1].square > strides[0].square;
    const struct decal_stride longer = strides[is_tall];
    const float least = MAX(strides[!is_tall].square, 0.25F);
    uint32_t taps = 1;
    while (taps < MOST_TAPS && longer.square > 3 * least * (float)(taps * taps))
        taps *= 2;
    const int32_t level =
        mipmap_level(bitmap, 4 * MAX(longer.square / (float)(taps * taps), least));
    uint32_t at[2];
    uint32_t steps[2];
    for (int i = 0; i < 2; i++) {
        const float step = (2 * clamped(longer.steps[i] + 0.5F) - 1) / (float)taps;
        at[i] = fraction_of(place.coordinates[i] - step * (float)(taps - 1) / 2);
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

uint32_t decal_tint(const struct shown_decal *shown, uint32_t rgba, float x, float y)
{
    const float inverse = 1 / plane_at(shown->planes[2], x, y);
    uint32_t shares[2];
    for (int i = 0; i < 2; i++)
        shares[i] = (uint32_t)(int32_t)(clamped(plane_at(shown->shares[i], x, y) * inverse) * 256);
    shares[1] = MIN(shares[1], 256 - shares[0]);
    const uint32_t blend = gathered(
        settled(spread(shown->tints[0]) * (256 - shares[0] - shares[1]) +
                spread(shown->tints[1]) * shares[0] + spread(shown->tints[2]) * shares[1]));
    return rgba == WHITE_RGBA ? blend : rgba_tinted(rgba, blend);
}

void filter_decals(const struct tile *tile, const int32_t *ids, const float *x, const float *y,
                   int32_t *colours, int count)
{
    for (int i = 0; i < count; i++) {
        if (!tile_has_decal(tile, ids[i]))
            continue;
        const struct shown_decal *shown = &tile->decals[ids[i]];
        const uint32_t rgba =
            shown->bitmap ? filtered_texel(shown, decal_place_at(shown, x[i], y[i])) : WHITE_RGBA;
        colours[i] = (int32_t)(shown->tints ? decal_tint(shown, rgba, x[i], y[i]) : rgba);
    }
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
    const struct bitmap_level *level = shown->bitmap->levels;
    const struct sample_pattern *pattern = tile->fill.pattern;
    const struct samples *before = &tile->opaque;
    struct samples *samples = &tile->samples;
    const int block = y * TILE_BLOCKS + x;
    bool is_changed = false;
    for (int i = 0, at = block * BLOCK_SAMPLES; i < BLOCK_SAMPLES; i++, at++) {
        if (samples->nearness[at] == before->nearness[at] && samples->ids[at] == before->ids[at])
            continue;
        const struct decal_place place =
            decal_place_at(shown, (float)(x * BLOCK_SIDE) + (float)pattern->x[i] / 4,
                           (float)(y * BLOCK_SIDE) + (float)pattern->y[i] / 4);
        const uint32_t texel = nearest_texel(level, fraction_of(place.coordinates[0]),
                                             fraction_of(place.coordinates[1]));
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
    const struct vec3 first = homogeneous(corners[0].clip);
    struct shown_decal shown;
    show_decal(&shown, decal, first, vec3_subtract(homogeneous(corners[1].clip), first),
               vec3_subtract(homogeneous(corners[2].clip), first));
    bool is_changed = false;
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++)
            is_changed |= reopen_holes(tile, &shown, x, y);
    return is_changed;
}
