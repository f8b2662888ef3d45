/* Turning a cluster's solids into triangles that know their neighbours. */
#ifndef CORBEL_SOLID_LOAD_H
#define CORBEL_SOLID_LOAD_H

#include "src/solid/surface.h"

/* Fills in a surface of which the first six fields are set. False if it was stopped or a solid is
 * open. */
bool surface_load(struct surface *surface, struct body *bodies, const uint32_t *chosen,
                  uint32_t count, struct solid_fault *fault);

/* Equal for edges between the same vertices, but for the lowest bit, which gives the direction. */
static inline uint64_t edge_key(uint32_t from, uint32_t to)
{
    return (uint64_t)MIN(from, to) << 32 | (uint64_t)MAX(from, to) << 1 | (from > to);
}

/* Makes twins of a member's edges, which are sorted by those keys, and counts the open ones. */
void member_pair_edges(const struct surface *surface, struct member *member,
                       const struct keyed *edges, size_t count);

/* Ends a leaf with the triangles from `first` up to `end`. */
void member_add_leaf(const struct surface *surface, struct arena *arena, struct member *member,
                     uint32_t first, uint32_t end);

#endif
