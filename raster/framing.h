/* A camera as a user asks for it: whatever is left unsaid comes from the model. */
#ifndef CORBEL_RASTER_FRAMING_H
#define CORBEL_RASTER_FRAMING_H

#include "raster/camera.h"

struct framing {
    struct camera camera;
    bool has_eye;
    bool has_target;
    struct bearing bearing; /* if there is no eye */
};

static inline struct framing framing_default(void)
{
    return (struct framing){.camera.fov = CAMERA_DEFAULT_FOV, .bearing = named_views[0].bearing};
}

/* `model` may be NULL; `aspect` is the picture's width over its height. */
struct camera framing_camera(const struct framing *framing, const struct part *model,
                             double aspect);

#endif
