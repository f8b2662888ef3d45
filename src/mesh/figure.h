/* Flat figures: the area that some outlines enclose, as edges that never cross.
 *
 * Every decision is made in whole numbers, on a grid of 2^24 steps across the outlines, so outlines
 * that touch, overlap or cross themselves need no special care. */
#ifndef CORBEL_MESH_FIGURE_H
#define CORBEL_MESH_FIGURE_H

#include "src/base/array.h"
#include "src/base/stop.h"
#include "src/maths/affine.h"

/* Its last point joins its first. */
struct outline_loop {
    const struct vec3 *points;
    size_t count;
};

/* Together they enclose whatever they wind round, on balance, in either direction. */
typedef ARRAY(struct outline_loop) outline_loops;

enum figure_rule { FIGURE_UNION, FIGURE_DIFFERENCE, FIGURE_INTERSECTION };

struct figure_corner {
    struct vec3 point;
    int64_t x; /* on the grid */
    int64_t y;
    uint32_t source; /* counts the outlines' points; past them where two edges cross */
};

struct figure_edge {
    uint32_t low; /* corners; the first is the lower in x, or else in y */
    uint32_t high;
    int32_t run; /* from the one to the other */
    int32_t rise;
    int32_t windings[2]; /* what crossing it upwards adds, for each set of outlines */
    bool inside_above;
};

/* Set the first three and zero the rest. */
struct figure {
    struct arena *arena;
    struct stop *stop;
    struct vec3 normal;                  /* from where the figure is seen */
    ARRAY(struct figure_corner) corners; /* by x and then y; some may be on no edge */
    ARRAY(struct figure_edge) edges;     /* by their low corner, and then from the lowest slope */
};

/* The side from which the outlines run mainly anticlockwise; Z if they have no area. */
struct vec3 outlines_normal(const outline_loops *outlines);

/* The second outlines are moved into the plane of the first. False if it was stopped, or if the
 * edges could not be untangled. */
bool figure_make(struct figure *figure, const outline_loops *first, const outline_loops *second,
                 enum figure_rule rule);

/* The edge's corners, in the order that has the inside on the left. */
static inline uint32_t figure_edge_start(const struct figure_edge *edge)
{
    return edge->inside_above ? edge->low : edge->high;
}

static inline uint32_t figure_edge_end(const struct figure_edge *edge)
{
    return edge->inside_above ? edge->high : edge->low;
}

/* Positive if the three turn anticlockwise. */
static inline int64_t figure_turn(const struct figure *figure, uint32_t a, uint32_t b, uint32_t c)
{
    const struct figure_corner *at = figure->corners.items;
    return (at[b].x - at[a].x) * (at[c].y - at[a].y) - (at[b].y - at[a].y) * (at[c].x - at[a].x);
}

#endif
