/* Passing over a figure's corners in order, knowing the edges below and at each. The edges must
 * meet only at their ends. */
#ifndef CORBEL_MESH_FIGURE_SWEEP_H
#define CORBEL_MESH_FIGURE_SWEEP_H

#include "src/mesh/figure_order.h"

struct figure_sweep {
    const struct figure *figure;
    struct edge_order crossing; /* the edges that the sweep is on */
    /* At a corner. */
    uint32_t corner;
    uint32_t below; /* the nearest edge that passes under it, or FIGURE_NONE */
    size_t ending;  /* how many of the edges next above that end in it */
    uint32_t first; /* the edges that start in it */
    uint32_t end;
};

struct figure_sweep figure_sweep_start(const struct figure *figure);

/* Arrive at every corner from 0 on, and leave it before the next. */
void figure_sweep_arrive(struct figure_sweep *sweep, uint32_t corner);
void figure_sweep_leave(struct figure_sweep *sweep);

#endif
