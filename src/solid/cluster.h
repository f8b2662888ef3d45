/* Working out a boolean on one cluster of bodies. */
#ifndef CORBEL_SOLID_CLUSTER_H
#define CORBEL_SOLID_CLUSTER_H

#include "src/solid/skin.h"

/* Set the first three and zero the rest. Free it after each cluster, and also if memory ran out. */
struct cluster_work {
    const struct geometry_pool *pool;
    enum boolean_rule rule;
    bool leaves_intact; /* as for skin_make */

    struct arena arena;
    struct arena scratch;
    struct worker *workers;      /* by thread */
    struct geometry *geometries; /* by thread, for bodies that had to be made again; or NULL */
};

/* A cluster of this many triangles is worth sharing among threads. */
enum { CLUSTER_SHARED_TRIANGLES = 1024 };

uint64_t cluster_triangles(const struct bodies *bodies, uint32_t cluster);

/* Sets the skin, which lasts until the work is freed; or NULL if nothing of the cluster can be in
 * the result. False after setting the fault, unless it was stopped. */
bool cluster_skin(struct cluster_work *work, const struct bodies *bodies, uint32_t cluster,
                  const struct skin **skin, struct solid_fault *fault);

void cluster_work_free(struct cluster_work *work);

#endif
