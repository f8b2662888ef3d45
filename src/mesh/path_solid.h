/* The solid that a figure passes through along a path. */
#ifndef CORBEL_MESH_PATH_SOLID_H
#define CORBEL_MESH_PATH_SOLID_H

#include "src/mesh/figure.h"
#include "src/mesh/mesh.h"
#include "src/mesh/path.h"

/* The most degrees from one section to the next. The volume then falls short by at most 0.13%. */
enum { TWIST_STEP = 5 };

struct path_solid {
    const struct figure *figure; /* in the XY plane, seen from Z */
    const struct path *path;     /* it has a leg or more */
    double twist;                /* in degrees, by the end; at most a few million */
    double scale;                /* by the end */
};

/* Fills an empty mesh, welded. False if it was stopped. */
bool mesh_path_solid(struct mesh *mesh, const struct path_solid *solid);

#endif
