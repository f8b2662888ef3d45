#include "raster/shade.h"

#include "raster/shapes.h"
#include "raster/traverse.h"

#include <string.h>

/* Together these show a sunlit, level surface in about its own colour. */
static const struct vec3f sunlight = {0.78F, 0.71F, 0.60F};
static const struct vec3f skylight = {0.40F, 0.45F, 0.54F};
static const struct vec3f bounced_light = {0.27F, 0.24F, 0.21F};
static const struct vec3f side_light = {0.09F, 0.10F, 0.12F};

/* What glossy things mirror. */
static const struct vec3f horizon_light = {0.80F, 0.86F, 0.94F};
static const struct vec3f zenith_light = {0.36F, 0.54F, 0.86F};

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

/* How much of the background the model's shade takes away on the ground. */
static float ground_darkness(const struct shading *shading, float x, float y)
{
    float distance;
    if (!shading->shadows || !ground_hit(&shading->ground, &shading->rays, x, y, &distance))
        return 0;
    const struct vec3f up = {0, 0, 1};
    const struct vec3f position = rays_point(&shading->rays, x, y, distance);
    const float sun = shadows_light(shading->shadows, position, distance, up);
    const float sky = occlusion_at(shading->occlusion, x, y, distance, up);
    return 1 - (0.52F * sun + 0.48F * sky);
}

static uint32_t backdrop_at(const struct shading *shading, int x, int y, uint32_t background)
{
    const float at_x = (float)x + 0.5F;
    const float at_y = (float)y + 0.5F;
    const float darkness = ground_darkness(shading, at_x, at_y);
    const float grid = shading->style->ground == GROUND_GRID
                           ? ground_grid(&shading->ground, &shading->rays, at_x, at_y)
                           : 0;
    if (darkness < 1e-3F && grid == 0)
        return background;
    const struct paint lines =
        paint_add((struct paint){0}, paint_decode(shading->tables, shading->ink_rgba), 0.5F * grid);
    const struct paint lit = paint_over(lines, paint_decode(shading->tables, background));
    return paint_encode(shading->tables, paint_over((struct paint){.alpha = darkness}, lit));
}

/* Eases what is brighter than white into range, and leaves the rest as it is. */
static float shoulder(float light)
{
    const float knee = 0.75F;
    const float over = light - knee;
    return over > 0 ? knee + (1 - knee) * over / (over + (1 - knee) * 0.8F) * 1.12F : light;
}

static struct vec3f light_surface(const struct shading *shading, struct vec3f albedo,
                                  struct vec3f normal, float sun, float openness)
{
    struct vec3f ambient = vec3f_mix(bounced_light, skylight, 0.5F + 0.5F * normal.z);
    ambient = vec3f_step(ambient, side_light, vec3f_dot(normal, shading->side));
    const float direct = sun * saturate(vec3f_dot(normal, shading->sun));
    const struct vec3f light = vec3f_step(vec3f_scale(ambient, 0.14F + 0.86F * openness), sunlight,
                                          direct * (0.7F + 0.3F * openness));
    float highlight = saturate(vec3f_dot(normal, shading->half_way));
    highlight = highlight > 0.5F ? highlight : 0; /* its powers would be denormal, which is slow */
    for (int i = 0; i < 5; i++)
        highlight *= highlight;
    const struct vec3f lit =
        vec3f_step(vec3f_multiply(albedo, light), sunlight, 0.07F * highlight * direct);
    return vec3f(shoulder(lit.x), shoulder(lit.y), shoulder(lit.z));
}

