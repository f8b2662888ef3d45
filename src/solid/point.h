/* Points and planes that are known exactly, and the questions that booleans ask about them.
 *
 * Each is kept as the recipe that makes it, with doubles that are close to it and a bound on how
 * close. The doubles answer nearly every question; the recipes answer the rest, so no answer is
 * ever wrong. Everything lies within the cube from -1 to 1. */
#ifndef CORBEL_SOLID_POINT_H
#define CORBEL_SOLID_POINT_H

#include "src/maths/vec3.h"
#include "src/solid/lists.h"

/* Given coordinates and coefficients are multiples of this, which limits the length of exact
 * numbers. */
#define SPACE_STEP 0x1p-48

/* No point's doubles are further from it than this, in any coordinate. */
#define POINT_MOST_ERROR 0x1p-36

/* To the nearest multiple of a power of two, of which it holds less than 2^51. */
static inline double rounded_to_step(double number, double step)
{
    const double shift = 0x1.8p52 * step;
    const double shifted = number + shift;
    return shifted - shift;
}

static inline struct vec3 on_space_grid(struct vec3 at)
{
    return vec3(rounded_to_step(at.x, SPACE_STEP), rounded_to_step(at.y, SPACE_STEP),
                rounded_to_step(at.z, SPACE_STEP));
}

/* Of a point on that grid. */
static inline size_t grid_point_hash(struct vec3 at)
{
    const uint64_t mixed = (uint64_t)(int64_t)(at.x / SPACE_STEP) * 0x9e3779b97f4a7c15 +
                           (uint64_t)(int64_t)(at.y / SPACE_STEP) * 0xc2b2ae3d27d4eb4f +
                           (uint64_t)(int64_t)(at.z / SPACE_STEP) * 0x165667b19e3779f9;
    return (size_t)((mixed ^ mixed >> 32) * 0xbf58476d1ce4e5b9 >> 32);
}

/* Where dot(normal, point) + offset is 0. Its front is where that is more. */
struct plane {
    struct vec3 normal; /* of about length 1; zero for a triangle without area */
    double offset;
    double error; /* of that sum, as doubles work it out */
    uint32_t number;
    int axis; /* if the normal is exactly X, Y or Z; else -1 */
};

enum point_kind {
    POINT_GIVEN,     /* its doubles are exact */
    POINT_ON_PLANES, /* where one is NONE, a coordinate in `held` takes its place */
    POINT_ON_EDGE,   /* between the first two ends, and on the first plane */
    POINT_CROSSING,  /* between the first two ends, and in line with the others as seen along `held`
                      */
};

struct point {
    struct vec3 at;
    double error;
    uint32_t planes[3]; /* some that it lies on, or NONE */
    uint32_t ends[4];   /* vertices */
    uint32_t vertex;    /* that it is, or NONE */
    uint8_t kind;
    uint8_t exact; /* a bit for each coordinate that is */
    uint8_t held;  /* a bit for each axis */
};

struct space_triangle {
    uint32_t corners[3]; /* vertices, anticlockwise from outside */
};

/* What recipes refer to. Plane number plane_count + i is that of triangle i. */
struct space {
    struct vec3 *vertices;
    struct point **moved; /* by vertex: where it is instead, or NULL */
    struct space_triangle *triangles;
    struct plane *planes;
    uint32_t plane_count;
    struct point_memo *memo; /* NULL, or one thread's own */
};

/* Remembers the points that were last worked out exactly. No vertex may move while it is in use. */
struct point_memo *point_memo_new(struct arena *arena);

static inline struct vec3 vertex_at(const struct space *space, uint32_t vertex)
{
    return space->moved[vertex] ? space->moved[vertex]->at : space->vertices[vertex];
}

static inline struct point vertex_point(const struct space *space, uint32_t vertex)
{
    if (space->moved[vertex])
        return *space->moved[vertex];
    return (struct point){space->vertices[vertex], .planes = {NONE, NONE, NONE}, .vertex = vertex,
                          .exact = 7};
}

