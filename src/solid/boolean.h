/* Joining, cutting and measuring solids.
 *
 * An operand is a part, or NULL for nothing. It stands for the union of its closed solids, however
 * they overlap, and is never changed. Its lines are ignored, and it has no details left to choose.
 * A result depends on the operands alone, not on the threads or the processor. */
#ifndef CORBEL_SOLID_BOOLEAN_H
#define CORBEL_SOLID_BOOLEAN_H

#include "src/mesh/mesh.h"
#include "src/mesh/remake.h"

enum boolean_rule { BOOLEAN_UNION, BOOLEAN_DIFFERENCE, BOOLEAN_INTERSECTION };

enum solid_fault_kind {
    SOLID_FAULT_STOPPED,
    SOLID_FAULT_OPEN,   /* an operand has an edge with a face on one side only */
    SOLID_FAULT_DETAIL, /* an operand has a suspended detail */
};

/* Why a function here returned false. Running out of memory leaves through the guard instead. */
struct solid_fault {
    enum solid_fault_kind kind;
    /* For an open operand: */
    int operand;    /* 0 or 1 */
    uint32_t maker; /* of the open solid */
    uint64_t open_edges;
    struct vec3 edge[2]; /* one of them */
};

enum { SOLID_FAULT_BYTES = 256 };

/* The fault as a message in `buffer`. */
const char *solid_fault_describe(const struct solid_fault *fault, char *buffer, size_t size);

/* The result is closed and wound outward. Each face keeps its look and its maker. It is made in the
 * pool's geometries, and may share parts with the operands. */
bool solid_combine(const struct geometry_pool *pool, const struct part *a, const struct part *b,
                   enum boolean_rule rule, struct model *result, struct solid_fault *fault);

/* The surface of the union, welded and without normals or colours. The mesh is empty but for its
 * arena. This and solid_measure do not use the pool's geometries. */
bool solid_triangles(const struct geometry_pool *pool, const struct part *operand,
                     struct mesh *mesh, struct solid_fault *fault);

struct solid_measures {
    double volume;
    double area;
    uint64_t pieces; /* a hollow is not one */
};

/* Of the union. */
bool solid_measure(const struct geometry_pool *pool, const struct part *operand,
                   struct solid_measures *measures, struct solid_fault *fault);

#endif
