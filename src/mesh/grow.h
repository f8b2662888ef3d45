/* Widening and narrowing flat figures. */
#ifndef CORBEL_MESH_GROW_H
#define CORBEL_MESH_GROW_H

#include "src/mesh/figure_make.h"

/* What fills the gap where two edges move apart. */
enum corner_style { CORNERS_ROUND, CORNERS_MITRED, CORNERS_CUT, CORNERS_STEPPED };

struct growth {
    double distance; /* inward if negative */
    enum corner_style corners;
    uint32_t sides; /* of a full circle */
};

/* These add edges to a figure in the making, for figure_wind. A loop has the inside on its left, as
 * a figure's outlines do, and no point twice running. They are false if they were stopped. */

/* The loop with each edge moved out. One that runs there and back becomes a stroke. */
bool figure_add_grown(struct figure *figure, strand_list *strands, const struct outline_loop *loop,
                      const struct growth *growth);

/* Every sum of a place within the one set of loops and a place within the other. */
bool figure_add_sums(struct figure *figure, strand_list *strands, const outline_loops *first,
                     const outline_loops *second);

#endif
