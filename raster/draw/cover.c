#include "raster/draw/cover.h"

#include "src/base/memory.h"

#include <stdlib.h>
#include <string.h>

void cover_reset(struct cover *cover, const struct view *view)
{
    cover->view = *view;
    cover->columns = (view->width + BLOCK_SIDE - 1) / BLOCK_SIDE;
    cover->rows = (view->height + BLOCK_SIDE - 1) / BLOCK_SIDE;
    const size_t count = (size_t)cover->columns * (size_t)cover->rows;
    cover->nearness = memory_resize(cover->nearness, count, sizeof *cover->nearness);
    memset(cover->nearness, 0, count * sizeof *cover->nearness);
}

void cover_free(struct cover *cover)
{
    free(cover->nearness);
}

static void merge_tile(void *context, struct tile *tile)
{
    const struct cover *cover = context;
    for (int y = 0; tile->cleared && y < tile->height; y += BLOCK_SIDE) {
        float *next = cover->nearness +
                      (size_t)((tile->y + y) / BLOCK_SIDE) * (size_t)cover->columns +
                      tile->x / BLOCK_SIDE;
        const float *farthest = &tile->samples.farthest[y / BLOCK_SIDE * TILE_BLOCKS];
        for (int x = 0; x < tile->width; x += BLOCK_SIDE, next++, farthest++)
            *next = MAX(*next, *farthest);
    }
}

void cover_add(struct cover *cover, struct tile_pool *tile_pool, const struct pass *pass)
{
    tile_pool_draw(tile_pool, pass, merge_tile, cover);
}

static bool is_open(const struct cover *cover, const struct bounds *samples, double nearness)
{
    const int left = (int)CLAMP(samples->low.x / BLOCK_SIDE, 0, cover->columns - 1);
    const int right = (int)CLAMP(samples->high.x / BLOCK_SIDE, 0, cover->columns - 1);
    const int top = (int)CLAMP(samples->low.y / BLOCK_SIDE, 0, cover->rows - 1);
    const int bottom = (int)CLAMP(samples->high.y / BLOCK_SIDE, 0, cover->rows - 1);
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++)
            if (cover->nearness[(size_t)y * (size_t)cover->columns + (size_t)x] <= nearness)
                return true;
    return false;
}

bool cover_may_show(const struct cover *cover, const struct bounds *bounds, double line_width)
{
    const struct view *view = &cover->view;
    const double margin = 1 + line_width;
    const struct vec3 size = vec3_scale(bounds_size(bounds), view->scale);
    struct clip_point corners[8] = {view_clip(view, view_local(view, bounds->low))};
    for (int axis = 0; axis < 3; axis++) {
        struct vec3 edge = vec3(0, 0, 0);
        edge.at[axis] = size.at[axis];
        const struct clip_point step = view_clip_step(view, edge);
        for (int i = 0; i < 1 << axis; i++)
            corners[i + (1 << axis)] = clip_add(corners[i], step, 1);
    }
    unsigned beyond = 31; /* the planes that every corner is outside */
    bool reaches_behind = false;
    struct bounds shown = bounds_empty(); /* sample positions, and nearness in z */
    for (const struct clip_point *c = corners; c < corners + 8; c++) {
        beyond &=
            (unsigned)((c->w <= 0) | (c->x < -margin * c->w) << 1 |
                       (c->x > (view->width + margin) * c->w) << 2 | (c->y < -margin * c->w) << 3 |
                       (c->y > (view->height + margin) * c->w) << 4);
        reaches_behind = reaches_behind || c->w <= 1e-12;
        bounds_include(&shown, vec3_scale(vec3(c->x, c->y, c->n), 1 / c->w));
    }
    if (beyond || reaches_behind)
        return !beyond;
    shown.low = vec3_subtract(shown.low, vec3(margin, margin, 0));
    shown.high = vec3_add(shown.high, vec3(margin, margin, 0));
    /* Lines are pulled towards the eye, and ties go either way. */
    return is_open(cover, &shown, shown.high.z * (1.001 + 2.5 * line_width / view->focal));
}
