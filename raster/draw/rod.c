/* This works in the cylinder's own coordinates, in which its wall is the unit circle and its ends
 * are at 0 and 1. */
#include "raster/draw/rod.h"

#include "raster/draw/shapes.h"
#include "src/maths/maths.h"

/* Closer to the axis than these, the equations lose their digits. */
#define LEAST_RADII_TO_EYE 2.0
#define LEAST_SINE 0.05

/* No end is quite along the rays. */
#define LEAST_LEAN 1e-7

/* Functions of a sample's position are vectors, to be multiplied by (x, y, 1). */
struct own_rays {
    struct vec3 varying[3]; /* the direction of a sample's ray; if they are parallel, its start */
    struct vec3 fixed;      /* the other of those */
};

static struct own_rays find_rays(const struct view *view, const struct cylinder *cylinder,
                                 const struct rod *rod)
{
    /* The wall touches the sides from within, so that it keeps inside the bounds. */
    const double angle = MATHS_PI / cylinder->instance->primitive->sides;
    const double widening = 1 / (1 - angle * angle / 2);
    const struct vec3 duals[3] = {vec3_scale(cylinder->duals[0], widening),
                                  vec3_scale(cylinder->duals[1], widening), cylinder->duals[2]};
    const struct vec3 across = vec3_scale(view->axes.right, 1 / view->focal);
    const struct vec3 down = vec3_scale(view->axes.down, 1 / view->focal);
    const struct vec3 back = vec3_scale(cylinder->base, -1);
    const struct vec3 first = vec3_step(
        vec3_step(view->orthographic ? back : view->axes.forward, across, rod->x - view->centre_x),
        down, rod->y - view->centre_y);
    struct own_rays rays;
    for (int i = 0; i < 3; i++) {
        rays.varying[i] =
            vec3(vec3_dot(duals[i], across), vec3_dot(duals[i], down), vec3_dot(duals[i], first));
        rays.fixed.at[i] = vec3_dot(duals[i], view->orthographic ? view->axes.forward : back);
    }
    return rays;
}

static void set_function(float function[3], struct vec3 value, double factor, double addend)
{
    function[0] = (float)(value.x * factor);
    function[1] = (float)(value.y * factor);
    function[2] = (float)(value.z * factor + addend);
}

static double away_from_zero(double number, double least)
{
    return fabs(number) >= least ? number : copysign(least, number);
}

/* The function that is `x` times the first of the rays' coordinates, plus `y` times the second. */
static struct vec3 blended(const struct own_rays *rays, double x, double y)
{
    return vec3_step(vec3_scale(rays->varying[0], x), rays->varying[1], y);
}

static bool set_up_perspective(struct rod *rod, const struct own_rays *rays)
{
    const struct vec3 eye = rays->fixed;
    const double square = eye.x * eye.x + eye.y * eye.y;
    if (square < LEAST_RADII_TO_EYE * LEAST_RADII_TO_EYE)
        return false;
    const double distance = sqrt(square);
    for (int i = 0; i < 2; i++)
        set_function(rod->heading[i], rays->varying[i], 1 / distance, 0);
    set_function(rod->aside, blended(rays, -eye.y, eye.x), 1 / distance, 0);
    set_function(rod->middle, blended(rays, eye.x, eye.y), -1 / (square - 1), 0);
    rod->chord_scale = (float)(distance / (square - 1));
    const double to_ends[2] = {away_from_zero(-eye.z, LEAST_LEAN),
                               away_from_zero(1 - eye.z, LEAST_LEAN)};
    const bool is_between = to_ends[0] < 0 && to_ends[1] > 0;
    const bool sees_top = to_ends[1] < 0;
    set_function(rod->near_end, rays->varying[2], is_between ? 0 : 1 / to_ends[sees_top],
                 is_between ? 1e30 : 0);
    set_function(rod->far_ends[0], rays->varying[2], 1 / to_ends[!sees_top], 0);
    set_function(rod->far_ends[1], rays->varying[2], is_between ? 1 / to_ends[0] : 0, 0);
    return true;
}

static bool set_up_parallel(struct rod *rod, const struct own_rays *rays,
                            const struct cylinder *cylinder)
{
    const struct vec3 sight = rays->fixed;
    const double square = sight.x * sight.x + sight.y * sight.y;
    const double length = sqrt(square);
    if (length * vec3_length(cylinder->radii[0]) < LEAST_SINE)
        return false;
    for (int i = 0; i < 2; i++)
        set_function(rod->heading[i], vec3(0, 0, 0), 0, sight.at[i] / length);
    set_function(rod->aside, blended(rays, sight.y, -sight.x), 1 / length, 0);
    set_function(rod->middle, blended(rays, sight.x, sight.y), 1 / square, ORTHOGRAPHIC_FAR);
    rod->chord_scale = (float)(1 / length);
    const double inverse =
        1 / away_from_zero(sight.z, LEAST_LEAN * vec3_length(cylinder->duals[2]));
    const bool sees_top = inverse < 0;
    set_function(rod->near_end, rays->varying[2], inverse,
                 ORTHOGRAPHIC_FAR - (sees_top ? inverse : 0));
    set_function(rod->far_ends[0], rays->varying[2], inverse,
                 ORTHOGRAPHIC_FAR - (sees_top ? 0 : inverse));
    set_function(rod->far_ends[1], vec3(0, 0, 0), 0, 0);
    return true;
}

