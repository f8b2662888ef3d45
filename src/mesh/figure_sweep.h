/* Passing over a figure's corners in order, knowing the edges above and below each. */
#ifndef CORBEL_MESH_FIGURE_SWEEP_H
#define CORBEL_MESH_FIGURE_SWEEP_H

#include "src/mesh/figure.h"

/* Set the figure and zero the rest. */
struct figure_sweep {
    const struct figure *figure;
    ARRAY(uint32_t) crossing; /* the edges that the sweep is on, from the bottom */
    /* At a corner. */
    size_t position; /* in `crossing`, of the first edge that is not below it */
    size_t ending;   /* how many from there on end in it */
    uint32_t first;  /* the edges that start in it */
    uint32_t end;
};

void figure_sweep_arrive(struct figure_sweep *sweep, uint32_t corner);
void figure_sweep_leave(struct figure_sweep *sweep);

struct figure_triangle {
    uint32_t corners[3]; /* anticlockwise */
};

typedef ARRAY(struct figure_triangle) figure_triangles;

/* Triangles that cover the figure, and meet each other and its edges corner to corner. */
figure_triangles figure_fill(const struct figure *figure);

/* Anticlockwise around the outside, and clockwise around holes. */
outline_loops figure_outlines(const struct figure *figure);

#endif
