/* Whole primitives are blended in the order of their centres, which is right for most pixels and
 * needs no memory. The pixels where it proves wrong are put back, and blended again from sorted
 * fragments: a fragment is what one primitive shows at one sample. */
#include "raster/light/translucent.h"

#include "raster/draw/shapes.h"
#include "raster/draw/traverse.h"
#include "src/base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_COUNT = TILE_BLOCKS * TILE_BLOCKS,
    LAYERS_BETWEEN_POLLS = 64,
    /* Blocks are sorted in groups of about this many fragments, which bounds the memory. */
    MOST_FRAGMENTS = 1 << 18,
};

_Static_assert(TILE_SURFACE_RESERVE >= TILE_BLOCKS * BLOCK_SAMPLES,
               "a row of blocks may have a surface for each sample");

/* Surfaces as close as this, which is more than a box's bevel, keep the order of their centres. */
#define LAYER_TIE (8 * DEPTH_TIE)

static bool is_behind(float nearness, float other)
{
    return nearness * (1 + LAYER_TIE) < other;
}

static void blend_draft_block(const struct shading *shading, const struct tile *tile, int left,
                              int top, int32_t least_id)
{
    for (int y = top; y < MIN(top + BLOCK_SIDE, tile->height); y++) {
        for (int x = left; x < MIN(left + BLOCK_SIDE, tile->width); x++) {
            const int32_t id = tile->samples.ids[tile_index(x, y)];
            if (id < least_id)
                continue;
            const struct paint paint = paint_decode(shading->tables, tile->colours[id]);
            uint32_t *pixel = image_row(shading->image, tile->y + y) + tile->x + x;
            if (paint.alpha > 0)
                *pixel = paint_encode(shading->tables,
                                      paint_over(paint, paint_decode(shading->tables, *pixel)));
        }
    }
}

static bool is_block_changed(const struct tile *tile, int block)
{
    const int first = block * BLOCK_SAMPLES;
    return memcmp(&tile->samples.ids[first], &tile->opaque.ids[first],
                  BLOCK_SAMPLES * sizeof(int32_t)) != 0;
}

static void restore_block(struct tile *tile, int block)
{
    const int first = block * BLOCK_SAMPLES;
    memcpy(&tile->samples.ids[first], &tile->opaque.ids[first], BLOCK_SAMPLES * sizeof(int32_t));
    memcpy(&tile->samples.nearness[first], &tile->opaque.nearness[first],
           BLOCK_SAMPLES * sizeof(float));
    tile->samples.farthest[block] = tile->opaque.farthest[block];
}

/* Counts the block's new fragments, and marks those that lie behind the one before. */
static void check_order(struct tile *tile, int block, int32_t least_id)
{
    struct layering *layering = &tile->layering;
    uint32_t wrong = 0;
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        const int at = block * BLOCK_SAMPLES + i;
        if (tile->samples.ids[at] < least_id)
            continue;
        const float nearness = tile->samples.nearness[at];
        wrong |= (uint32_t)is_behind(nearness, layering->front[at]) << i;
        layering->front[at] = MAX(layering->front[at], nearness);
        layering->counts[at]++;
    }
    layering->misordered[block] |= (uint16_t)wrong;
}

/* Lays the surfaces from `least_id` up over the picture, and takes them out of the tile. */
static void blend_layer(const struct shading *shading, struct tile *tile, struct block_rect rect,
                        int32_t least_id, bool checks_order)
{
    if (shading->shadows)
        tile->pass->kernels->light_pixels(shading, tile, rect, least_id);
    for (int y = rect.top; y < rect.bottom; y++) {
        for (int x = rect.left; x < rect.right; x++) {
            const int block = y * TILE_BLOCKS + x;
            if (!is_block_changed(tile, block))
                continue;
            if (checks_order)
                check_order(tile, block, least_id);
            if (!shading->shadows)
                blend_draft_block(shading, tile, x * BLOCK_SIDE, y * BLOCK_SIDE, least_id);
            restore_block(tile, block);
        }
    }
}

/* Its surfaces follow the tile's count, which stays as it was. Returns how many they are. */
static int draw_layer(struct tile *tile, size_t index)
{
    const struct layer *layer = &tile->translucent.items[index];
    const int before = tile->surface_count;
    batch_set_placed(tile, 0, &layer->placed, layer->order);
    draw_batch(tile, 1, false);
    const int count = tile->surface_count - before;
    tile->surface_count = before;
    return count;
}

static bool is_stopped(const struct tile *tile, size_t done)
{
    return done % LAYERS_BETWEEN_POLLS == LAYERS_BETWEEN_POLLS - 1 &&
           stop_requested(tile->pass->stop);
}

/* A draft is blended in the image, and a good picture in the tile. */
static uint32_t *pixel_row(const struct shading *shading, struct tile *tile, int y)
{
    return shading->shadows ? &tile->pixels[y * TILE_PIXELS]
                            : image_row(shading->image, tile->y + y) + tile->x;
}

static int samples_across_pixel(const struct shading *shading)
{
    return shading->shadows ? 2 : 1;
}

