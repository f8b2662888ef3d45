/* Making a figure of two sets of outlines, or of loose edges. */
#ifndef CORBEL_MESH_FIGURE_MAKE_H
#define CORBEL_MESH_FIGURE_MAKE_H

#include "src/mesh/figure_untangle.h"

enum figure_rule { FIGURE_UNION, FIGURE_DIFFERENCE, FIGURE_INTERSECTION };

/* The points are finite, and the second outlines are moved into the plane of the first. It takes
 * about n log n steps, where n counts the points and the crossings. False if it was stopped, or if
 * the edges could not be untangled. */
bool figure_make(struct figure *figure, const outline_loops *first, const outline_loops *second,
                 enum figure_rule rule);

/* Adds an edge, in the figure's plane, that counts so many times; the other way round if negative.
 */
void figure_add_edge(struct figure *figure, strand_list *strands, struct vec3 from, struct vec3 to,
                     int32_t times);

/* Adds each edge of a loop, moved by a vector. */
void figure_add_loop(struct figure *figure, strand_list *strands, const struct outline_loop *loop,
                     struct vec3 by);

enum winding_outcome {
    WINDING_DONE,
    WINDING_FAILED, /* as figure_make does */
    WINDING_OPEN,   /* the edges do not join up into loops */
};

/* Makes the figure whatever the added edges run round anticlockwise, on balance. */
enum winding_outcome figure_wind(struct figure *figure, strand_list *strands);

#endif
