/* A copy of a selection's model in which each primitive has a colour that follows from its maker.
 */
#ifndef CORBEL_DETAIL_RECOLOUR_H
#define CORBEL_DETAIL_RECOLOUR_H

#include "src/detail/selection.h"

/* Gives an opaque colour. */
typedef uint32_t maker_colour(void *context, const struct sighting *sighting, uint32_t maker);

/* It is in the selection's arena, and has the same primitives in the same order. What stands in for
 * a block that failed keeps its dress. */
struct part *selection_recoloured(struct selection *selection, maker_colour *colour_of,
                                  void *context);

#endif
