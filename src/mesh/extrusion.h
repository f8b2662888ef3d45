/* The solid that a figure passes through along a straight line, while it may turn and change size.
 */
#ifndef CORBEL_MESH_EXTRUSION_H
#define CORBEL_MESH_EXTRUSION_H

#include "src/mesh/loft.h"

struct extrusion {
    struct loft loft; /* of which the figure, and the faces that it has, are read */
    struct vec3 by;
    double twist;      /* in degrees by the end, anticlockwise as seen from there */
    struct vec3 scale; /* by the end: along the level direction of the plane, and across that */
    struct vec3 about;
    /* Each has flat walls. With 0 there are as many as the twist needs, with walls that enclose the
     * volume of the smooth solid. */
    uint32_t slices;
};

/* Fills an empty mesh, welded and wound outward. False if it was stopped. */
bool mesh_extrude(struct mesh *mesh, const struct extrusion *extrusion);

#endif