static inline bool point_names_plane(const struct point *point, uint32_t plane)
{
    return plane != NONE &&
           (point->planes[0] == plane || point->planes[1] == plane || point->planes[2] == plane);
}

static inline int dominant_axis(struct vec3 direction)
{
    const struct vec3 size = vec3_abs(direction);
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/* A given plane, very near the one through a point. The normal has length 1. */
struct plane plane_given(struct vec3 normal, struct vec3 through, uint32_t number);

struct plane plane_numbered(const struct space *space, uint32_t number);

static inline double plane_height(const struct plane *plane, struct vec3 at)
{
    return vec3_dot(plane->normal, at) + plane->offset;
}

int vertex_side_exactly(const struct space *space, uint32_t vertex, const struct plane *plane);

/* 1 in front of the plane, -1 behind it and 0 on it. */
static inline int vertex_side(const struct space *space, uint32_t vertex, const struct plane *plane)
{
    const double height = plane_height(plane, vertex_at(space, vertex));
    if (fabs(height) > plane->error + 2 * POINT_MOST_ERROR)
        return height > 0 ? 1 : -1;
    return vertex_side_exactly(space, vertex, plane);
}

/* Where a vertex would be on one more given plane, changing as few of its coordinates as it has
 * planes. False if it has three, if they are too near parallel, or if it would go further than
 * `limit` along an axis. */
bool vertex_onto_plane(const struct space *space, uint32_t vertex, uint32_t plane, double limit,
                       struct point *point);

/* The planes meet in one point. */
struct point point_on_planes(const struct space *space, const struct plane *a,
                             const struct plane *b, const struct plane *c);

/* The vertices lie on opposite sides of the plane, and both on the two others, which may be NONE.
 */
struct point point_on_edge(const struct space *space, uint32_t from, uint32_t to,
                           const struct plane *plane, uint32_t second, uint32_t third);

/* Where two edges cross, which lie in a plane that is not parallel to the axis. */
struct point point_crossing(const struct space *space, const uint32_t ends[4], int axis);

/* The nearest multiples of a power of two, which are the same whatever the recipe. */
struct vec3 point_rounded(const struct space *space, const struct point *point, double step);

/* Two axes, in which a plane is seen. A sweep meets its points in the order of `across` plus a
 * little of `up`, since so many points have one coordinate in common. */
struct view {
    int across;
    int up;
};

#define VIEW_SLANT 0x1.3c6ef4p-10

static inline double view_reach(struct view view, const struct vec3 *at)
{
    return at->at[view.across] + VIEW_SLANT * at->at[view.up];
}

int points_order_exactly(const struct space *space, struct view view, const struct point *a,
                         const struct point *b);

/* -1 if a sweep meets `a` first, 1 if `b`, and 0 if they are one point. */
static inline int points_order(const struct space *space, struct view view, const struct point *a,
                               const struct point *b)
{
    const double lead = view_reach(view, &a->at) - view_reach(view, &b->at);
    if (fabs(lead) > 1.01 * (a->error + b->error) + 0x1p-50)
        return lead > 0 ? 1 : -1;
    return points_order_exactly(space, view, a, b);
}

/* 1 if the three turn anticlockwise, -1 if clockwise, and 0 if the doubles cannot tell. */
static inline int points_turn_roughly(struct view view, const struct point *a,
                                      const struct point *b, const struct point *c)
{
    const double run = b->at.at[view.across] - a->at.at[view.across];
    const double rise = b->at.at[view.up] - a->at.at[view.up];
    const double other_run = c->at.at[view.across] - a->at.at[view.across];
    const double other_rise = c->at.at[view.up] - a->at.at[view.up];
    const double area = run * other_rise - rise * other_run;
    const double error = a->error + b->error + c->error + 0x1p-50;
    const double lengths = fabs(run) + fabs(rise) + fabs(other_run) + fabs(other_rise);
    const double doubt = error * (lengths + 2 * error);
    return (area > doubt) - (area < -doubt);
}

/* The same, but 0 only if they are in line. */
int points_turn(const struct space *space, struct view view, const struct point *a,
                const struct point *b, const struct point *c);

#endif
