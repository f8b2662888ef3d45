/* The triangles of a cluster of solids, while a boolean is worked out on them. doc/solids.md gives
 * the method; each of its steps has a file, and fills in more of this. */
#ifndef CORBEL_SOLID_SURFACE_H
#define CORBEL_SOLID_SURFACE_H

#include "src/solid/bodies.h"
#include "src/solid/point.h"

/* Neighbouring triangles. */
struct leaf {
    struct bounds bounds;
    uint32_t first;
    uint32_t count;
};

/* One of the cluster's bodies. */
struct member {
    struct bounds bounds;
    struct body *body;
    double tolerance;
    double size;
    int operand; /* 0 throughout a union */
    uint32_t first_triangle;
    uint32_t triangle_count;
    uint32_t first_vertex;
    uint32_t vertex_count;
    uint32_t first_normal;
    uint32_t first_source;
    ARRAY(struct leaf) leaves;
    struct box_tree tree; /* of the leaves */
    ARRAY(struct flat *) flats;
    double furthest_move; /* of its vertices, onto their planes */
    bool is_primitive;    /* a box or a cylinder, whose faces are flat to a double's precision */
    bool is_simple;       /* it is known to be one shell that does not cross itself */
    bool was_inside_out;
    uint64_t open_edges;
    uint32_t open_edge; /* the first */
};

/* Where triangles got their look and their maker. */
struct source {
    const struct primitive *primitive;
    uint32_t member;
};

static inline bool source_has_decals(const struct source *source)
{
    return source->primitive->shape == SHAPE_PATCH && source->primitive->patch->decals;
}

/* The rest of what is known about a triangle. Its edge 3 t + i runs from corner i to the next. */
struct facet {
    struct flat *flat;   /* or NULL if nothing comes near it */
    uint32_t twins[3];   /* the edges that run against its own */
    uint32_t normals[3]; /* NONE if it is shaded flat */
    uint32_t source;     /* NONE if there is no such triangle */
    /* If its source has decals: its number in its patch, plus PATCH_MAX_TRIANGLES times the patch's
     * among its body's primitives. */
    uint32_t rgba;
};

/* Three points that span some others as widely as may be, and the plane through them. */
struct span3 {
    struct vec3 points[3];
    struct vec3 normal; /* of length 1, or zero if they are in line */
    double width;       /* of their triangle, at its narrowest */
};

/* Connected triangles of a solid that lie in a plane and look alike. */
struct flat {
    struct bounds bounds;
    struct span3 span; /* its normal is outward */
    uint64_t appearance;
    number_list triangles;
    uint32_t member;
    uint32_t plane; /* that its vertices lie on exactly; NONE if each triangle has its own */
    uint32_t face;  /* of the result, into which it goes with those that it merges with */
    uint32_t sheet;
    bool is_bent;     /* its shading is */
    bool is_flush;    /* with another, so that it has to lie on its plane */
    double tolerance; /* of that plane */
};

/* What one thread works with. */
struct worker {
    alignas(CACHE_LINE) struct arena arena; /* lasts as long as the surface */
    struct arena scratch;                   /* a task that uses it frees it */
    keyed_list spare;
    struct arena tools; /* holds the next two, for as long as their step lasts */
    struct tracer *tracer;
    struct filler *filler;
};

enum contact { CONTACT_OTHER = 1, CONTACT_SELF = 2 };

struct surface {
    struct arena *arena; /* that of the thread that owns it */
    struct worker *workers;
    int worker_count;
    struct arena *scratch; /* the owning thread's; a function that uses it frees it */
    struct pool *pool;     /* NULL for a small one */
    struct stop *stop;
    enum boolean_rule rule;

    /* A point of the world is `centre` plus `scale` times one of the space. */
    struct vec3 centre;
    double scale;
    struct space space;
    uint32_t vertex_count;
    uint32_t triangle_count;
    struct facet *facets;
    uint32_t *waiting;      /* by vertex, while edges are linked */
    atomic_uchar *contacts; /* by triangle: what it comes near */
    float (*normals)[3];
    struct source *sources;
    uint32_t source_count;
    struct member *members;
    uint32_t member_count;
    struct box_tree tree;  /* of the members */
    bool are_all_positive; /* so that no member takes away from another's winding */
    double most_tolerance;
    double slack; /* how far a triangle may reach out of its boxes */

    ARRAY(struct flat *) flats;
    uint32_t face_count;
    bool *is_pinned; /* by vertex: it may not move onto a plane. NULL if none is */
};

static inline uint32_t edge_after(uint32_t edge)
{
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t edge_start(const struct surface *surface, uint32_t edge)
{
    return surface->space.triangles[edge / 3].corners[edge % 3];
}

static inline uint32_t edge_end(const struct surface *surface, uint32_t edge)
{
    return edge_start(surface, edge_after(edge));
}

static inline uint32_t *edge_twin(const struct surface *surface, uint32_t edge)
{
    return &surface->facets[edge / 3].twins[edge % 3];
}

static inline void triangle_points(const struct surface *surface, uint32_t triangle,
                                   struct vec3 points[3])
{
    for (int i = 0; i < 3; i++)
        points[i] = surface->space.vertices[surface->space.triangles[triangle].corners[i]];
}

static inline struct bounds box_of_triangle(const struct vec3 points[3])
{
    return (struct bounds){vec3_min(points[0], vec3_min(points[1], points[2])),
                           vec3_max(points[0], vec3_max(points[1], points[2]))};
}

/* Twice its area long. */
static inline struct vec3 triangle_cross(const struct vec3 points[3])
{
    return vec3_cross(vec3_subtract(points[1], points[0]), vec3_subtract(points[2], points[0]));
}

static inline struct member *member_of(const struct surface *surface, uint32_t triangle)
{
    return &surface->members[surface->sources[surface->facets[triangle].source].member];
}

/* Whether it is known to have no part that is inside out. */
static inline bool member_is_positive(const struct member *member)
{
    return member->is_simple || member->body->primitives->primitive.patch->is_resolved;
}

/* Whether its faces bound the result from their other side. */
static inline bool member_is_cutter(const struct surface *surface, const struct member *member)
{
    return surface->rule == BOOLEAN_DIFFERENCE && member->operand == 1;
}

/* Within this, faces of two solids are flush. A huge one does not get to flatten a tiny one. */
static inline double tolerance_between(const struct member *a, const struct member *b)
{
    return MIN(a->tolerance + b->tolerance, 0x1p-10 * MIN(a->size, b->size));
}

static inline unsigned contacts_of(const struct surface *surface, uint32_t triangle)
{
    return atomic_load_explicit(&surface->contacts[triangle], memory_order_relaxed);
}

static inline void add_contact(const struct surface *surface, uint32_t triangle, enum contact kind)
{
    if (!(contacts_of(surface, triangle) & kind))
        atomic_fetch_or_explicit(&surface->contacts[triangle], (unsigned char)kind,
                                 memory_order_relaxed);
}

/* Frees the workers' tools. */
void surface_end_step(const struct surface *surface);

typedef void surface_task(void *context, size_t index, struct worker *worker);

/* Runs a task for each index below `count`, so many at a time on each thread. False if it was
 * stopped, in which case some were left out. */
bool surface_for(const struct surface *surface, size_t count, size_t at_a_time, surface_task *task,
                 void *context);

#endif
