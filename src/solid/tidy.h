/* Taking out of a result what its floats could not hold, and the corners that it does not need. */
#ifndef CORBEL_SOLID_TIDY_H
#define CORBEL_SOLID_TIDY_H

#include "src/solid/net.h"

/* Takes out the corners where an edge goes straight on, to within `grain`. */
void net_straighten(struct net *net, double grain);

/* In the chosen faces, corners within twice `grain` of each other become one, and slivers narrower
 * than it close up. False if it was stopped. */
bool net_tidy(struct net *net, const bool *is_chosen, double grain);

#endif
