/* Finding the points that are equal. */
#ifndef CORBEL_MESH_WELDER_H
#define CORBEL_MESH_WELDER_H

#include "src/mesh/mesh.h"

/* Gathers points without repeats, numbered in the order in which they first come. */
struct welder {
    struct arena *arena; /* for the table */
    struct vec3 *points; /* with room for all that will be added */
    uint32_t count;
    uint32_t *table; /* a point's number, from 1 */
    size_t mask;
};

/* It is quickest if it comes to no more points than were expected. */
struct welder welder_start(struct arena *arena, struct vec3 *points, size_t expected);

/* Gives the number of each. They may lie in the welder's own room, from its count on. */
void welder_add(struct welder *welder, const struct vec3 *points, size_t count, uint32_t *numbers);

/* Merges the points that are equal, and drops the normals and the triangles that lose a corner. */
void mesh_weld(struct mesh *mesh);

/* Drops the triangles that name a point twice. */
void mesh_drop_pinched(struct mesh *mesh);

#endif
