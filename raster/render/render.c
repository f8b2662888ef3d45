#include "raster/render/render.h"

#include "raster/draw/shapes.h"
#include "raster/draw/traverse.h"
#include "raster/kernels/sets.h"
#include "raster/light/shade.h"
#include "src/base/memory.h"
#include "src/maths/maths.h"

#include <stdlib.h>

/* The sun stands behind the camera's left shoulder, so that shadows fall into view. */
#define SUN_FROM_CAMERA (-70.0)
#define SUN_ELEVATION 52.0

/* A cut goes this much deeper, as a share of the camera's distance. So a face that lies in its
 * plane is taken away whatever the rounding, and the solid behind is capped. */
#define CUT_HAIR 1e-5

struct renderer {
    struct tile_pool tile_pool;
    struct survey survey;
    struct occlusion occlusion;
    struct shadows shadows;
    struct section section;
    struct grouping grouping;
    struct grouping lasting_grouping;
    uint64_t grouped_serial; /* of the model that the last is of, or 0 */
};

struct renderer *renderer_new(struct pool *pool)
{
    struct renderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->tile_pool.pool = pool;
    return renderer;
}

void renderer_free(struct renderer *renderer)
{
    if (!renderer)
        return;
    tile_pool_free(&renderer->tile_pool);
    survey_free(&renderer->survey);
    occlusion_free(&renderer->occlusion);
    shadows_free(&renderer->shadows);
    section_free(&renderer->section);
    grouping_free(&renderer->grouping);
    grouping_free(&renderer->lasting_grouping);
    free(renderer);
}

struct tile_pool *renderer_tile_pool(struct renderer *renderer)
{
    return &renderer->tile_pool;
}

struct cutaway shot_cutaway(const struct shot *shot, const struct bounds *model)
{
    struct cutaway cutaway = cutaway_in_metres(shot->style.cutaway, model);
    const double distance = vec3_length(vec3_subtract(shot->camera.eye, shot->camera.target));
    cutaway.place -= cutaway.side * CUT_HAIR * distance;
    return cutaway;
}

static void cut_pass(struct pass *pass, const struct shot *shot, struct section *section)
{
    if (!pass->model || !shot->style.cutaway.side)
        return;
    pass->cutaway = shot_cutaway(shot, &pass->model->bounds);
    if (pass->drawing != DRAWING_SHADED)
        return;
    section_find(section, pass->model, &pass->cutaway, pass->stop);
    pass->section = section;
}

/* NULL if the model's own hierarchy is good enough. */
static const struct grouping *grouping_for(struct renderer *renderer, const struct shot *shot)
{
    struct pool *pool = renderer->tile_pool.pool;
    if (shot->lasting.serial == 0 || shot->lasting.model != shot->model)
        return grouping_make(&renderer->grouping, pool, shot->model) ? &renderer->grouping : NULL;
    struct grouping *grouping = &renderer->lasting_grouping;
    if (renderer->grouped_serial != shot->lasting.serial) {
        renderer->grouped_serial = 0; /* in case memory runs out */
        grouping_make(grouping, pool, shot->model);
        renderer->grouped_serial = shot->lasting.serial;
    }
    return grouping->groups.count > 0 ? grouping : NULL;
}

static uint32_t ink_for(const struct style *style)
{
    const uint32_t floor = style->floor_rgba;
    if (rgba_channel(floor, RGBA_ALPHA) == 0)
        return rgba_pack(128, 134, 142, RGBA_OPAQUE);
    const bool light =
        2 * rgba_channel(floor, 0) + 5 * rgba_channel(floor, 1) + rgba_channel(floor, 2) > 8 * 120;
    return light ? rgba_pack(44, 52, 64, RGBA_OPAQUE) : rgba_pack(214, 220, 228, RGBA_OPAQUE);
}

static struct vec3f tinted_light(struct vec3f light, uint32_t rgba)
{
    if (rgba == 0)
        return light;
    const struct vec3f tint = srgb_decode(srgb_tables(), rgba);
    return vec3f(light.x * tint.x, light.y * tint.y, light.z * tint.z);
}

static void finish_tile(void *context, struct tile *tile)
{
    shade_tile(context, tile);
}

/* False if it was stopped. */
static bool prepare_light(struct renderer *renderer, const struct pass *pass,
                          struct shading *shading, struct vec3 sun)
{
    survey_take(&renderer->survey, &renderer->tile_pool, pass, &shading->ground, sun);
    if (stop_requested(pass->stop))
        return false;
    const enum activity before = pool_set_activity(renderer->tile_pool.pool, ACTIVITY_DRAWING);
    occlusion_compute(&renderer->occlusion, &renderer->survey, renderer->tile_pool.pool, pass);
    shadows_cast(&renderer->shadows, &renderer->tile_pool, pass, &renderer->survey, sun);
    pool_set_activity(renderer->tile_pool.pool, before);
    shading->occlusion = &renderer->occlusion;
    shading->shadows = &renderer->shadows;
    return !stop_requested(pass->stop);
}

