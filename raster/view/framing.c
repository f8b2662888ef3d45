#include "raster/view/framing.h"

#include "src/maths/maths.h"

static struct camera aimed_camera(const struct framing *framing, const struct part *model,
                                  double aspect)
{
    struct camera camera = framing->camera;
    if (framing->has_eye && framing->has_target)
        return camera;
    camera_frame(&camera, model, framing->bearing, aspect);
    const struct vec3 back = vec3_subtract(camera.eye, camera.target);
    if (framing->has_target) {
        camera.target = framing->camera.target;
        camera.eye = vec3_add(camera.target, back);
    } else if (framing->has_eye) {
        camera.eye = framing->camera.eye;
        if (model && model->primitives > 0)
            camera.target = bounds_centre(&model->bounds);
        if (vec3_length(vec3_subtract(camera.eye, camera.target)) == 0)
            camera.target = vec3_subtract(camera.eye, back);
    }
    return camera;
}

struct camera framing_camera(const struct framing *framing, const struct part *model, double aspect)
{
    struct camera camera = aimed_camera(framing, model, aspect);
    if (framing->width > 0)
        camera.eye = vec3_step(camera.target, vec3_subtract(camera.eye, camera.target),
                               framing->width / aspect / camera_height_at_target(&camera));
    return camera;
}

const struct pose *framing_scene_camera(const struct framing *framing,
                                        const struct snapshot *snapshot)
{
    const bool has_own =
        framing->has_eye || framing->has_target || framing->has_bearing || framing->width > 0;
    return has_own ? NULL : snapshot_find(snapshot, OBJECT_CAMERA, framing->camera_name);
}

struct camera framing_through(const struct framing *framing, const struct pose *pose,
                              const struct part *model)
{
    const struct vec3 forward = vec3_scale(vec3_unit(pose->world.linear.columns[2]), -1);
    const struct vec3 up = pose->world.linear.columns[1];
    struct camera camera = framing->camera;
    camera.eye = pose->world.move;
    camera.fov = framing->has_fov ? camera.fov : pose->fov;
    const double distance =
        model && model->primitives > 0
            ? vec3_length(vec3_subtract(bounds_centre(&model->bounds), camera.eye))
            : 1;
    camera.target =
        vec3_step(camera.eye, forward, fmax(distance, 1e-3 * (1 + vec3_length(camera.eye))));
    const struct camera_axes level = camera_axes(&camera);
    const double roll = maths_atan2(vec3_dot(up, level.right), -vec3_dot(up, level.down));
    camera.roll = fabs(roll) < 1e-9 ? 0 : roll;
    return camera;
}

void take_scene_sun(struct style *style, const struct snapshot *snapshot)
{
    const struct pose *sun = style->has_sun ? NULL : snapshot_find(snapshot, OBJECT_SUN, NULL);
    if (!sun)
        return;
    style->has_sun = true;
    style->sun = camera_bearing(&(struct camera){.eye = sun->world.linear.columns[2]});
}