static void start_checking(const struct shading *shading, struct tile *tile)
{
    struct layering *layering = &tile->layering;
    const int across = samples_across_pixel(shading);
    for (int y = 0; y < tile->height / across; y++)
        memcpy(layering->backdrop[y], pixel_row(shading, tile, y),
               (size_t)(tile->width / across) * sizeof(uint32_t));
    memset(layering->front, 0, sizeof layering->front);
    memset(layering->counts, 0, sizeof layering->counts);
    memset(layering->misordered, 0, sizeof layering->misordered);
}

/* Widens a block's marks to whole pixels of 2 by 2 samples. */
static uint16_t whole_pixels(uint32_t marks)
{
    marks |= (marks & 0x5555) << 1 | (marks & 0xaaaa) >> 1;
    return (uint16_t)(marks | (marks & 0x0f0f) << 4 | (marks & 0xf0f0) >> 4);
}

/* Puts the misordered pixels back as they were, and leaves counts only for their samples. */
static void undo_block(const struct shading *shading, struct tile *tile, int block)
{
    struct layering *layering = &tile->layering;
    const int across = samples_across_pixel(shading);
    const uint16_t marks =
        across == 2 ? whole_pixels(layering->misordered[block]) : layering->misordered[block];
    for (int i = 0; i < BLOCK_SAMPLES; i++) {
        const int x = block % TILE_BLOCKS * BLOCK_SIDE + i % BLOCK_SIDE;
        const int y = block / TILE_BLOCKS * BLOCK_SIDE + i / BLOCK_SIDE;
        if (marks >> i & 1 && x < tile->width && y < tile->height)
            pixel_row(shading, tile, y / across)[x / across] =
                layering->backdrop[y / across][x / across];
        else
            layering->counts[block * BLOCK_SAMPLES + i] = 0;
    }
}

/* Makes room for the fragments of the blocks from `first`, as many as fit. Returns where they end.
 */
static int plan_group(const struct shading *shading, struct tile *tile, int first)
{
    struct layering *layering = &tile->layering;
    size_t total = 0;
    int end = first;
    for (; end < BLOCK_COUNT && total < MOST_FRAGMENTS; end++) {
        if (!layering->misordered[end])
            continue;
        undo_block(shading, tile, end);
        for (int at = end * BLOCK_SAMPLES; at < (end + 1) * BLOCK_SAMPLES; at++) {
            layering->spans[at] = (struct fragment_span){total, 0};
            total += layering->counts[at];
        }
    }
    if (total > layering->fragment_capacity) {
        layering->fragments = memory_resize(layering->fragments, total, sizeof(struct fragment));
        layering->fragment_capacity = total;
    }
    layering->surfaces.count = 0;
    return end;
}

static void keep_surfaces(struct tile *tile, int count)
{
    for (size_t number = (size_t)tile->surface_count; count-- > 0; number++) {
        struct kept_surface surface = {0};
        if (tile->pass->need == NEED_NORMALS) {
            surface.finish = tile->finishes[number];
            memcpy(surface.faces, &tile->faces[number * SURFACE_FACES], sizeof surface.faces);
        } else {
            memcpy(surface.colours, &tile->colours[number * SURFACE_FACES], sizeof surface.colours);
        }
        ARRAY_PUSH(NULL, &tile->layering.surfaces, surface);
    }
}

static void restore_surface(struct tile *tile, size_t number, const struct kept_surface *surface)
{
    if (tile->pass->need == NEED_NORMALS) {
        tile->finishes[number] = surface->finish;
        memcpy(&tile->faces[number * SURFACE_FACES], surface->faces, sizeof surface->faces);
    } else {
        memcpy(&tile->colours[number * SURFACE_FACES], surface->colours, sizeof surface->colours);
    }
}

/* Of the layer that was just drawn, whose surfaces are about to be kept. */
static void take_fragments(struct tile *tile, int block)
{
    struct layering *layering = &tile->layering;
    const int32_t least_id = tile->surface_count * SURFACE_FACES;
    for (int at = block * BLOCK_SAMPLES; at < (block + 1) * BLOCK_SAMPLES; at++) {
        struct fragment_span *span = &layering->spans[at];
        if (tile->samples.ids[at] < least_id || span->count == layering->counts[at])
            continue;
        const size_t face =
            layering->surfaces.count * SURFACE_FACES + (size_t)(tile->samples.ids[at] - least_id);
        layering->fragments[span->first + span->count++] =
            (struct fragment){face, tile->samples.nearness[at]};
    }
}

/* Draws every layer again, with all other blocks closed. False if it was stopped. */
static bool gather_fragments(struct tile *tile, int first, int end)
{
    for (int block = 0; block < BLOCK_COUNT; block++) {
        const bool is_wanted = block >= first && block < end && tile->layering.misordered[block];
        tile->samples.farthest[block] = is_wanted ? tile->opaque.farthest[block] : INFINITY;
    }
    for (size_t i = 0; i < tile->translucent.count; i++) {
        if (is_stopped(tile, i))
            return false;
        const int count = draw_layer(tile, i);
        if (count == 0)
            continue;
        const struct block_rect rect = batch_rect(&tile->batch, 0);
        for (int y = rect.top; y < rect.bottom; y++) {
            for (int block = y * TILE_BLOCKS + rect.left; block < y * TILE_BLOCKS + rect.right;
                 block++) {
                if (tile->samples.farthest[block] == INFINITY || !is_block_changed(tile, block))
                    continue;
                take_fragments(tile, block);
                restore_block(tile, block);
            }
        }
        keep_surfaces(tile, count);
    }
    return true;
}

