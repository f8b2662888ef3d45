/* Constraints: each changes an object's placement in the world, with Blender's results. */
#ifndef CORBEL_MATHS_CONSTRAINT_H
#define CORBEL_MATHS_CONSTRAINT_H

#include "src/maths/euler.h"

enum constraint_kind {
    COPY_LOCATION,
    COPY_ROTATION,
    COPY_SCALE,
    COPY_TRANSFORMS,
    TRACK_TO,
    DAMPED_TRACK,
    LOCKED_TRACK,
    LIMIT_LOCATION,
    LIMIT_ROTATION,
    LIMIT_SCALE,
    LIMIT_DISTANCE,
    LIMIT_FLOOR,
    CHILD_OF,
    CONSTRAINT_KINDS
};

extern const char *const constraint_names[CONSTRAINT_KINDS];

enum mixing { MIX_REPLACE, MIX_BEFORE, MIX_AFTER };
enum distance_mode { KEEP_INSIDE, KEEP_OUTSIDE, KEEP_ON_SURFACE };

struct constraint {
    enum constraint_kind kind;
    int mode;        /* one of those enums, or whether an offset or the target's rotation counts */
    int8_t signs[3]; /* of the axes that are copied or aimed: 1, -1, or 0 for one that is not */
    uint8_t axis;    /* the one that is aimed, or that a floor stops */
    uint8_t kept_axis; /* the one that stays up or locked */
    double influence;
    union {
        double distance; /* also a floor's offset */
        struct vec3 limits[2];
        struct affine inverse;
    };
};

/* `order` is that of the object's own angles. A target that gives no direction changes nothing. */
void constraint_apply(const struct constraint *constraint, const struct affine *target,
                      enum euler_order order, struct affine *placement);

#endif
