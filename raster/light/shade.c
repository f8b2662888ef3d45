#include "raster/light/shade.h"

#include "raster/light/translucent.h"

#include <string.h>

/* From 0 for the sky's colour to 256 for the floor's. In haze that is the horizon's. */
static uint32_t floor_share(const struct shading *shading, int y)
{
    if (shading->haze == 0)
        return (uint32_t)(256 * y / shading->image->height);
    const struct vec3f sight = vec3f_unit(
        rays_point(&shading->rays, (float)shading->image->width / 2, (float)y + 0.5F, 1));
    return (uint32_t)(256 / (1 + 7 * fmaxf(sight.z, 0)));
}

static uint32_t background_at(const struct shading *shading, int y)
{
    const uint32_t share = floor_share(shading, y);
    uint32_t rgba = 0;
    for (int i = 0; i < 4; i++)
        rgba |= (rgba_channel(shading->style->sky_rgba, i) * (256 - share) +
                 rgba_channel(shading->style->floor_rgba, i) * share + 128) >>
                8 << (8 * i);
    return rgba;
}

static uint32_t backdrop_with_grid(const struct shading *shading, int x, int y, uint32_t background)
{
    const float grid =
        ground_grid(&shading->ground, &shading->rays, (float)x + 0.5F, (float)y + 0.5F);
    if (grid == 0)
        return background;
    const struct paint lines =
        paint_add((struct paint){0}, paint_decode(shading->tables, shading->ink_rgba), 0.5F * grid);
    return paint_encode(shading->tables,
                        paint_over(lines, paint_decode(shading->tables, background)));
}

static bool is_pixel_covered(const struct tile *tile, int x, int y)
{
    const int32_t *ids = &tile->samples.ids[tile_index(2 * x, 2 * y)];
    return tile->cleared && ids[0] && ids[1] && ids[BLOCK_SIDE] && ids[BLOCK_SIDE + 1];
}

static void resolve_good(const struct shading *shading, struct tile *tile)
{
    for (int y = 0; y < TILE_PIXELS; y++) {
        const int picture_y = MIN(tile->y / 2 + y, shading->image->height - 1);
        const uint32_t background = background_at(shading, picture_y);
        uint32_t *row = &tile->pixels[y * TILE_PIXELS];
        for (int x = 0; x < TILE_PIXELS; x++)
            row[x] = background;
        for (int x = 0; shading->style->ground == GROUND_GRID && x < tile->width / 2; x++)
            if (!is_pixel_covered(tile, x, y))
                row[x] = backdrop_with_grid(shading, tile->x / 2 + x, picture_y, background);
    }
    if (!tile->cleared && !tile->pass->without_culling &&
        !survey_meets(shading->occlusion->survey, tile->x / 2, tile->y / 2, TILE_PIXELS))
        return;
    const struct block_rect all = {0, 0, (tile->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                                   (tile->height + BLOCK_SIDE - 1) / BLOCK_SIDE};
    tile->pass->kernels->light_pixels(shading, tile, all, 0);
}

static void resolve_draft(const struct shading *shading, struct tile *tile)
{
    const uint32_t *colours = tile->colours;
    const int width = tile->width;
    for (int y = 0; y < tile->height; y++) {
        uint32_t *restrict row = image_row(shading->image, tile->y + y) + tile->x;
        prefetch_row_ahead(row, (size_t)shading->image->width, width, tile->height - y);
        const int32_t *ids = &tile->samples.ids[tile_index(0, y)];
        const uint32_t background = background_at(shading, tile->y + y);
        tile->colours[0] = background;
        int x = 0;
        for (; tile->cleared && x + BLOCK_SIDE <= width; x += BLOCK_SIDE, ids += BLOCK_SAMPLES)
            for (int i = 0; i < BLOCK_SIDE; i++)
                row[x + i] = colours[ids[i]];
        for (; tile->cleared && x < width; x++)
            row[x] = colours[ids[x % BLOCK_SIDE]];
        for (; x < width; x++)
            row[x] = background;
        for (x = 0; shading->style->ground == GROUND_GRID && x < width; x++)
            if (!tile->cleared || tile->samples.ids[tile_index(x, y)] == 0)
                row[x] = backdrop_with_grid(shading, tile->x + x, tile->y + y, background);
    }
}

void shade_tile(const struct shading *shading, struct tile *tile)
{
    if (shading->shadows)
        resolve_good(shading, tile);
    else
        resolve_draft(shading, tile);
    if (!shading->shadows && tile->decal_count > 0)
        tile->pass->kernels->paint_decals(tile, image_row(shading->image, tile->y) + tile->x,
                                          (size_t)shading->image->width);
    tile->decal_count = 0; /* translucent surfaces may take their numbers */
    blend_translucent(shading, tile);
    for (int y = 0; shading->shadows && y < tile->height / 2; y++) {
        uint32_t *row = image_row(shading->image, tile->y / 2 + y) + tile->x / 2;
        prefetch_row_ahead(row, (size_t)shading->image->width, tile->width / 2,
                           tile->height / 2 - y);
        memcpy(row, &tile->pixels[y * TILE_PIXELS], (size_t)tile->width / 2 * sizeof *row);
    }
}
