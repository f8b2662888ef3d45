#include "src/mesh/figure_order.h"

#include "src/base/random.h"

#include <assert.h>

enum { LOWER, UPPER };

/* A treap (Aragon and Seidel), whose nodes are also linked in a ring. 0 is no child. */
struct order_node {
    uint32_t children[2];
    uint32_t neighbours[2];
    uint32_t parent;
    uint32_t edge;
};

struct edge_order edge_order_new(struct arena *arena, size_t count)
{
    const struct edge_order order = {ARENA_ARRAY(arena, struct order_node, count + 1),
                                     ARENA_ARRAY(arena, uint32_t, count)};
    order.nodes[0].edge = FIGURE_NONE;
    return order;
}

bool edge_order_has(const struct edge_order *order, uint32_t edge)
{
    return order->node_of[edge] != 0;
}

static uint32_t node_of(const struct edge_order *order, uint32_t edge)
{
    assert(edge == FIGURE_NONE || edge_order_has(order, edge));
    return edge == FIGURE_NONE ? 0 : order->node_of[edge];
}

uint32_t edge_order_above(const struct edge_order *order, uint32_t edge)
{
    return order->nodes[order->nodes[node_of(order, edge)].neighbours[UPPER]].edge;
}

uint32_t edge_order_below(const struct edge_order *order, uint32_t edge)
{
    return order->nodes[order->nodes[node_of(order, edge)].neighbours[LOWER]].edge;
}

uint32_t edge_order_find(const struct edge_order *order,
                         bool (*is_below)(const void *context, uint32_t edge), const void *context)
{
    uint32_t found = FIGURE_NONE;
    for (uint32_t at = order->nodes[0].children[LOWER]; at != 0;) {
        const struct order_node *node = &order->nodes[at];
        const bool passes = is_below(context, node->edge);
        if (passes)
            found = node->edge;
        at = node->children[passes ? UPPER : LOWER];
    }
    return found;
}

static bool outranks(uint32_t node, uint32_t other)
{
    return random_mix(node) > random_mix(other);
}

static int side_of(const struct order_node *nodes, uint32_t node)
{
    return nodes[nodes[node].parent].children[UPPER] == node ? UPPER : LOWER;
}

static void attach(struct order_node *nodes, uint32_t parent, int side, uint32_t child)
{
    nodes[parent].children[side] = child;
    if (child != 0)
        nodes[child].parent = parent;
}

/* Turns the tree so that the node takes the place of its parent. */
static void lift(struct order_node *nodes, uint32_t node)
{
    const uint32_t parent = nodes[node].parent;
    const int side = side_of(nodes, node);
    attach(nodes, nodes[parent].parent, side_of(nodes, parent), node);
    attach(nodes, parent, side, nodes[node].children[!side]);
    attach(nodes, node, !side, parent);
}

static void make_neighbours(struct order_node *nodes, uint32_t lower, uint32_t upper)
{
    nodes[lower].neighbours[UPPER] = upper;
    nodes[upper].neighbours[LOWER] = lower;
}

void edge_order_insert(struct edge_order *order, uint32_t edge, uint32_t below)
{
    struct order_node *nodes = order->nodes;
    const uint32_t node = edge + 1;
    const uint32_t lower = node_of(order, below);
    const uint32_t upper = nodes[lower].neighbours[UPPER];
    assert(nodes[node].edge == 0 && !edge_order_has(order, edge));
    nodes[node].edge = edge;
    order->node_of[edge] = node;
    make_neighbours(nodes, lower, node);
    make_neighbours(nodes, node, upper);
    /* Of two neighbours, one has no child on the side of the other. */
    if (nodes[upper].children[LOWER] == 0)
        attach(nodes, upper, LOWER, node);
    else
        attach(nodes, lower, UPPER, node);
    while (nodes[node].parent != 0 && outranks(node, nodes[node].parent))
        lift(nodes, node);
}

void edge_order_remove(struct edge_order *order, uint32_t edge)
{
    struct order_node *nodes = order->nodes;
    const uint32_t node = node_of(order, edge);
    const uint32_t *children = nodes[node].children;
    while (children[LOWER] != 0 && children[UPPER] != 0)
        lift(nodes, children[outranks(children[LOWER], children[UPPER]) ? LOWER : UPPER]);
    attach(nodes, nodes[node].parent, side_of(nodes, node),
           children[children[LOWER] != 0 ? LOWER : UPPER]);
    make_neighbours(nodes, nodes[node].neighbours[LOWER], nodes[node].neighbours[UPPER]);
    order->node_of[edge] = 0;
}

void edge_order_swap(struct edge_order *order, uint32_t first, uint32_t second)
{
    const uint32_t first_node = node_of(order, first);
    const uint32_t second_node = node_of(order, second);
    order->nodes[first_node].edge = second;
    order->nodes[second_node].edge = first;
    order->node_of[first] = second_node;
    order->node_of[second] = first_node;
}
