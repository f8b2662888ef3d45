/* The edges of a result's faces, before those are cut into triangles.
 *
 * The result is closed when each edge is run equally often in both directions. Merging corners,
 * splitting an edge in every face that has it, and straightening it in all of them cannot undo
 * that, and nothing else is done to a net. */
#ifndef CORBEL_SOLID_NET_H
#define CORBEL_SOLID_NET_H

#include "src/solid/sheets.h"

struct net_edge {
    uint32_t low; /* corners */
    uint32_t high;
    uint32_t face; /* NONE for triangles that stay as they are, whose edges therefore must */
    int32_t runs;  /* from low to high, less those from high to low */
};

struct net_face {
    uint32_t like;    /* a triangle whose look and maker it has */
    bool has_changed; /* set with each edge that it gains */
};

struct net {
    const struct surface *surface;
    ARRAY(struct rim_corner) corners;
    ARRAY(struct net_edge) edges;
    size_t sorted_count;
    uint32_t *corner_of; /* by vertex of a triangle that stays; NONE if it is not on the net */
    ARRAY(struct net_face) faces;
};

/* Joins the sheets' rims to each other and to the triangles that stay. False if it was stopped. */
bool net_weave(const struct surface *surface, const struct sheets *sheets, struct net *net);

void net_add_edge(struct net *net, uint32_t from, uint32_t to, uint32_t face, int32_t runs);

/* Sorts the edges by their corners and then their faces, and lets those of one face cancel. */
void net_sort(struct net *net);

/* Of the sorted edges that have the same corners as the one at `first`. */
static inline size_t net_bundle_end(const struct net *net, size_t first)
{
    const struct net_edge *edges = net->edges.items;
    size_t end = first + 1;
    while (end < net->edges.count && edges[end].low == edges[first].low &&
           edges[end].high == edges[first].high)
        end++;
    return end;
}

/* Some of a net's corners, to be found by place. */
struct corner_index {
    number_list corners;
    struct vec3 *points; /* of each */
    struct box_tree tree;
};

/* Of the edges that begin at these places in the list, of which there is at least one. */
struct corner_index net_index(const struct net *net, const number_list *bundles);

/* Splits each of those edges, in all its faces, at the indexed corners that lie within a distance
 * of it. False if it was stopped. */
bool net_split(struct net *net, const number_list *bundles, const struct corner_index *index,
               double distance);

#endif
