#include "raster/light/ground.h"

static double radius_of(const struct bounds *model)
{
    return fmax(vec3_length(bounds_size(model)) / 2, 1e-30);
}

double ground_usual_spacing(const struct bounds *model)
{
    const double radius = radius_of(model);
    double spacing = 1;
    while (spacing > radius / 2)
        spacing /= 10;
    while (spacing * 10 <= radius / 2)
        spacing *= 10;
    return spacing;
}

struct ground ground_under(const struct view *view, const struct bounds *model, double spacing)
{
    const struct vec3 middle = bounds_centre(model);
    const double radius = radius_of(model);
    if (spacing == 0)
        spacing = ground_usual_spacing(model);
    const double major = 10 * spacing;
    const struct vec3 crossing =
        view_local(view, vec3(round(middle.x / major) * major, round(middle.y / major) * major, 0));
    return (struct ground){view->orthographic || view->eye.z > model->low.z,
                           vec3f_of(view_local(view, vec3(middle.x, middle.y, model->low.z))),
                           (float)(radius * view->scale),
                           (float)(spacing * view->scale),
                           (float)crossing.x,
                           (float)crossing.y};
}

/* The distance at which a sample's ray meets it. False if it does not. */
static bool ground_hit(const struct ground *ground, const struct rays *rays, float x, float y,
                       float *distance)
{
    const float height = rays_at(rays, x, y).z;
    const float fall = rays->orthographic ? rays->forward.z : height;
    if (!ground->visible || fall > -GROUND_LEAST_FALL)
        return false;
    *distance = (ground->centre.z - (rays->orthographic ? height : 0)) / fall;
    return true;
}

/* For lines at every whole `position`, which changes by `footprint` from pixel to pixel. They
 * fade before they are so close as to shimmer. */
static float line_cover(float position, float footprint)
{
    const float pixels_away = fabsf(position - floorf(position + 0.5F)) / footprint;
    return saturate(1 - pixels_away) * saturate(1.4F - 5 * footprint);
}

float ground_grid(const struct ground *ground, const struct rays *rays, float x, float y)
{
    const float places[3][2] = {{x, y}, {x + 1, y}, {x, y + 1}};
    struct vec3f points[3];
    for (int i = 0; i < 3; i++) {
        float distance;
        if (!ground_hit(ground, rays, places[i][0], places[i][1], &distance))
            return 0;
        points[i] = rays_point(rays, places[i][0], places[i][1], distance);
    }
    const struct vec3f away =
        vec3f_scale(vec3f_step(points[0], ground->centre, -1), 1 / ground->radius);
    const float fade = saturate(1.2F - vec3f_dot(away, away) / 4);
    if (fade == 0)
        return 0;
    const struct vec3f across = vec3f_step(points[1], points[0], -1);
    const struct vec3f down = vec3f_step(points[2], points[0], -1);
    const float positions[2] = {points[0].x - ground->grid_x, points[0].y - ground->grid_y};
    const float footprints[2] = {sqrtf(across.x * across.x + down.x * down.x),
                                 sqrtf(across.y * across.y + down.y * down.y)};
    float cover = 0;
    for (int i = 0; i < 2; i++) {
        const float position = positions[i] / ground->spacing;
        const float footprint = footprints[i] / ground->spacing;
        cover = fmaxf(cover, 0.45F * line_cover(position, footprint));
        cover = fmaxf(cover, line_cover(position / 10, footprint / 10));
    }
    return cover * fade * fade;
}
