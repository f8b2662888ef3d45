/* Cameras: where a picture is taken from. Z is up. */
#ifndef CORBEL_RASTER_CAMERA_CAMERA_H
#define CORBEL_RASTER_CAMERA_CAMERA_H

#include "src/model/model.h"

#define CAMERA_DEFAULT_FOV 30.0

struct camera {
    struct vec3 eye;
    struct vec3 target; /* not the eye */
    double fov;         /* vertical, in degrees */
    /* Parallel rays, showing at the target what the perspective would. Nothing is behind it. */
    bool orthographic;
    double roll; /* in degrees, clockwise about the line of sight; orbiting levels it */
};

/* A direction in degrees: azimuth 0 is the front, which is -Y, and 90 is +X. */
struct bearing {
    double azimuth;
    double elevation;
};

struct named_view {
    const char *name;
    struct bearing bearing;
};

/* The first is the default; a NULL name ends them. */
extern const struct named_view named_views[];

/* NULL if there is none. */
const struct named_view *named_view_find(const char *name);

struct vec3 bearing_direction(struct bearing bearing);

/* Where the eye is, seen from the target. */
struct bearing camera_bearing(const struct camera *camera);

struct camera_axes {
    struct vec3 right;
    struct vec3 down;
    struct vec3 forward;
};

struct camera_axes camera_axes(const struct camera *camera);

/* Half the picture's height at distance 1. */
double camera_spread(const struct camera *camera);

/* In metres, of what the picture shows at the distance of the target. */
double camera_height_at_target(const struct camera *camera);

/* Sets the eye and the target so that the model, which may be NULL, fills a picture of this width
 * over height. */
void camera_frame(struct camera *camera, const struct part *model, struct bearing bearing,
                  double aspect);

void camera_orbit(struct camera *camera, double azimuth, double elevation);

/* Multiplies the distance to the target. */
void camera_zoom(struct camera *camera, double factor);

/* Moves sideways by fractions of the picture's height. */
void camera_pan(struct camera *camera, double right, double up);

/* Turns the head, in degrees. The eye stays. */
void camera_look(struct camera *camera, double right, double up);

/* Moves the eye and the target together. */
void camera_move(struct camera *camera, struct vec3 by);

#endif
