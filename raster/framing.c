#include "raster/framing.h"

struct camera framing_camera(const struct framing *framing, const struct part *model, double aspect)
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
