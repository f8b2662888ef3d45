/* The octree of blocks. A detail belongs to the least cube that is as large as it, and holds its
 * middle; so it may reach half an edge beyond. */
#ifndef CORBEL_DETAIL_OCTREE_H
#define CORBEL_DETAIL_OCTREE_H

#include "src/maths/bounds.h"

/* What block_size() gives outside any detail. */
#define ROOT_BLOCK_SIZE 0x1p20

struct octant {
    int level;    /* its edge is 2 to this power, in metres */
    double at[3]; /* whole numbers of edges from the origin */
};

struct octant octant_of(const struct bounds *bounds);
struct bounds octant_bounds(struct octant octant);

/* The one around it at a level that is no lower. */
struct octant octant_above(struct octant octant, int level);

/* Also if they are the same. */
bool octant_holds(struct octant outer, struct octant inner);

#endif
