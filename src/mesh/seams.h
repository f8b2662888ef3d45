/* How the triangles of a model meet. Corners are rounded to floats, as in a mesh file, except so
 * far from the origin that this would spoil the shape. */
#ifndef CORBEL_MESH_SEAMS_H
#define CORBEL_MESH_SEAMS_H

#include "src/base/stop.h"
#include "src/model/model.h"

struct seams {
    uint64_t open;         /* edges of an odd number of triangles */
    uint64_t flipped;      /* other edges that more triangles run along one way than the other */
    uint64_t non_manifold; /* edges of more than two triangles */
};

/* What counting takes. */
enum { SEAMS_TRIANGLE_BYTES = 3 * sizeof(struct hash) };

/* The model may be NULL. False if it was stopped. */
bool seams_count(const struct part *model, struct stop *stop, struct seams *seams);

#endif
