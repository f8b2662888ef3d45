/* A solid through a row of outlines, which need not have as many points as each other. */
#ifndef CORBEL_MESH_SKIN_H
#define CORBEL_MESH_SKIN_H

#include "src/mesh/figure.h"
#include "src/mesh/mesh.h"

struct skin {
    const outline_loops *sections; /* two or more, and none is empty */
    bool closed;                   /* the last joins the first; otherwise both are capped */
    bool aligns; /* each is turned round and started wherever that twists the walls least */
    struct stop *stop;
};

/* Fills an empty mesh, welded and wound outward. It is not closed if an end crosses itself. False
 * if it was stopped. */
bool mesh_skin(struct mesh *mesh, const struct skin *skin);

#endif
