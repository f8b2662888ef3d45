/* A view: a camera and a grid of samples, as the maps between the world and those samples.
 *
 * "Local" positions are relative to the eye and scaled to be near 1, so floats hold them well
 * wherever the model is. Depth is kept as nearness: affine across the samples, greater when
 * nearer, and 0 where there is nothing. In perspective it is 1 / distance. */
#ifndef CORBEL_RASTER_CAMERA_VIEW_H
#define CORBEL_RASTER_CAMERA_VIEW_H

#include "raster/camera/camera.h"
#include "src/maths/vec3f.h"

/* In an orthographic view, nearness is this less the local distance, which is within -1..1. */
#define ORTHOGRAPHIC_FAR 2.0F

/* The ray of sample position (x, y) is `start + x * across + y * down`: a direction from the eye,
 * or in an orthographic view, a point from which it runs along `forward`. */
struct rays {
    struct vec3f start;
    struct vec3f across;
    struct vec3f down;
    struct vec3f forward;
    bool orthographic;
};

struct view {
    struct vec3 eye;
    double scale; /* from metres to local */
    struct camera_axes axes;
    double focal; /* samples for each unit of slope, or of local length if orthographic */
    double centre_x;
    double centre_y;
    int width;
    int height;
    bool orthographic;
};

/* A point for clipping: it falls on sample position (x / w, y / w), with nearness n / w. */
struct clip_point {
    double x;
    double y;
    double w;
    double n;
};

/* The depths of an orthographic view cover `scene`. */
struct view view_of_camera(const struct camera *camera, const struct bounds *scene, int width,
                           int height);

/* An orthographic view with its centre on the line through `centre`. */
struct view view_parallel(struct camera_axes axes, struct vec3 centre, double samples_per_metre,
                          const struct bounds *scene, int width, int height);

/* The same picture with `factor` times the samples each way, rounding the grid's size up. */
struct view view_resampled(const struct view *view, double factor);

/* The same view with its samples counted from (x, y). */
struct view view_from(const struct view *view, int x, int y);

struct rays view_rays(const struct view *view);

static inline struct vec3 view_local(const struct view *view, struct vec3 world)
{
    return vec3_scale(vec3_subtract(world, view->eye), view->scale);
}

/* What a local displacement adds to a clip point. */
static inline struct clip_point view_clip_step(const struct view *view, struct vec3 step)
{
    const double depth = vec3_dot(step, view->axes.forward);
    const double w = view->orthographic ? 0 : depth;
    return (struct clip_point){view->focal * vec3_dot(step, view->axes.right) + view->centre_x * w,
                               view->focal * vec3_dot(step, view->axes.down) + view->centre_y * w,
                               w, view->orthographic ? -depth : 0};
}

static inline struct clip_point clip_add(struct clip_point a, struct clip_point b, double times)
{
    return (struct clip_point){a.x + b.x * times, a.y + b.y * times, a.w + b.w * times,
                               a.n + b.n * times};
}

ALWAYS_INLINE struct clip_point clip_steps(struct clip_point from, const struct clip_point steps[3],
                                           double x, double y, double z)
{
    return clip_add(clip_add(clip_add(from, steps[0], x), steps[1], y), steps[2], z);
}

static inline struct clip_point view_clip(const struct view *view, struct vec3 local)
{
    const struct clip_point eye =
        view->orthographic
            ? (struct clip_point){view->centre_x, view->centre_y, 1, ORTHOGRAPHIC_FAR}
            : (struct clip_point){0, 0, 0, 1};
    return clip_add(eye, view_clip_step(view, local), 1);
}

static inline struct vec3f rays_at(const struct rays *rays, float x, float y)
{
    return vec3f_step(vec3f_step(rays->start, rays->across, x), rays->down, y);
}

/* The local position at a distance, measured along `forward`, on a sample's ray. */
static inline struct vec3f rays_point(const struct rays *rays, float x, float y, float distance)
{
    const struct vec3f ray = rays_at(rays, x, y);
    return rays->orthographic ? vec3f_step(ray, rays->forward, distance)
                              : vec3f_scale(ray, distance);
}

#endif