/* Surfaces are kept in the order of their layers' centres. */
static int compare_faces(const void *first, const void *second)
{
    const struct fragment *a = first;
    const struct fragment *b = second;
    return (a->face > b->face) - (a->face < b->face);
}

static int compare_nearness(const void *first, const void *second)
{
    const struct fragment *a = first;
    const struct fragment *b = second;
    if (a->nearness != b->nearness)
        return a->nearness < b->nearness ? -1 : 1;
    return compare_faces(first, second);
}

/* From back to front. */
static void sort_fragments(struct fragment *fragments, size_t count)
{
    qsort(fragments, count, sizeof *fragments, compare_nearness);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && !is_behind(fragments[first].nearness, fragments[end].nearness))
            end++;
        if (end - first > 1)
            qsort(fragments + first, end - first, sizeof *fragments, compare_faces);
    }
}

/* Puts into each of the block's samples the fragment that has `rank` others in front of it. Returns
 * the next free surface. */
static int install_fragments(struct tile *tile, int block, uint32_t rank, int surface)
{
    const struct layering *layering = &tile->layering;
    size_t latest = SIZE_MAX;
    for (int at = block * BLOCK_SAMPLES; at < (block + 1) * BLOCK_SAMPLES; at++) {
        const struct fragment_span span = layering->spans[at];
        if (rank >= span.count)
            continue;
        const struct fragment *fragment = &layering->fragments[span.first + span.count - 1 - rank];
        if (fragment->face / SURFACE_FACES != latest) {
            latest = fragment->face / SURFACE_FACES;
            restore_surface(tile, (size_t)surface++, &layering->surfaces.items[latest]);
        }
        tile->samples.ids[at] =
            (surface - 1) * SURFACE_FACES + (int32_t)(fragment->face % SURFACE_FACES);
        tile->samples.nearness[at] = fragment->nearness;
    }
    return surface;
}

/* The blocks lie in one row. */
static void blend_fragments(const struct shading *shading, struct tile *tile, int first, int end)
{
    const struct layering *layering = &tile->layering;
    uint32_t depths[TILE_BLOCKS] = {0};
    uint32_t deepest = 0;
    for (int block = first; block < end; block++) {
        for (int i = 0; layering->misordered[block] && i < BLOCK_SAMPLES; i++) {
            const struct fragment_span span = layering->spans[block * BLOCK_SAMPLES + i];
            if (span.count > 1)
                sort_fragments(layering->fragments + span.first, span.count);
            depths[block - first] = MAX(depths[block - first], span.count);
        }
        deepest = MAX(deepest, depths[block - first]);
    }
    for (uint32_t rank = deepest; rank-- > 0;) {
        struct block_rect rect = {TILE_BLOCKS, first / TILE_BLOCKS, 0, first / TILE_BLOCKS + 1};
        int surface = tile->surface_count;
        for (int block = first; block < end; block++) {
            if (rank >= depths[block - first])
                continue;
            surface = install_fragments(tile, block, rank, surface);
            rect.left = MIN(rect.left, block % TILE_BLOCKS);
            rect.right = block % TILE_BLOCKS + 1;
        }
        blend_layer(shading, tile, rect, tile->surface_count * SURFACE_FACES, false);
    }
}

static void mend_order(const struct shading *shading, struct tile *tile)
{
    for (int first = 0; first < BLOCK_COUNT;) {
        if (!tile->layering.misordered[first]) {
            first++;
            continue;
        }
        const int end = plan_group(shading, tile, first);
        if (!gather_fragments(tile, first, end) || stop_requested(tile->pass->stop))
            return;
        while (first < end) {
            const int row_end = MIN((first / TILE_BLOCKS + 1) * TILE_BLOCKS, end);
            blend_fragments(shading, tile, first, row_end);
            first = row_end;
        }
    }
}

void blend_translucent(const struct shading *shading, struct tile *tile)
{
    traverse_translucent(tile);
    if (tile->translucent.count == 0)
        return;
    tile_make_room(tile);
    assert(tile->cleared && tile->surface_count + TILE_SURFACE_RESERVE < TILE_MAX_SURFACES);
    tile_set_margins(tile, true);
    tile->opaque = tile->samples;
    const bool checks_order = tile->translucent.count > 1;
    if (checks_order)
        start_checking(shading, tile);
    for (size_t i = 0; i < tile->translucent.count; i++) {
        if (is_stopped(tile, i))
            return;
        if (draw_layer(tile, i) > 0)
            blend_layer(shading, tile, batch_rect(&tile->batch, 0),
                        tile->surface_count * SURFACE_FACES, checks_order);
    }
    if (checks_order)
        mend_order(shading, tile);
}
