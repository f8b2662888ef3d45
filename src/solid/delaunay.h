/* Making flat triangles as plump as their rim allows. Thin ones would be slow to draw and to cut
 * again, and rounding can turn them over. */
#ifndef CORBEL_SOLID_DELAUNAY_H
#define CORBEL_SOLID_DELAUNAY_H

#include "src/base/stop.h"
#include "src/solid/lists.h"

struct spot {
    double x;
    double y;
};

struct flat_side {
    uint32_t from; /* a spot */
    uint32_t twin; /* the side that runs against it; NONE on the rim */
};

struct flat_mesh {
    ARRAY(struct spot) spots;
    ARRAY(struct flat_side) sides; /* three to a triangle, anticlockwise */
    number_list pending;
};

/* Positive if they turn anticlockwise. */
static inline double spots_turn(const struct spot *spots, uint32_t a, uint32_t b, uint32_t c)
{
    return (spots[b].x - spots[a].x) * (spots[c].y - spots[a].y) -
           (spots[b].y - spots[a].y) * (spots[c].x - spots[a].x);
}

/* By Lawson's flips. It gives up early if they would take too long, or if it is stopped. */
void flat_mesh_improve(struct arena *arena, struct flat_mesh *mesh, struct stop *stop);

/* Whether a triangle is no wider than this, or is the wrong way round. */
bool flat_mesh_has_sliver(const struct flat_mesh *mesh, double width);

#endif
