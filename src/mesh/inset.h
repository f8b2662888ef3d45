/* Moving every edge of some outlines inward while keeping track of their corners. */
#ifndef CORBEL_MESH_INSET_H
#define CORBEL_MESH_INSET_H

#include "src/mesh/figure.h"

/* The corners of all the loops are numbered together, and each starts the edge of its number. */
struct inset {
    struct vec3 normal;
    size_t count;
    struct inset_corner *corners;
    uint32_t *soonest; /* a tournament among the edges, for which will vanish first */
};

/* The loops have the inside on their left, and no point twice running. */
struct inset inset_start(struct arena *arena, const outline_loops *loops, struct vec3 normal);

/* Sets where each corner is at a distance, which is no less than the last. The two ends of an edge
 * that has shrunk to nothing go on as one. False if some part has become too narrow to go on; edges
 * that cross others from afar are not noticed. */
bool inset_to(struct inset *inset, double distance, struct vec3 *points);

#endif
