/* Moving vertices exactly onto the planes of their flats.
 *
 * A vertex can be put on three planes at most. A flat that would be the fourth goes without a
 * plane, unless it is flush with another: then the vertex is parted (parting.h). */
#ifndef CORBEL_SOLID_SETTLE_H
#define CORBEL_SOLID_SETTLE_H

#include "src/solid/surface.h"

/* Afterwards the space's `vertices` have moved only to become flush, and `moved` has the rest.
 * False if it was stopped. */
bool surface_settle(struct surface *surface);

#endif
