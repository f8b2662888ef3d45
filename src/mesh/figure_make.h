/* Making a figure of two sets of outlines. */
#ifndef CORBEL_MESH_FIGURE_MAKE_H
#define CORBEL_MESH_FIGURE_MAKE_H

#include "src/mesh/figure.h"

enum figure_rule { FIGURE_UNION, FIGURE_DIFFERENCE, FIGURE_INTERSECTION };

/* The points are finite, and the second outlines are moved into the plane of the first. It takes
 * about n log n steps, where n counts the points and the crossings. False if it was stopped, or if
 * the edges could not be untangled. */
bool figure_make(struct figure *figure, const outline_loops *first, const outline_loops *second,
                 enum figure_rule rule);

#endif