/* Mirrors the sky and the sun, the more so at a glancing angle. */
static struct vec3f add_gloss(const struct shading *shading, struct vec3f light,
                              struct vec3f normal, struct vec3f sight, float sun, float openness)
{
    const float facing = saturate(-vec3f_dot(normal, sight));
    const struct vec3f mirrored = vec3f_step(sight, normal, 2 * facing);
    const float glancing = (1 - facing) * (1 - facing);
    const struct vec3f sky = vec3f_mix(horizon_light, zenith_light, saturate(mirrored.z * 1.6F));
    const struct vec3f world =
        vec3f_mix(vec3f_scale(bounced_light, 0.6F), sky, saturate(0.75F + mirrored.z * 2));
    float glint = saturate(vec3f_dot(mirrored, shading->sun));
    glint = glint > 0.7F ? glint : 0;
    for (int i = 0; i < 6; i++)
        glint *= glint;
    const float share = (0.12F + 0.6F * glancing * glancing) * (0.3F + 0.7F * openness);
    return vec3f_step(vec3f_mix(light, world, share), sunlight, 1.3F * glint * sun);
}

/* Far things fade into the horizon. */
static struct vec3f add_haze(const struct shading *shading, struct vec3f light, float distance)
{
    if (shading->haze == 0)
        return light;
    const float depth = fminf(distance * shading->haze, 1e6F);
    return vec3f_mix(srgb_decode(shading->tables, shading->style->floor_rgba), light,
                     1 / (1 + depth * (0.3F + 0.7F * depth)));
}

/* The colour of a sample, which shows a surface, in a good picture. */
static struct paint shade_sample(const struct shading *shading, const struct tile *tile, int x,
                                 int y)
{
    const int index = tile_index(x, y);
    const int32_t id = tile->samples.ids[index];
    const struct surface *surface = &tile->surfaces[id / SURFACE_FACES];
    const struct vec3f albedo = srgb_decode(shading->tables, surface->rgba);

    const float at_x =
        (float)(x & -BLOCK_SIDE) + 0.25F * (float)tile->fill.pattern->x[index % BLOCK_SAMPLES];
    const float at_y =
        (float)(y & -BLOCK_SIDE) + 0.25F * (float)tile->fill.pattern->y[index % BLOCK_SAMPLES];
    const float distance = rays_distance(&tile->lens.rays, tile->samples.nearness[index]);
    if (surface->finish == FINISH_GLOW)
        return paint_of(add_haze(shading, albedo, distance), surface->rgba);
    const struct vec3f position = rays_point(&tile->lens.rays, at_x, at_y, distance);
    const struct vec3f normal = tile_normal(tile, id, position);
    const float sun = vec3f_dot(normal, shading->sun) > 0
                          ? shadows_light(shading->shadows, position, distance, normal)
                          : 0;
    const float openness = rgba_is_opaque(surface->rgba)
                               ? occlusion_at(shading->occlusion, ((float)tile->x + at_x) / 2,
                                              ((float)tile->y + at_y) / 2, distance, normal)
                               : 1;
    struct vec3f light = light_surface(shading, albedo, normal, sun, openness);
    if (surface->finish == FINISH_GLOSS) {
        const struct vec3f sight =
            shading->rays.orthographic ? shading->rays.forward : vec3f_unit(position);
        light = add_gloss(shading, light, normal, sight, sun, openness);
    }
    return paint_of(add_haze(shading, light, distance), surface->rgba);
}

/* Averages the four samples from (x, y), shading each face once. Ids below `least_id` count as
 * empty, and their number goes to `*empty`. */
static struct paint shade_pixel(const struct shading *shading, const struct tile *tile, int x,
                                int y, int32_t least_id, int *empty)
{
    const int32_t *first = &tile->samples.ids[tile_index(x, y)];
    int32_t ids[4] = {first[0], first[1], first[BLOCK_SIDE], first[BLOCK_SIDE + 1]};
    struct paint total = {0};
    *empty = 4;
    for (int i = 0; i < 4 && *empty > 0; i++) {
        const int32_t id = ids[i];
        if (id < least_id)
            continue;
        int count = 0;
        for (int j = 0; j < 4; j++) {
            count += ids[j] == id;
            ids[j] = ids[j] == id ? 0 : ids[j];
        }
        total = paint_add(total, shade_sample(shading, tile, x + i % 2, y + i / 2),
                          0.25F * (float)count);
        *empty -= count;
    }
    return total;
}

