/* Flat figures: the area that some outlines enclose, as edges that never cross. figure_make.h makes
 * one, and figure_fill.h reads it.
 *
 * Every decision is made in whole numbers, on a grid of 2^24 steps across the outlines, so outlines
 * that touch, overlap or cross themselves need no special care. A product of two distances on the
 * grid is exact in an int64_t and in a double. */
#ifndef CORBEL_MESH_FIGURE_H
#define CORBEL_MESH_FIGURE_H

#include "src/base/array.h"
#include "src/base/stop.h"
#include "src/maths/affine.h"

enum { FIGURE_GRID_STEPS = 1 << 24 };

/* Corners that are within this many steps of each other, in both x and y, are one. */
enum { FIGURE_NEAR = 2 };

/* In place of the number of a corner, an edge or a loop. */
#define FIGURE_NONE UINT32_MAX

/* Its last point joins its first. It encloses whatever it winds round, in either direction. */
struct outline_loop {
    const struct vec3 *points;
    size_t count;
};

/* Together they enclose what each does, less the holes: see figure_inside.h. */
typedef ARRAY(struct outline_loop) outline_loops;

struct figure_corner {
    struct vec3 point;
    int32_t x; /* on the grid */
    int32_t y;
    uint32_t source; /* counts the outlines' points; FIGURE_NONE where two edges cross */
};

struct figure_edge {
    uint32_t low; /* corners; the first is the lower in x, or else in y */
    uint32_t high;
    int32_t run; /* from the one to the other */
    int32_t rise;
    bool inside_above; /* for an upright edge, that is on the side of lower x */
};

struct figure_grid {
    struct linear to_plane;
    struct vec3 low;
    double step;
};

/* Set the first three and zero the rest. */
struct figure {
    struct arena *arena;
    struct stop *stop;  /* may be NULL */
    struct vec3 normal; /* from where the figure is seen */
    struct figure_grid grid;
    ARRAY(struct figure_corner) corners; /* by x and then y; some may be on no edge */
    ARRAY(struct figure_edge) edges;     /* by their low corner, and then from the lowest slope */
};

/* The side from which the outlines run mainly anticlockwise; Z if they have no area. */
struct vec3 outlines_normal(const outline_loops *outlines);

/* Sets the corner's x and y from its point. One that is far off the grid stays off it. */
void figure_snap(const struct figure *figure, struct figure_corner *corner);

/* The first corner, from a number on, that is near a place on the grid; or FIGURE_NONE. */
uint32_t figure_corner_near(const struct figure *figure, uint32_t from, int32_t x, int32_t y);

/* For a long loop, which counts its turns: whether the work should end. */
static inline bool figure_is_stopped(const struct figure *figure, size_t turn)
{
    return turn % 1024 == 1023 && stop_requested(figure->stop);
}

/* The edge's corners, in the order that has the inside on the left. */
static inline uint32_t figure_edge_start(const struct figure_edge *edge)
{
    return edge->inside_above ? edge->low : edge->high;
}

static inline uint32_t figure_edge_end(const struct figure_edge *edge)
{
    return edge->inside_above ? edge->high : edge->low;
}

/* Positive if the second step leads to the left of the first. */
static inline int64_t grid_cross(int64_t run, int64_t rise, int64_t other_run, int64_t other_rise)
{
    return run * other_rise - rise * other_run;
}

/* Positive if the three turn anticlockwise. */
static inline int64_t figure_turn(const struct figure *figure, uint32_t a, uint32_t b, uint32_t c)
{
    const struct figure_corner *at = figure->corners.items;
    return grid_cross(at[b].x - at[a].x, at[b].y - at[a].y, at[c].x - at[a].x, at[c].y - at[a].y);
}

/* For qsort. */
static inline int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

#endif
