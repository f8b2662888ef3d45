/* The surface of a cluster's result, as triangles. */
#ifndef CORBEL_SOLID_SKIN_H
#define CORBEL_SOLID_SKIN_H

#include "src/solid/fill.h"

struct skin_triangle {
    uint32_t corners[3]; /* the surface's vertices, and after them the net's corners */
    uint32_t like;       /* the surface's triangle that it is, or whose look it has */
    uint32_t face;       /* NONE if it is that triangle */
};

struct skin {
    const struct surface *surface;
    struct net net;
    struct filled_face *faces;
    ARRAY(struct skin_triangle) triangles;
    struct bounds bounds;           /* in the world; they may be loose */
    struct solid_measures measures; /* unless solids were left out */
};

/* Works out the boolean on a surface whose contacts are known. With `leaves_intact`, a solid that
 * is in the result just as it was is marked so and left out. False if it was stopped. */
bool skin_make(struct surface *surface, bool leaves_intact, struct skin *skin);

static inline uint32_t skin_point_count(const struct skin *skin)
{
    return skin->surface->vertex_count + (uint32_t)skin->net.corners.count;
}

/* In the surface's space. */
static inline struct vec3 skin_point(const struct skin *skin, uint32_t point)
{
    const struct surface *surface = skin->surface;
    return point < surface->vertex_count
               ? surface->space.vertices[point]
               : skin->net.corners.items[point - surface->vertex_count].at;
}

static inline struct vec3 skin_world_point(const struct skin *skin, uint32_t point)
{
    return vec3_step(skin->surface->centre, skin_point(skin, point), skin->surface->scale);
}

#endif
