/* The edges that a sweep is on, from the bottom up. A change or a search takes about log n steps.
 */
#ifndef CORBEL_MESH_FIGURE_ORDER_H
#define CORBEL_MESH_FIGURE_ORDER_H

#include "src/mesh/figure.h"

struct edge_order {
    struct order_node *nodes; /* the first stands for both ends, and its lower child is the root */
    uint32_t *node_of;        /* by edge; 0 while it is not in the order */
};

/* An empty order for the edges numbered below `count`. Each of them is inserted at most once. */
struct edge_order edge_order_new(struct arena *arena, size_t count);

bool edge_order_has(const struct edge_order *order, uint32_t edge);

/* FIGURE_NONE if there is none. The edge above FIGURE_NONE is the lowest. */
uint32_t edge_order_above(const struct edge_order *order, uint32_t edge);
uint32_t edge_order_below(const struct edge_order *order, uint32_t edge);

/* The highest edge that passes the test, or FIGURE_NONE. All below such an edge must pass too. */
uint32_t edge_order_find(const struct edge_order *order,
                         bool (*is_below)(const void *context, uint32_t edge), const void *context);

/* Just above another, or with FIGURE_NONE, as the lowest. */
void edge_order_insert(struct edge_order *order, uint32_t edge, uint32_t below);
void edge_order_remove(struct edge_order *order, uint32_t edge);
void edge_order_swap(struct edge_order *order, uint32_t first, uint32_t second);

#endif
