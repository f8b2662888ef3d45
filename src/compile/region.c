#include "src/compile/region.h"

/* The skips are those of Myers's random-access stack. */
struct region *region_new(struct variant *variant, struct region *parent)
{
    struct region *region = ARENA_NEW(&variant->arena, struct region);
    region->parent = parent;
    region->skip = region;
    if (parent) {
        struct region *once = parent->skip;
        const bool even = parent->depth - once->depth == once->depth - once->skip->depth;
        region->skip = even ? once->skip : parent;
        region->depth = parent->depth + 1;
        region->loop = parent->loop;
    }
    ARRAY_PUSH(&variant->arena, &variant->regions, region);
    return region;
}

static struct region *ancestor_at(struct region *region, uint32_t depth)
{
    while (region->depth > depth)
        region = region->skip->depth >= depth ? region->skip : region->parent;
    return region;
}

static struct region *common_ancestor(struct region *a, struct region *b)
{
    a = ancestor_at(a, b->depth);
    b = ancestor_at(b, a->depth);
    while (a != b) {
        const bool may_skip = a->skip != b->skip;
        a = may_skip ? a->skip : a->parent;
        b = may_skip ? b->skip : b->parent;
    }
    return a;
}

/* What both branches of an `if` need, the region around them needs. */
static void mark_needed(struct region *region, const struct node *node)
{
    while (region->needs != node) {
        region->needs = node;
        if (!region->other || region->other->needs != node)
            return;
        region = region->parent;
    }
}

struct home region_home(const struct node *node, const struct node_use *uses)
{
    struct region *home = uses->region;
    for (const struct node_use *use = uses; use; use = use->next) {
        home = common_ancestor(home, use->region);
        if (use->sure)
            mark_needed(use->region, node);
    }
    while (home->loop != node->loop)
        home = home->skip->loop == home->loop ? home->skip : home->parent;
    return (struct home){home, home->needs == node};
}
