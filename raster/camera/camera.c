#include "raster/camera/camera.h"

#include "src/maths/maths.h"
#include "src/model/visit.h"

#include <string.h>

/* How much of the picture's width or height a framed model takes. */
#define FRAMED_SHARE 0.84

/* At the poles the picture would snap round to its fixed orientation. */
#define ORBIT_MAX_ELEVATION 89.0

enum { FRAMING_PARTS = 256 };

const struct named_view named_views[] = {
    {"corner", {35, 24}}, {"front", {0, 0}}, {"right", {90, 0}},   {"back", {180, 0}},
    {"left", {-90, 0}},   {"top", {0, 90}},  {"bottom", {0, -90}}, {NULL, {0, 0}},
};

const struct named_view *named_view_find(const char *name)
{
    for (const struct named_view *view = named_views; view->name; view++)
        if (strcmp(view->name, name) == 0)
            return view;
    return NULL;
}

struct vec3 bearing_direction(struct bearing bearing)
{
    const struct sine_cosine around = maths_sine_cosine(bearing.azimuth);
    const struct sine_cosine up = maths_sine_cosine(bearing.elevation);
    return vec3(around.sine * up.cosine, -around.cosine * up.cosine, up.sine);
}

struct bearing camera_bearing(const struct camera *camera)
{
    const struct vec3 away = vec3_subtract(camera->eye, camera->target);
    return (struct bearing){maths_atan2(away.x, -away.y),
                            maths_atan2(away.z, vec3_length(vec3(away.x, away.y, 0)))};
}

static struct camera_axes axes_looking(struct vec3 forward)
{
    const struct vec3 right = vec3_level_across(vec3_scale(forward, -1));
    return (struct camera_axes){right, vec3_cross(forward, right), forward};
}

struct camera_axes camera_axes(const struct camera *camera)
{
    const struct camera_axes level =
        axes_looking(vec3_unit(vec3_subtract(camera->target, camera->eye)));
    if (camera->roll == 0)
        return level;
    const struct linear roll = linear_rotation(level.forward, camera->roll);
    return (struct camera_axes){linear_apply(&roll, level.right), linear_apply(&roll, level.down),
                                level.forward};
}

double camera_spread(const struct camera *camera)
{
    const struct sine_cosine half = maths_sine_cosine(camera->fov / 2);
    return half.sine / half.cosine;
}

static double camera_distance(const struct camera *camera)
{
    return vec3_length(vec3_subtract(camera->eye, camera->target));
}

/* Boxes that together hug the model more closely than its own bounds do. Returns their number. */
static size_t framing_boxes(const struct part *model, struct bounds boxes[FRAMING_PARTS])
{
    struct placed_part queue[2 * FRAMING_PARTS];
    size_t queued = 1;
    size_t count = 0;
    queue[0] = place_model(model);
    for (size_t next = 0; next < queued; next++) {
        const struct placed_part *placed = &queue[next];
        if (placed->part->primitives > MODEL_CLUSTER && queued + 2 < COUNT_OF(queue))
            queued += (size_t)place_halves(placed, &queue[queued]);
        else
            boxes[count++] = placed_bounds(placed);
    }
    return count;
}

void camera_frame(struct camera *camera, const struct part *model, struct bearing bearing,
                  double aspect)
{
    struct bounds boxes[FRAMING_PARTS] = {{vec3(-0.5, -0.5, 0), vec3(0.5, 0.5, 1)}};
    const bool has_geometry = model && model->primitives > 0;
    const struct vec3 centre = bounds_centre(has_geometry ? &model->bounds : &boxes[0]);
    const size_t count = has_geometry ? framing_boxes(model, boxes) : 1;
    const struct camera_axes axes = axes_looking(vec3_scale(bearing_direction(bearing), -1));
    const struct vec3 sideways[2] = {axes.right, axes.down};
    const double spread = camera_spread(camera) * FRAMED_SHARE;
    const double spreads[2] = {spread * aspect, spread};

    /* Each side of the view is pushed in until it touches the model. */
    double distance = 0;
    camera->roll = 0;
    camera->target = centre;
    for (int way = 0; way < 2; way++) {
        double high = -INFINITY;
        double low = INFINITY;
        for (size_t i = 0; i < 8 * count; i++) {
            const struct vec3 corner =
                vec3_subtract(bounds_corner(&boxes[i / 8], (int)(i % 8)), centre);
            const double depth = camera->orthographic ? 0 : vec3_dot(corner, axes.forward);
            high = fmax(high, vec3_dot(corner, sideways[way]) - depth * spreads[way]);
            low = fmin(low, vec3_dot(corner, sideways[way]) + depth * spreads[way]);
            distance = fmax(distance, -1.05 * depth);
        }
        distance = fmax(distance, (high - low) / (2 * spreads[way]));
        camera->target = vec3_step(camera->target, sideways[way], (high + low) / 2);
    }
    distance = fmax(distance > 0 ? distance : 1, 1e-9 * vec3_length(centre));
    camera->eye = vec3_step(camera->target, axes.forward, -distance);
}

double camera_height_at_target(const struct camera *camera)
{
    return 2 * camera_spread(camera) * vec3_length(vec3_subtract(camera->eye, camera->target));
}

void camera_orbit(struct camera *camera, double azimuth, double elevation)
{
    struct bearing bearing = camera_bearing(camera);
    camera->roll = 0;
    bearing.azimuth += azimuth;
    bearing.elevation =
        CLAMP(bearing.elevation + elevation, -ORBIT_MAX_ELEVATION, ORBIT_MAX_ELEVATION);
    camera->eye = vec3_step(camera->target, bearing_direction(bearing), camera_distance(camera));
}

void camera_zoom(struct camera *camera, double factor)
{
    const double distance = camera_distance(camera) * factor;
    if (distance > 1e-12 * fmax(vec3_length(camera->target), 1e-12) &&
        distance < GEOMETRY_MAX_REACH)
        camera->eye = vec3_step(camera->target, camera_axes(camera).forward, -distance);
}

void camera_pan(struct camera *camera, double right, double up)
{
    const struct camera_axes axes = camera_axes(camera);
    const double height = 2 * camera_spread(camera) * camera_distance(camera);
    camera_move(camera, vec3_step(vec3_scale(axes.right, right * height), axes.down, -up * height));
}

void camera_look(struct camera *camera, double right, double up)
{
    const struct vec3 eye = camera->eye;
    camera_orbit(camera, -right, -up);
    camera_move(camera, vec3_subtract(eye, camera->eye));
}

void camera_move(struct camera *camera, struct vec3 by)
{
    camera->eye = vec3_add(camera->eye, by);
    camera->target = vec3_add(camera->target, by);
}
