/* Cutting one face of a net into triangles.
 *
 * A sweep does it, and then edges are flipped until the triangles are Delaunay's. Whatever the
 * edges are like, even if rounding has made them cross, the triangles have just them as their rim.
 */
#ifndef CORBEL_SOLID_FILL_H
#define CORBEL_SOLID_FILL_H

#include "src/solid/net.h"

struct filled_face {
    struct space_triangle *triangles; /* of corners, in the worker's arena */
    uint32_t count;
    bool has_sliver; /* a triangle no wider than twice the grain */
    struct vec3 normal;
};

/* The edges are given by their places in the net. */
struct filled_face face_fill(const struct net *net, struct worker *worker, const uint32_t *edges,
                             uint32_t count, double grain);

#endif
