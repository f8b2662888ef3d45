/* Terrain from a grid of heights. */
#ifndef CORBEL_MESH_HEIGHTFIELD_H
#define CORBEL_MESH_HEIGHTFIELD_H

#include "src/base/stop.h"
#include "src/mesh/mesh.h"

struct heightfield {
    const double *heights; /* row by row, from the frame's -Y side; 1 is the frame's top */
    size_t columns;        /* two or more of each */
    size_t rows;
    struct frame frame;
    /* If above 0 it is a solid, which goes so far below the frame and below its lowest point. */
    double base;
    struct stop *stop;
};

/* Fills an empty mesh. False if it was stopped. */
bool mesh_heightfield(struct mesh *mesh, const struct heightfield *field);

#endif
