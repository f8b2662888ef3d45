#include "raster/draw/tile.h"

#include "raster/draw/decals.h"
#include "src/base/memory.h"
#include "src/model/rgba.h"

#include <stdlib.h>
#include <string.h>

static const struct sample_pattern centres = {
    {2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14, 2, 6, 10, 14},
    {2, 2, 2, 2, 6, 6, 6, 6, 10, 10, 10, 10, 14, 14, 14, 14},
};

static const struct sample_pattern rotated_grid = {
    {3, 7, 11, 15, 1, 5, 9, 13, 3, 7, 11, 15, 1, 5, 9, 13},
    {1, 3, 1, 3, 5, 7, 5, 7, 9, 11, 9, 11, 13, 15, 13, 15},
};

/* Not zeroed: most of it is never touched. */
struct tile *tile_new(void)
{
    struct tile *tile = aligned_alloc(alignof(struct tile), sizeof *tile);
    if (!tile)
        memory_fail();
    memset(&tile->batch, 0, sizeof tile->batch);
    memset(&tile->small_boxes, 0, sizeof tile->small_boxes);
    memset(&tile->ahead, 0, sizeof tile->ahead);
    memset(&tile->pending, 0, sizeof tile->pending);
    memset(&tile->translucent, 0, sizeof tile->translucent);
    memset(&tile->layering.surfaces, 0, sizeof tile->layering.surfaces);
    tile->layering.fragments = NULL;
    tile->layering.fragment_capacity = 0;
    tile->decals = NULL;
    tile->fill.pattern = NULL;
    tile->orders[0] = 0;
    for (int face = 0; face < SURFACE_FACES; face++)
        tile->faces[face] = (struct face){{0, 0, 1}, 0};
    tile->finishes[0] = FINISH_MATT;
    return tile;
}

void tile_free(struct tile *tile)
{
    if (!tile)
        return;
    free(tile->ahead.items);
    free(tile->pending.items);
    free(tile->translucent.items);
    free(tile->layering.fragments);
    free(tile->layering.surfaces.items);
    free(tile->decals);
    free(tile);
}

static size_t tiles_along(int samples)
{
    return (size_t)(samples + TILE_SIDE - 1) / TILE_SIDE;
}

size_t pass_tile_count(const struct pass *pass)
{
    return tiles_along(pass->view.width) * tiles_along(pass->view.height);
}

static void set_pattern(struct fill *fill, const struct sample_pattern *pattern)
{
    if (fill->pattern == pattern)
        return;
    fill->pattern = pattern;
    for (int block = 0; block < TILE_BLOCKS; block++) {
        for (int i = 0; i < BLOCK_SAMPLES; i++) {
            fill->places.x[block][i] = (float)(block * BLOCK_SIDE) + (float)pattern->x[i] / 4;
            fill->places.y[block][i] = (float)(block * BLOCK_SIDE) + (float)pattern->y[i] / 4;
        }
    }
}

void tile_begin(struct tile *tile, const struct pass *pass, size_t index)
{
    const size_t across = tiles_along(pass->view.width);
    tile->pass = pass;
    tile->x = (int)(index % across) * TILE_SIDE;
    tile->y = (int)(index / across) * TILE_SIDE;
    tile->width = MIN(TILE_SIDE, pass->view.width - tile->x);
    tile->height = MIN(TILE_SIDE, pass->view.height - tile->y);
    tile->view = view_from(&pass->view, tile->x, tile->y);
    const struct view *view = &tile->view;
    tile->lens = (struct lens){.rays = view_rays(view),
                               .to_x = vec3f_of(vec3_scale(view->axes.right, view->focal)),
                               .to_y = vec3f_of(vec3_scale(view->axes.down, view->focal)),
                               .centre_x = (float)view->centre_x,
                               .centre_y = (float)view->centre_y,
                               .scale = (float)view->scale,
                               .width = (float)tile->width,
                               .height = (float)tile->height};
    tile->cut = cutaway_in_view(&pass->cutaway, view);
    tile->fill.samples = &tile->samples;
    set_pattern(&tile->fill, pass->rotated_grid ? &rotated_grid : &centres);
    tile->fill.orders = tile->orders;
    tile->surface_count = 1;
    tile->has_finishes = false;
    tile->decal_count = 0;
    tile->cleared = false;
}

void tile_clear(struct tile *tile)
{
    if (!tile->cleared)
        memset(&tile->samples, 0, sizeof tile->samples);
    tile->cleared = true;
}

