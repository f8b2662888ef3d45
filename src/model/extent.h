/* The bounds of a part once it is turned, which its own bounds only enclose. */
#ifndef CORBEL_MODEL_EXTENT_H
#define CORBEL_MODEL_EXTENT_H

#include "src/model/part.h"

/* The least box around a part that has primitives, within the limit that reach.h states. The map
 * does not flatten, and a suspended detail counts as its bounds. */
struct bounds extent_of_part(const struct part *part, const struct affine *map);

#endif
