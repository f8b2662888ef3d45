#include "raster/camera/style.h"

#define LEAST_OUTDOORS 200.0
#define GROUND_HAZE 6000.0
#define HAZE_PER_HEIGHT 24.0

const char *const drawing_names[] = {"shaded", "wireframe", "bounds", NULL};
const char *const ground_names[] = {"none", "shadow", "grid", NULL};

struct style style_default(void)
{
    return (struct style){.haze = HAZE_AUTO,
                          .ground = GROUND_SHADOW,
                          .sky_rgba = 0xffc9b4a3,
                          .floor_rgba = 0xffdfe1e2};
}

void style_set_air(struct style *style, const struct bounds *world, const struct camera *camera)
{
    const bool is_outdoors = world && vec3_length(bounds_size(world)) > LEAST_OUTDOORS;
    style->haze =
        is_outdoors ? fmax(GROUND_HAZE, HAZE_PER_HEIGHT * (camera->eye.z - world->low.z)) : 0;
    if (is_outdoors && style->sky_rgba == style_default().sky_rgba) {
        style->sky_rgba = 0xffd08440;
        style->floor_rgba = 0xfff0e4d8;
    }
}