void tile_make_room(struct tile *tile)
{
    if (tile->surface_count + TILE_SURFACE_RESERVE < TILE_MAX_SURFACES)
        return;
    /* No translucent pass is under way, as it starts with room and gives back what it takes. */
    uint16_t *renumbered = (uint16_t *)&tile->opaque;
    memset(renumbered, 0, TILE_MAX_SURFACES * sizeof *renumbered);
    for (int i = 0; i < TILE_SAMPLES; i++)
        renumbered[tile->samples.ids[i] / SURFACE_FACES] = 1;
    renumbered[0] = 0;
    size_t kept = 1;
    const size_t decal_count = (size_t)tile->decal_count;
    tile->decal_count = 0;
    for (size_t old = 1; old < (size_t)tile->surface_count; old++) {
        if (!renumbered[old])
            continue;
        tile->orders[kept] = tile->orders[old];
        tile->finishes[kept] = tile->finishes[old];
        memmove(&tile->faces[kept * SURFACE_FACES], &tile->faces[old * SURFACE_FACES],
                SURFACE_FACES * sizeof *tile->faces);
        memmove(&tile->colours[kept * SURFACE_FACES], &tile->colours[old * SURFACE_FACES],
                SURFACE_FACES * sizeof *tile->colours);
        if (old < decal_count) {
            move_decals(tile, old, kept);
            tile->decal_count = (int)kept + 1;
        }
        renumbered[old] = (uint16_t)kept++;
    }
    for (int i = 0; i < TILE_SAMPLES; i++) {
        const int32_t id = tile->samples.ids[i];
        tile->samples.ids[i] = renumbered[id / SURFACE_FACES] * SURFACE_FACES + id % SURFACE_FACES;
    }
    tile->surface_count = (int)kept;
}

static uint32_t flat_colour(const struct flat_light *light, uint32_t rgba, struct vec3f normal)
{
    const float sunlit = vec3f_dot(light->sun, normal);
    const float brightness =
        FLAT_AMBIENT + vec3f_dot(light->fill, normal) + (sunlit > 0 ? sunlit : 0);
    return dimmed(rgba, (uint32_t)(int32_t)(saturate(brightness) * 256));
}

void tile_keep_surface(struct tile *tile, const struct instance *instance,
                       const struct vec3f *normals, int face_count)
{
    const struct pass *pass = tile->pass;
    const struct look look = instance->look;
    const size_t number = (size_t)tile->surface_count++;
    if (pass->need == NEED_FLAT_COLOURS) {
        uint32_t *colours = &tile->colours[number * SURFACE_FACES];
        colours[0] = look.rgba;
        for (int face = 0; face < face_count; face++)
            colours[face] = look_finish(look) == FINISH_GLOW
                                ? look.rgba
                                : flat_colour(&pass->light, look.rgba, normals[face]);
    } else if (pass->need == NEED_NORMALS) {
        struct face *faces = &tile->faces[number * SURFACE_FACES];
        tile->finishes[number] = face_count == 0 ? FINISH_GLOW : (int32_t)look_finish(look);
        tile->has_finishes |= tile->finishes[number] != FINISH_MATT;
        faces[0] = (struct face){{0, 0, 1}, look.rgba};
        for (int face = 0; face < face_count; face++)
            faces[face] = (struct face){normals[face], look.rgba};
    }
}

/* The least and the greatest of a half plane's function over a rectangle. */
static void range_over(const struct half_plane *plane, struct block_rect rect, double range[2])
{
    const double half_width = (rect.right - rect.left) * (BLOCK_SIDE / 2.0);
    const double half_height = (rect.bottom - rect.top) * (BLOCK_SIDE / 2.0);
    const double middle = plane->a * (rect.left * BLOCK_SIDE + half_width) +
                          plane->b * (rect.top * BLOCK_SIDE + half_height) + plane->c;
    const double reach = fabs(plane->a) * half_width + fabs(plane->b) * half_height;
    range[0] = middle - reach;
    range[1] = middle + reach;
}

/* Narrows one row of blocks to what may be inside a half plane. Samples lie at least a quarter
 * inside their block, which leaves room for rounding. */
static void narrow_row(struct block_rect *row, const struct half_plane *plane)
{
    const double y = (plane->b > 0 ? row->bottom : row->top) * BLOCK_SIDE;
    const double rest = plane->b * y + plane->c;
    if (plane->a == 0) {
        row->right = rest < 0 ? row->left : row->right;
        return;
    }
    const double crossing = -rest / (plane->a * BLOCK_SIDE);
    const int32_t block = (int32_t)(CLAMP(crossing, -1, TILE_BLOCKS) + 1) - 1;
    if (plane->a > 0)
        row->left = MAX(row->left, block);
    else
        row->right = MIN(row->right, block + 1);
}

bool tile_choose_blocks(struct tile *tile, struct block_rect rect, float nearest,
                        const struct half_plane *planes, int plane_count)
{
    const struct kernels *kernels = tile->pass->kernels;
    const struct half_plane *crossing[TILE_MAX_HALF_PLANES];
    int crossing_count = 0;
    if (tile->pass->without_culling)
        nearest = INFINITY;

    for (int i = 0; i < plane_count; i++) {
        double range[2];
        range_over(&planes[i], rect, range);
        if (range[1] < 0)
            return false;
        if (range[0] < 0)
            crossing[crossing_count++] = &planes[i];
    }
    uint32_t rows[TILE_BLOCKS];
    for (int32_t y = rect.top; crossing_count > 0 && y < rect.bottom; y++) {
        struct block_rect row = {rect.left, y, rect.right, y + 1};
        for (int i = 0; i < crossing_count; i++)
            narrow_row(&row, crossing[i]);
        rows[y] = row.left < row.right
                      ? (uint32_t)((UINT64_C(1) << row.right) - (UINT64_C(1) << row.left))
                      : 0;
    }
    kernels->choose_open_blocks(&tile->fill, rect, nearest, crossing_count ? rows : NULL);
    return tile->fill.block_count > 0;
}
