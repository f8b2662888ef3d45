/* Turning a cluster's solids into triangles that know their neighbours. */
#ifndef CORBEL_SOLID_LOAD_H
#define CORBEL_SOLID_LOAD_H

#include "src/solid/surface.h"

/* Fills in a surface of which the first seven fields are set. False if it was stopped or a solid is
 * open. */
bool surface_load(struct surface *surface, struct body *const *bodies, uint32_t count,
                  struct solid_fault *fault);

/* Gives an edge a twin, or leaves it to wait for one. `waiting` has, by vertex, the first of the
 * edges from there that do, each of which names the next as its twin. */
ALWAYS_INLINE void link_edge(const struct surface *surface, uint32_t *waiting, uint32_t edge)
{
    const uint32_t from = edge_start(surface, edge);
    uint32_t *link = &waiting[edge_end(surface, edge)];
    while (*link != NONE && edge_end(surface, *link) != from)
        link = edge_twin(surface, *link);
    const uint32_t twin = *link;
    if (twin == NONE) {
        *edge_twin(surface, edge) = waiting[from];
        waiting[from] = edge;
        return;
    }
    *link = *edge_twin(surface, twin);
    *edge_twin(surface, twin) = edge;
    *edge_twin(surface, edge) = twin;
}

/* Ends a leaf with the triangles from `first` up to `end`. */
void member_add_leaf(const struct surface *surface, struct arena *arena, struct member *member,
                     uint32_t first, uint32_t end);

#endif
