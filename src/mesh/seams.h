/* How the triangles of a model meet. Corners are rounded to floats, as in a mesh file, except so
 * far from the origin that this would spoil the shape. */
#ifndef CORBEL_MESH_SEAMS_H
#define CORBEL_MESH_SEAMS_H

#include "src/base/stop.h"
#include "src/mesh/facets.h"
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

/* An edge's key is the hash of its ends, with its direction in place of the lowest bit. These are
 * of the edges from each corner on. False if the triangle is too thin to count. */
bool seams_key_triangle(struct vec3 origin, const struct facets *facets, uint32_t triangle,
                        struct hash keys[3]);

static inline bool is_same_edge(struct hash a, struct hash b)
{
    return a.high == b.high && a.low >> 1 == b.low >> 1;
}

/* For qsort, on anything that begins with a key. */
int seams_compare_keys(const void *first, const void *second);

#endif
