/* Which edges of a figure in the making may meet, in about (n + k) log n steps for k meetings. */
#ifndef CORBEL_MESH_FIGURE_PAIRS_H
#define CORBEL_MESH_FIGURE_PAIRS_H

#include "src/mesh/figure.h"

struct edge_pair {
    uint32_t first; /* the lower number */
    uint32_t second;
};

typedef ARRAY(struct edge_pair) edge_pairs;

/* Fills an empty list, in rising order. It has every two edges that cross; and for a corner within
 * a step of the middle of an edge, that edge with one of the corner's. It may have others too.
 * No two corners may be near each other. False if it was stopped. */
bool figure_pairs(const struct figure *figure, edge_pairs *pairs);

#endif
