/* Cutting outlines wherever they touch or cross, until their edges meet only at corners. */
#ifndef CORBEL_MESH_FIGURE_UNTANGLE_H
#define CORBEL_MESH_FIGURE_UNTANGLE_H

#include "src/mesh/figure.h"

/* A stretch of one loop. Where loops run together, several lie along one edge. */
struct strand {
    uint32_t low; /* corners */
    uint32_t high;
    uint32_t loop;
    int32_t winding; /* how often the loop runs from low to high, on balance */
    uint32_t edge;
};

typedef ARRAY(struct strand) strand_list;

/* Takes corners that are on the grid, and strands between them, in any order and either way round.
 * Adds corners and the edges, and leaves the strands in the order of their edges, with at most one
 * of a loop along each. False if it was stopped, or if they could not be untangled. */
bool figure_untangle(struct figure *figure, strand_list *strands);

#endif
