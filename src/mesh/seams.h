/* How the triangles of a model meet, with their corners as floats as in a mesh file. */
#ifndef CORBEL_MESH_SEAMS_H
#define CORBEL_MESH_SEAMS_H

#include "src/base/stop.h"
#include "src/model/model.h"

struct seams {
    uint64_t open;         /* edges that more triangles run along one way than the other */
    uint64_t non_manifold; /* edges of more than two triangles */
};

/* What counting takes, with the room that sorting needs. */
enum { SEAMS_TRIANGLE_BYTES = 2 * 3 * sizeof(uint64_t) };

/* The model may be NULL. False if it was stopped. */
bool seams_count(const struct part *model, struct stop *stop, struct seams *seams);

#endif
