/* Sorting triangles by place, by halving them again and again. */
#ifndef CORBEL_MESH_HALVING_H
#define CORBEL_MESH_HALVING_H

#include "src/mesh/mesh.h"

struct centre {
    float at[3];
    uint32_t triangle;
};

/* Three times as far from `origin` as the triangle's middle is. */
static inline struct centre centre_of(const struct mesh *mesh, uint32_t triangle,
                                      struct vec3 origin)
{
    struct vec3 sum = vec3_scale(origin, -3);
    for (int corner = 0; corner < 3; corner++)
        sum = vec3_add(sum, mesh->points.items[mesh->triangles.items[triangle].corners[corner]]);
    return (struct centre){{(float)sum.x, (float)sum.y, (float)sum.z}, triangle};
}

/* Puts the `wanted` lowest along their longest axis first, and returns that axis. */
int centres_halve(struct centre *centres, size_t count, size_t wanted);

/* Puts the triangles of each patch together. `pool` may be NULL. */
void centres_arrange(struct pool *pool, struct centre *centres, size_t count);

#endif