bool render(struct renderer *renderer, const struct shot *shot, struct image *image)
{
    const struct style *style = &shot->style;
    const struct part *model = shot->model && shot->model->primitives ? shot->model : NULL;
    const struct bounds bounds =
        model ? model->bounds : (struct bounds){vec3(-1, -1, 0), vec3(1, 1, 1)};
    const double azimuth = camera_bearing(&shot->camera).azimuth;
    const struct vec3 sun = bearing_direction(
        style->has_sun ? style->sun : (struct bearing){azimuth + SUN_FROM_CAMERA, SUN_ELEVATION});
    const struct vec3 side = bearing_direction((struct bearing){azimuth + 15, 0});
    const double line_pixels = fmax(1, MIN(image->width, image->height) / 900.0);

    const bool is_lit = style->quality == QUALITY_GOOD && style->drawing == DRAWING_SHADED && model;
    struct pass pass = {
        .kernels = shot->kernels ? shot->kernels : kernels_best(),
        .model = model,
        .stop = shot->stop,
        .view = view_of_camera(&shot->camera, &bounds, image->width, image->height),
        .need = NEED_FLAT_COLOURS,
        .drawing = style->drawing,
        .without_culling = shot->without_culling,
        .line_width = floor(fmax(line_pixels, is_lit ? 0 : shot->line_width)),
        .line_rgba = ink_for(style),
        .light = {vec3f_of(vec3_scale(sun, 0.40)),
                  vec3f_of(vec3_add(vec3_scale(side, 0.04), vec3(0, 0, 0.14)))},
    };
    cut_pass(&pass, shot, &renderer->section);
    if (model && style->drawing != DRAWING_BOUNDS)
        pass.grouping = grouping_for(renderer, shot);
    const bool fixes_ground = shot->has_ground_bounds && !bounds_is_empty(&shot->ground_bounds);
    struct bounds standing = fixes_ground ? shot->ground_bounds : bounds;
    if (style->has_ground_height) {
        standing.low.z = style->ground_height;
        standing.high.z = fmax(standing.high.z, standing.low.z);
    }
    struct shading shading = {
        .style = style,
        .tables = srgb_tables(),
        .image = image,
        .rays = view_rays(&pass.view),
        .ground = ground_under(&pass.view, &standing, style->grid_spacing),
        .haze = style->haze > 0 && !pass.view.orthographic
                    ? (float)(1 / (style->haze * pass.view.scale))
                    : 0,
        .ink_rgba = pass.line_rgba,
        .sun = vec3f_of(sun),
        .sunlight = tinted_light(vec3f(0.78F, 0.71F, 0.60F), style->sunlight_rgba),
        .skylight = tinted_light(vec3f(0.40F, 0.45F, 0.54F), style->skylight_rgba),
        .sky_tint = tinted_light(vec3f(1, 1, 1), style->skylight_rgba),
        .exposure = (float)maths_pow(2, style->exposure),
        .half_way = vec3f_of(vec3_unit(vec3_subtract(sun, pass.view.axes.forward))),
        .side = vec3f_of(side),
    };
    shading.ground.visible = shading.ground.visible && style->ground != GROUND_NONE;
    if (is_lit) {
        if (!prepare_light(renderer, &pass, &shading, sun))
            return false;
        pass.view = view_resampled(&pass.view, 2);
        pass.need = NEED_NORMALS;
        pass.rotated_grid = true;
        pass.line_width = 2.5 * line_pixels;
    }
    tile_pool_draw(&renderer->tile_pool, &pass, finish_tile, &shading);
    return !stop_requested(shot->stop);
}

double shot_grid_spacing(const struct shot *shot)
{
    if (shot->style.grid_spacing > 0)
        return shot->style.grid_spacing;
    if (shot->has_ground_bounds && !bounds_is_empty(&shot->ground_bounds))
        return ground_usual_spacing(&shot->ground_bounds);
    return shot->model && shot->model->primitives > 0 ? ground_usual_spacing(&shot->model->bounds)
                                                      : 1;
}

bool render_pick(const struct shot *shot, int width, int height, int x, int y, uint64_t *order)
{
    struct vec3 point;
    return render_pick_point(shot, width, height, x, y, order, &point);
}

/* What the first sample of a view shows at a nearness. */
static struct vec3 first_point_of(const struct view *view, float nearness)
{
    const struct rays rays = view_rays(view);
    const struct vec3f local = rays_point(
        &rays, 0.5F, 0.5F, view->orthographic ? ORTHOGRAPHIC_FAR - nearness : 1 / nearness);
    return vec3_step(view->eye, vec3(local.x, local.y, local.z), 1 / view->scale);
}

bool render_pick_point(const struct shot *shot, int width, int height, int x, int y,
                       uint64_t *order, struct vec3 *point)
{
    if (!shot->model || shot->model->primitives == 0)
        return false;
    const struct view whole = view_of_camera(&shot->camera, &shot->model->bounds, width, height);
    /* Lines are hard to hit, so they count as wider. */
    struct pass pass = {kernels_best(), shot->model, shot->stop, view_from(&whole, x, y),
                        .line_width = 4};
    pass.view.width = 1;
    pass.view.height = 1;
    struct section section = {0};
    struct caps caps = {0};
    cut_pass(&pass, shot, &section);
    caps_lay_out(&caps, &pass);
    struct tile *tile = tile_new();
    tile_begin(tile, &pass, 0);
    caps_draw(&caps, tile);
    tile_clear(tile);
    traverse_opaque(tile);
    traverse_translucent(tile);
    tile_set_margins(tile, true);
    for (size_t i = 0; i < tile->translucent.count; i++) {
        batch_set_placed(tile, 0, &tile->translucent.items[i].placed,
                         tile->translucent.items[i].order);
        draw_batch(tile, 1, false);
    }
    const int32_t id = tile->samples.ids[0];
    *order = tile->orders[id / SURFACE_FACES];
    if (id != 0)
        *point = first_point_of(&pass.view, tile->samples.nearness[0]);
    tile_free(tile);
    caps_free(&caps);
    section_free(&section);
    return id != 0;
}
