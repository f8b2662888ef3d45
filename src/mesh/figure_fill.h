/* A figure as triangles, and as outlines. Both are in its arena. */
#ifndef CORBEL_MESH_FIGURE_FILL_H
#define CORBEL_MESH_FIGURE_FILL_H

#include "src/mesh/figure.h"

struct figure_triangle {
    uint32_t corners[3]; /* anticlockwise */
};

typedef ARRAY(struct figure_triangle) figure_triangles;

/* Triangles that cover the figure, and meet each other and its edges corner to corner. False if it
 * was stopped. */
bool figure_fill(const struct figure *figure, figure_triangles *triangles);

/* Anticlockwise around the outside, and clockwise around holes. */
outline_loops figure_outlines(const struct figure *figure);

#endif
