/* A camera as a user asks for it: whatever is left unsaid comes from the model. */
#ifndef CORBEL_RASTER_VIEW_FRAMING_H
#define CORBEL_RASTER_VIEW_FRAMING_H

#include "raster/camera/camera.h"
#include "raster/camera/style.h"
#include "src/scene/snapshot.h"

struct framing {
    struct camera camera;
    bool has_eye;
    bool has_target;
    struct bearing bearing; /* if there is no eye */
    bool has_bearing;
    bool has_fov;
    double width;            /* in metres, of an orthographic view; 0 to fit the model */
    const char *camera_name; /* of the scene's camera to look through; NULL for its first */
};

static inline struct framing framing_default(void)
{
    return (struct framing){.camera.fov = CAMERA_DEFAULT_FOV, .bearing = named_views[0].bearing};
}

/* `model` may be NULL; `aspect` is the picture's width over its height. */
struct camera framing_camera(const struct framing *framing, const struct part *model,
                             double aspect);

/* The scene's camera that the framing leaves the view to, or NULL. The snapshot may be NULL. */
const struct pose *framing_scene_camera(const struct framing *framing,
                                        const struct snapshot *snapshot);

/* The view through a camera of a scene, whose model may be NULL. */
struct camera framing_through(const struct framing *framing, const struct pose *pose,
                              const struct part *model);

/* Takes the sun from a scene that has one, unless the style has its own. */
void take_scene_sun(struct style *style, const struct snapshot *snapshot);

#endif
