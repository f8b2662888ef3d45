/* Sweeping a line across a plane, to find which of it is on the surface of a result.
 *
 * The plane holds segments: where solids cut it, and the rims of the faces that lie in it. Crossing
 * one changes some winding numbers, and those say whether a place shows. The method is that of
 * Bentley and Ottmann, with every question answered exactly. */
#ifndef CORBEL_SOLID_SWEEP_H
#define CORBEL_SOLID_SWEEP_H

#include "src/solid/boolean.h"
#include "src/solid/point.h"

enum winding {
    WINDING_FRONT = 0, /* of each operand, just in front of the faces */
    WINDING_BACK = 2,
    WINDING_OWN = 4,    /* of the faces that are being traced */
    WINDING_RIVALS = 5, /* of those that lie over them, and show instead */
    WINDING_COUNT = 8,
};

struct windings {
    int32_t of[WINDING_COUNT];
};

struct segment {
    uint32_t ends[2];     /* points; during the sweep, stops */
    uint32_t plane;       /* another that holds it. Without one, its ends are vertices */
    uint32_t next;        /* that starts at the same stop */
    uint32_t opened;      /* the point where the rim along it began */
    int32_t rim;          /* 1 if only what is above it shows, -1 if only what is below, else 0 */
    struct windings step; /* from its right to its left */
    struct windings above;
};

/* A point where segments end. */
struct sweep_stop {
    uint32_t point;
    uint32_t first_start;
};

/* Zero it and set the arena and the space. It may be used again, with the points and the segments
 * emptied. */
struct sweep {
    struct arena *arena;
    const struct space *space;
    struct stop *stop;

    struct plane plane;
    struct view view;
    enum boolean_rule rule;
    int operand; /* of the faces */
    ARRAY(struct point) points;
    /* They form closed loops, as far as the faces reach across the view. */
    ARRAY(struct segment) segments;
    struct windings base; /* below them all */

    /* The result: pairs of points, between which what shows is on the left. */
    number_list rims;

    keyed_list order;
    keyed_list spare;
    number_list stop_of; /* by point */
    ARRAY(struct sweep_stop) stops;
    number_list crossings; /* a heap of points */
    number_list active;    /* segments, from the lowest */
    number_list leaving;
};

/* Whether the base alone hides the faces, if more solids can only add to it. */
bool sweep_is_hidden(const struct sweep *sweep);

/* If it is stopped, the rims are incomplete. */
void sweep_run(struct sweep *sweep);

#endif