static void resolve_good(const struct shading *shading, const struct tile *tile)
{
    for (int y = 0; y < tile->height; y += 2) {
        const int pixel_y = (tile->y + y) / 2;
        const uint32_t background = background_at(shading, pixel_y);
        uint32_t *row = image_row(shading->image, pixel_y);
        for (int x = 0; x < tile->width; x += 2) {
            const int pixel_x = (tile->x + x) / 2;
            int empty = 4;
            struct paint paint =
                tile->cleared ? shade_pixel(shading, tile, x, y, 1, &empty) : (struct paint){0};
            if (empty > 0)
                row[pixel_x] = backdrop_at(shading, pixel_x, pixel_y, background);
            if (empty > 0 && empty < 4)
                paint = paint_add(paint, paint_decode(shading->tables, row[pixel_x]),
                                  0.25F * (float)empty);
            if (empty < 4)
                row[pixel_x] = paint_encode(shading->tables, paint);
        }
    }
}

static void resolve_draft(const struct shading *shading, struct tile *tile)
{
    const uint32_t *colours = tile->colours;
    const int width = tile->width;
    for (int y = 0; y < tile->height; y++) {
        uint32_t *restrict row = image_row(shading->image, tile->y + y) + tile->x;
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
                row[x] = backdrop_at(shading, tile->x + x, tile->y + y, background);
    }
}

/* Lays what a translucent primitive drew in a block over the picture, and takes it out of the tile.
 */
static void blend_block(const struct shading *shading, struct tile *tile, int left, int top,
                        int32_t least_id)
{
    const int first = tile_index(left, top);
    if (memcmp(&tile->samples.ids[first], &tile->opaque.ids[first],
               BLOCK_SAMPLES * sizeof(int32_t)) == 0)
        return;
    const int step = shading->shadows ? 2 : 1;
    for (int y = top; y < MIN(top + BLOCK_SIDE, tile->height); y += step) {
        for (int x = left; x < MIN(left + BLOCK_SIDE, tile->width); x += step) {
            const int32_t id = tile->samples.ids[tile_index(x, y)];
            uint32_t *pixel =
                image_row(shading->image, (tile->y + y) / step) + (tile->x + x) / step;
            int empty;
            struct paint paint = {0};
            if (shading->shadows)
                paint = shade_pixel(shading, tile, x, y, least_id, &empty);
            else if (id >= least_id)
                paint = paint_decode(shading->tables, tile->colours[id]);
            if (paint.alpha > 0)
                *pixel = paint_encode(shading->tables,
                                      paint_over(paint, paint_decode(shading->tables, *pixel)));
        }
    }
    memcpy(&tile->samples.ids[first], &tile->opaque.ids[first], BLOCK_SAMPLES * sizeof(int32_t));
    memcpy(&tile->samples.nearness[first], &tile->opaque.nearness[first],
           BLOCK_SAMPLES * sizeof(float));
}

static void blend_translucent(const struct shading *shading, struct tile *tile)
{
    traverse_translucent(tile);
    if (tile->translucent.count == 0)
        return;
    tile_make_room(tile);
    tile_set_margins(tile, true);
    tile->opaque = tile->samples;
    const int opaque_count = tile->surface_count;
    for (size_t i = 0; i < tile->translucent.count; i++) {
        if (i % 64 == 63 && stop_requested(tile->pass->stop))
            return;
        batch_set_placed(tile, 0, &tile->translucent.items[i].placed,
                         tile->translucent.items[i].order);
        draw_batch(tile, 1, false);
        const struct block_rect rect = batch_rect(&tile->batch, 0);
        for (int y = rect.top; tile->surface_count > opaque_count && y < rect.bottom; y++)
            for (int x = rect.left; x < rect.right; x++)
                blend_block(shading, tile, x * BLOCK_SIDE, y * BLOCK_SIDE,
                            opaque_count * SURFACE_FACES);
        tile->surface_count = opaque_count;
    }
}

void shade_tile(const struct shading *shading, struct tile *tile)
{
    if (shading->shadows)
        resolve_good(shading, tile);
    else
        resolve_draft(shading, tile);
    blend_translucent(shading, tile);
}
