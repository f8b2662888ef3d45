#include "raster/style.h"

const char *const drawing_names[] = {"shaded", "wireframe", "bounds", NULL};
const char *const ground_names[] = {"none", "shadow", "grid", NULL};

struct style style_default(void)
{
    return (struct style){
        .ground = GROUND_SHADOW, .sky_rgba = 0xffc9b4a3, .floor_rgba = 0xffdfe1e2};
}
