/* Lines through points, and axes that travel along them without rolling. */
#ifndef CORBEL_MESH_PATH_H
#define CORBEL_MESH_PATH_H

#include "src/base/arena.h"
#include "src/maths/affine.h"

/* The stretch from one point to the next. */
struct path_leg {
    struct vec3 start;
    double distance; /* along the path to its start */
    double length;
    struct linear axes; /* Z is along it. On the first leg X is level, as in a span */
};

struct path {
    struct path_leg *legs;
    size_t count; /* 0 unless the points have some distance between them */
    double length;
    bool closed;
    double
        roll; /* the degrees that the axes turn about the path, evenly, to meet again if closed */
};

/* Points that repeat the one before are passed over. */
struct path path_through(struct arena *arena, const struct vec3 *points, size_t count, bool closed);

/* A mitre reaches out at most this many times as far as the section is thick, or it would run off
 * without end. It is the root of 15, which a corner of 29 degrees needs. */
#define STEEPEST_MITRE 3.872983346207417

/* Whether the corner at the start of a leg, or with `count` at the end of the last, needs more. */
bool path_is_sharp(const struct path *path, size_t leg);

/* Where an XY section goes at the start of a leg, or with `count`, at the end of an open path. It
 * is mitred, so that it keeps its size along both legs. The corner must not be sharp. */
struct affine path_section(const struct path *path, size_t leg);

#endif
