/* A large mesh cut into regions of a few thousand triangles that lie together. Each can be worked
 * on by itself, in a processor's cache. They depend on the mesh alone. */
#ifndef CORBEL_MESH_REGIONS_H
#define CORBEL_MESH_REGIONS_H

#include "src/mesh/mesh.h"
#include "src/os/crew.h"

struct border_link {
    uint32_t triangle;
    uint32_t next;
};

struct regions {
    const struct mesh *mesh;
    uint16_t *cells; /* by triangle. A region is a cell, or some consecutive triangles of one */
    uint32_t *order; /* the triangles, region by region */
    ARRAY(uint32_t) starts; /* of each region in the order, and then its end */
    /* By point, once borders are found: if it is in several regions, the first link in the
     * list of its triangles; else 0. */
    uint32_t *borders;
    struct border_link *links;
};

static inline size_t regions_count(const struct regions *regions)
{
    return regions->starts.count - 1;
}

/* These use the mesh's arena, and are false if they were stopped. */
bool regions_cut(struct regions *regions, const struct mesh *mesh, struct crew crew);
bool regions_find_borders(struct regions *regions, struct crew crew);

/* A region as a mesh of its own, which shares the decals. Once borders are found, the triangles of
 * other regions that touch it follow its own, whose count it returns. */
size_t region_copy(const struct regions *regions, size_t index, struct arena *arena,
                   struct mesh *copy);

#endif
