/* A convex area around the faces that are being traced, for sparing the sweep what is outside it.
 */
#ifndef CORBEL_SOLID_PLOT_H
#define CORBEL_SOLID_PLOT_H

#include "src/solid/delaunay.h"
#include "src/solid/sweep.h"

/* Its x is how far a point reaches across the sweep's view. */
struct plot {
    struct spot corners[4];
    struct spot sides[4][2]; /* anticlockwise */
    int count;
    struct spot low;
    struct spot high;
};

/* The sweep holds just the faces' rims, which lie within the bounds. */
struct plot plot_around(const struct sweep *sweep, const struct bounds *bounds);

/* The sweep's segments from `first` on are the cut of one solid. Drops those that cannot matter;
 * and if none comes near the plot, drops them all and adds their windings to the sweep's base. */
void plot_trim(const struct plot *plot, struct sweep *sweep, size_t first);

#endif
