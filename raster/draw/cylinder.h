/* Drawing a cylinder into a tile, with no more sides than its size there can show. */
#ifndef CORBEL_RASTER_DRAW_CYLINDER_H
#define CORBEL_RASTER_DRAW_CYLINDER_H

#include "raster/draw/tile.h"

/* In local coordinates. */
struct cylinder {
    const struct instance *instance;
    struct vec3 base;     /* the centre of the bottom */
    struct vec3 radii[2]; /* to corner 0, and a quarter turn on */
    struct vec3 rise;
    struct vec3 duals[3]; /* give a step's share of each radius, and of the rise */
};

/* As the faces of a round surface. */
void cylinder_wall_normals(const struct cylinder *cylinder, struct vec3f normals[SURFACE_FACES]);

/* The one in a lane of the batch. `is_cut` if the cutaway may cross it. */
void draw_cylinder(struct tile *tile, int lane, bool is_cut);

#endif
