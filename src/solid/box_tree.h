/* A hierarchy of boxes, for finding which of many things are near a place. */
#ifndef CORBEL_SOLID_BOX_TREE_H
#define CORBEL_SOLID_BOX_TREE_H

#include "src/maths/bounds.h"
#include "src/solid/lists.h"

/* Each is followed by those below it. */
struct box_node {
    struct bounds bounds;
    uint32_t after; /* the next node that is not below it */
    uint32_t first; /* its items end where those of the next node begin, so a branch has none */
};

struct box_tree {
    struct box_node *nodes; /* and one more, which ends the last one's items */
    uint32_t node_count;
    uint32_t *items;
};

/* Where the items' boxes are: `stride` bytes apart. For points, `low` and `high` are the same. */
struct box_source {
    const struct vec3 *low;
    const struct vec3 *high;
    size_t stride;
    size_t count;
};

#define BOXES_OF(items, count) \
    ((struct box_source){&(items)->bounds.low, &(items)->bounds.high, sizeof *(items), count})

struct box_tree box_tree_build(struct arena *arena, struct box_source source);

static inline bool boxes_meet(const struct bounds *a, const struct bounds *b)
{
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.y <= b->high.y) &
           (b->low.y <= a->high.y) & (a->low.z <= b->high.z) & (b->low.z <= a->high.z);
}

static inline struct bounds box_widened(const struct bounds *box, double by)
{
    const struct vec3 margin = vec3(by, by, by);
    return (struct bounds){vec3_subtract(box->low, margin), vec3_add(box->high, margin)};
}

/* Set the tree and zero the rest. */
struct box_search {
    const struct box_tree *tree;
    uint32_t node;
    uint32_t next;
    uint32_t end;
};

/* Yields the items of the nodes that are wanted, which the caller still has to test one by one. */
ALWAYS_INLINE bool box_search_where(struct box_search *search,
                                    bool (*is_wanted)(const struct bounds *, const void *),
                                    const void *context, uint32_t *item)
{
    const struct box_tree *tree = search->tree;
    while (search->next == search->end) {
        if (search->node == tree->node_count)
            return false;
        const struct box_node *node = &tree->nodes[search->node];
        if (!is_wanted(&node->bounds, context)) {
            search->node = node->after;
            continue;
        }
        search->node++;
        search->next = node->first;
        search->end = node[1].first;
    }
    *item = tree->items[search->next++];
    return true;
}

static inline bool box_meets_other(const struct bounds *box, const void *other)
{
    return boxes_meet(box, other);
}

/* The same for the nodes that meet a box. */
ALWAYS_INLINE bool box_search_next(struct box_search *search, const struct bounds *box,
                                   uint32_t *item)
{
    return box_search_where(search, box_meets_other, box, item);
}

#endif