/* In a large rectangle, only those between the two lines of its outline. */
static bool choose_blocks(struct tile *tile, const struct rod *rod, struct block_rect rect)
{
    if (!rect_is_large(rect))
        return tile_choose_all_blocks(tile, rect, rod->nearest * (1 + 2 * DEPTH_TIE));
    const double width = (rect.right - rect.left) * BLOCK_SIDE;
    const double height = (rect.bottom - rect.top) * BLOCK_SIDE;
    double square = 0;
    for (int corner = 0; corner < 4; corner++) {
        double sum = 0;
        for (int i = 0; i < 2; i++) {
            const float *heading = rod->heading[i];
            const double value = heading[2] + (corner & 1 ? heading[0] * width : 0) +
                                 (corner & 2 ? heading[1] * height : 0);
            sum += value * value;
        }
        square = MAX(square, sum);
    }
    const double a = rod->aside[0];
    const double b = rod->aside[1];
    const double c = rod->aside[2] - a * rod->x - b * rod->y;
    const struct half_plane outline[2] = {{a, b, c + sqrt(square)}, {-a, -b, sqrt(square) - c}};
    return tile_choose_blocks(tile, rect, rod->nearest * (1 + 2 * DEPTH_TIE), outline, 2);
}

/* The normal in the middle of each band, as seen towards the cylinder's own middle. */
static void find_band_normals(const struct view *view, const struct cylinder *cylinder,
                              struct vec3f *normals)
{
    const struct vec3 sight = view->orthographic ? view->axes.forward : cylinder->base;
    const struct vec3 heading = vec3_unit(
        vec3(vec3_dot(cylinder->duals[0], sight), vec3_dot(cylinder->duals[1], sight), 0));
    const double size = vec3_length(cylinder->radii[0]);
    const struct vec3f aside = vec3f_of(vec3_step(vec3_scale(cylinder->duals[0], size * heading.y),
                                                  cylinder->duals[1], -size * heading.x));
    const struct vec3f back = vec3f_of(vec3_step(vec3_scale(cylinder->duals[0], -size * heading.x),
                                                 cylinder->duals[1], -size * heading.y));
    UNROLLED_FOR (int band = 0; band < ROD_BANDS; band++) {
        const float share = (float)(2 * band + 1) / ROD_BANDS - 1;
        normals[band] =
            vec3f_unit(vec3f_step(vec3f_scale(aside, share), back, sqrtf(1 - share * share)));
    }
}

static void keep_surfaces(struct tile *tile, const struct cylinder *cylinder, const struct rod *rod,
                          bool sees_top)
{
    struct vec3f normals[2 * SURFACE_FACES] = {0};
    if (rod->has_bands)
        find_band_normals(&tile->view, cylinder, normals);
    else if (tile->pass->need == NEED_NORMALS)
        cylinder_wall_normals(cylinder, normals);
    normals[rod->end_face] = vec3f_of(vec3_unit(vec3_scale(cylinder->duals[2], sees_top ? 1 : -1)));
    tile_keep_surface(tile, cylinder->instance, normals, SURFACE_FACES);
    tile_keep_surface(tile, cylinder->instance, normals + SURFACE_FACES, SURFACE_FACES);
}

bool draw_rod(struct tile *tile, const struct cylinder *cylinder, int lane)
{
    const struct view *view = &tile->view;
    const struct block_rect rect = batch_rect(&tile->batch, lane);
    struct rod rod;
    rod.x = rect.left * BLOCK_SIDE;
    rod.y = rect.top * BLOCK_SIDE;
    rod.nearest = tile->batch.nearest[lane] * (1 - 4 * DEPTH_TIE);
    rod.has_bands = tile->pass->need == NEED_FLAT_COLOURS;
    rod.end_face = rod.has_bands ? ROD_BANDS : SURFACE_FACES;
    const struct own_rays rays = find_rays(view, cylinder, &rod);
    if (!(view->orthographic ? set_up_parallel(&rod, &rays, cylinder)
                             : set_up_perspective(&rod, &rays)))
        return false;
    if (!choose_blocks(tile, &rod, rect))
        return true;
    tile_try_surface(tile, cylinder->instance);
    tile->orders[tile->surface_count + 1] = cylinder->instance->order;
    if (tile->pass->kernels->fill_rod(&tile->fill, &rod))
        keep_surfaces(tile, cylinder, &rod,
                      view->orthographic ? rays.fixed.z < 0 : rays.fixed.z > 0.5);
    return true;
}
