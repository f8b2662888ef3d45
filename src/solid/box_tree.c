#include "src/solid/box_tree.h"

enum { LEAF_ITEMS = 4, AXIS_BITS = 21 };

struct builder {
    struct box_source source;
    struct keyed *order; /* along a Z-shaped curve through space */
    struct box_tree tree;
};

static struct bounds box_of(const struct box_source *source, size_t item)
{
    const size_t offset = item * source->stride;
    return (struct bounds){*(const struct vec3 *)((const char *)source->low + offset),
                           *(const struct vec3 *)((const char *)source->high + offset)};
}

/* Puts two zeros between each bit and the next. */
static uint64_t spread_bits(uint64_t bits)
{
    bits = (bits | bits << 32) & 0x001f00000000ffff;
    bits = (bits | bits << 16) & 0x001f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    return (bits | bits << 2) & 0x1249249249249249;
}

static void order_items(struct arena *arena, struct builder *builder)
{
    const size_t count = builder->source.count;
    struct bounds centres = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        const struct bounds box = box_of(&builder->source, i);
        bounds_include(&centres, bounds_centre(&box));
    }
    const struct vec3 size = bounds_size(&centres);
    const double scale = ((1 << AXIS_BITS) - 1) / MAX(MAX(size.x, size.y), MAX(size.z, 1e-200));
    for (uint32_t i = 0; i < count; i++) {
        const struct bounds box = box_of(&builder->source, i);
        const struct vec3 cell = vec3_scale(vec3_subtract(bounds_centre(&box), centres.low), scale);
        builder->order[i] =
            (struct keyed){spread_bits((uint32_t)cell.x) | spread_bits((uint32_t)cell.y) << 1 |
                               spread_bits((uint32_t)cell.z) << 2,
                           i};
    }
    keyed_sort(arena, builder->order, count, &(keyed_list){0});
}

/* Where the highest bit in which the keys differ changes. */
static uint32_t split_place(const struct keyed *order, uint32_t first, uint32_t end)
{
    const uint64_t differing = order[first].key ^ order[end - 1].key;
    if (!differing)
        return first + (end - first) / 2;
    const uint64_t bit = (uint64_t)1 << (63 - __builtin_clzll(differing));
    for (end--; end - first > 1;) {
        const uint32_t middle = first + (end - first) / 2;
        if (order[middle].key & bit)
            end = middle;
        else
            first = middle;
    }
    return end;
}

static uint32_t count_nodes(const struct keyed *order, uint32_t first, uint32_t end)
{
    if (end - first <= LEAF_ITEMS)
        return 1;
    const uint32_t middle = split_place(order, first, end);
    return 1 + count_nodes(order, first, middle) + count_nodes(order, middle, end);
}

static const struct bounds *add_node(struct builder *builder, uint32_t first, uint32_t end)
{
    struct box_tree *tree = &builder->tree;
    struct box_node *node = &tree->nodes[tree->node_count++];
    *node = (struct box_node){bounds_empty(), .first = first};
    if (end - first > LEAF_ITEMS) {
        const uint32_t middle = split_place(builder->order, first, end);
        const struct bounds *lower = add_node(builder, first, middle);
        node->bounds = bounds_union(lower, add_node(builder, middle, end));
    } else {
        for (uint32_t i = first; i < end; i++) {
            tree->items[i] = builder->order[i].item;
            const struct bounds box = box_of(&builder->source, tree->items[i]);
            node->bounds = bounds_union(&node->bounds, &box);
        }
    }
    node->after = tree->node_count;
    return &node->bounds;
}

struct box_tree box_tree_build(struct arena *arena, struct box_source source)
{
    struct builder builder = {source, LIST_ROOM(arena, struct keyed, source.count),
                              .tree.items = LIST_ROOM(arena, uint32_t, source.count)};
    const uint32_t count = (uint32_t)source.count;
    order_items(arena, &builder);
    builder.tree.nodes =
        LIST_ROOM(arena, struct box_node, count_nodes(builder.order, 0, count) + 1);
    add_node(&builder, 0, count);
    builder.tree.nodes[builder.tree.node_count].first = count;
    return builder.tree;
}
