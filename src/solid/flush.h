/* Giving one plane to flats that were meant to be flush. This is where rounding in the operands is
 * forgiven; from here on every decision is exact. */
#ifndef CORBEL_SOLID_FLUSH_H
#define CORBEL_SOLID_FLUSH_H

#include "src/solid/surface.h"

/* Makes the space's planes, offers one to each flat, and joins the faces of those that may merge.
 * False if it was stopped. */
bool flush_find(struct surface *surface);

#endif
