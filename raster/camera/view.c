#include "raster/camera/view.h"

struct view view_parallel(struct camera_axes axes, struct vec3 centre, double samples_per_metre,
                          const struct bounds *scene, int width, int height)
{
    const double ahead = vec3_dot(vec3_subtract(bounds_centre(scene), centre), axes.forward);
    const double radius = fmax(vec3_length(bounds_size(scene)) / 2, 1e-30);
    return (struct view){.eye = vec3_step(centre, axes.forward, ahead),
                         .scale = 1 / radius,
                         .axes = axes,
                         .focal = samples_per_metre * radius,
                         .centre_x = width / 2.0,
                         .centre_y = height / 2.0,
                         .width = width,
                         .height = height,
                         .orthographic = true};
}

struct view view_of_camera(const struct camera *camera, const struct bounds *scene, int width,
                           int height)
{
    const double focal = height / (2 * camera_spread(camera));
    const double to_target = vec3_length(vec3_subtract(camera->target, camera->eye));
    if (camera->orthographic)
        return view_parallel(camera_axes(camera), camera->target, focal / to_target, scene, width,
                             height);
    const double to_scene = vec3_length(vec3_subtract(bounds_centre(scene), camera->eye));
    return (struct view){.eye = camera->eye,
                         .scale = 1 / fmax(to_scene + vec3_length(bounds_size(scene)) / 8, 1e-30),
                         .axes = camera_axes(camera),
                         .focal = focal,
                         .centre_x = width / 2.0,
                         .centre_y = height / 2.0,
                         .width = width,
                         .height = height};
}

struct view view_resampled(const struct view *view, double factor)
{
    struct view resampled = *view;
    resampled.focal *= factor;
    resampled.centre_x *= factor;
    resampled.centre_y *= factor;
    resampled.width = (int)ceil(view->width * factor);
    resampled.height = (int)ceil(view->height * factor);
    return resampled;
}

struct view view_from(const struct view *view, int x, int y)
{
    struct view shifted = *view;
    shifted.centre_x -= x;
    shifted.centre_y -= y;
    return shifted;
}

struct rays view_rays(const struct view *view)
{
    const struct vec3 across = vec3_divide(view->axes.right, view->focal);
    const struct vec3 down = vec3_divide(view->axes.down, view->focal);
    const struct vec3 middle = view->orthographic ? vec3(0, 0, 0) : view->axes.forward;
    const struct vec3 start =
        vec3_step(vec3_step(middle, across, -view->centre_x), down, -view->centre_y);
    return (struct rays){vec3f_of(start), vec3f_of(across), vec3f_of(down),
                         vec3f_of(view->axes.forward), view->orthographic};
}
