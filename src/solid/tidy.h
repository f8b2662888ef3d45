/* Taking out of a result what its floats could not hold, and the corners that it does not need. */
#ifndef CORBEL_SOLID_TIDY_H
#define CORBEL_SOLID_TIDY_H

#include "src/solid/net.h"

/* Corners within twice `grain` of each other become one, and slivers narrower than it close up.
 * False if it was stopped. */
bool net_tidy(struct net *net, double grain);

#endif
