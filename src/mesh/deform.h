/* Maps of space that bend it. */
#ifndef CORBEL_MESH_DEFORM_H
#define CORBEL_MESH_DEFORM_H

#include "src/maths/noise.h"
#include "src/model/frame.h"

enum deformation_kind {
    DEFORM_TAPER,    /* amount: the scale in X and Y at the frame's top */
    DEFORM_TWIST,    /* amount.x: degrees about the frame's Z at its top */
    DEFORM_BEND,     /* amount.x: degrees that the frame's Z turns towards its X */
    DEFORM_NOISE,    /* amount: the farthest move. The frame's size is the frequency */
    DEFORM_SPHERISE, /* amount.x: the share of the way. The frame has the centre, and the radius */
};

struct deformation {
    enum deformation_kind kind;
    struct frame frame;
    struct vec3 amount;
    struct noise noise;
};

struct vec3 deform_point(const struct deformation *deformation, struct vec3 point);

/* The new normal of a surface through a point, judged over steps of the given length. */
struct vec3 deform_normal(const struct deformation *deformation, struct vec3 point,
                          struct vec3 normal, double step);

/* Bounds with room to spare around all that was inside some others. */
struct bounds deform_bounds(const struct deformation *deformation, const struct bounds *bounds);

#endif
