/* What a set of loops encloses.
 *
 * A loop is a hole if the smallest loop that lies all around it and runs against it is no hole
 * itself. Any other loop is solid, so loops that overlap without nesting unite, whichever way they
 * run. A place is inside if more solid loops than holes are around it. */
#ifndef CORBEL_MESH_FIGURE_INSIDE_H
#define CORBEL_MESH_FIGURE_INSIDE_H

#include "src/mesh/figure_untangle.h"

struct loop_set {
    const struct figure *figure; /* untangled */
    const strand_list *strands;
    const uint32_t *under; /* by edge: the next below its start, or the number of edges if none */
    uint32_t first;        /* the loops that belong to it */
    uint32_t count;
};

/* By edge: whether the set encloses what is just above it. One more item, false, is for what lies
 * above no edge. NULL if it was stopped. */
const bool *figure_inside(const struct loop_set *set);

#endif
