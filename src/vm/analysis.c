#include "src/vm/analysis.h"

#include "src/compile/tape.h"

#include <stdlib.h>

enum { MOST_CALLS = 2000 };

void cost_add(struct cost *total, const struct cost *cost)
{
    total->operators += cost->operators;
    total->triangles += cost->triangles;
    total->control_bytes += cost->control_bytes;
    total->geometry_bytes += cost->geometry_bytes;
    total->seconds += cost->seconds;
}

void analysis_begin(struct analysis *analysis, const struct proc *root, uint64_t depth)
{
    if (analysis->entries.count == 0)
        ARRAY_PUSH(
            NULL, &analysis->entries,
            (struct analysed){.callee = root, .runs = 1, .shallowest = depth, .deepest = depth});
}

static struct hash key_of(uint32_t parent, const struct node *node)
{
    return (struct hash){.low = random_mix((uintptr_t)node + random_mix(parent)), .high = parent};
}

uint32_t analysis_find(const struct analysis *analysis, uint32_t parent, const struct node *node)
{
    const uint32_t *number = hash_map_get(&analysis->numbers, key_of(parent, node));
    return number ? *number : 0;
}

static uint32_t add_entry(struct analysis *analysis, uint32_t parent, const struct proc *within,
                          const struct node *node)
{
    const uint32_t added = (uint32_t)analysis->entries.count;
    ARRAY_PUSH(NULL, &analysis->entries,
               (struct analysed){node, within, .parent = parent, .counted_in = added,
                                 .shallowest = UINT64_MAX});
    struct analysed *entries = analysis->entries.items;
    if (entries[parent].last_child)
        entries[entries[parent].last_child].sibling = added;
    else
        entries[parent].first_child = added;
    entries[parent].last_child = added;
    hash_map_put(&analysis->arena, &analysis->numbers, key_of(parent, node),
                 arena_copy(&analysis->arena, &added, sizeof added));
    return added;
}

static uint32_t add_call(struct analysis *analysis, uint32_t parent, const struct proc *caller,
                         const struct node *site)
{
    const uint32_t added = add_entry(analysis, parent, caller, site);
    struct analysed *entries = analysis->entries.items;
    uint32_t above = parent;
    while (above && entries[above].callee != site->callee)
        above = entries[above].parent;
    if (entries[above].callee == site->callee) {
        entries[added].counted_in = above;
        entries[above].recurses = true;
    }
    entries[added].callee = site->callee;
    analysis->call_count++;
    return added;
}

uint32_t analysis_call(struct analysis *analysis, uint32_t parent, const struct call_frame *callee)
{
    const struct node *site = callee->site;
    uint32_t number = analysis_find(analysis, parent, site);
    if (!number && analysis->call_count == MOST_CALLS)
        return parent;
    if (!number)
        number = add_call(analysis, parent, callee->caller->tape->proc, site);
    struct analysed *call = &analysis->entries.items[number];
    struct analysed *counted = &analysis->entries.items[call->counted_in];
    call->runs++;
    call->own.control_bytes += callee->tape->frame_bytes;
    counted->shallowest = MIN(counted->shallowest, callee->depth);
    counted->deepest = MAX(counted->deepest, callee->depth);
    return call->counted_in;
}

struct analysed *analysis_operator(struct analysis *analysis, uint32_t parent,
                                   const struct proc *within, const struct node *node)
{
    uint32_t number = analysis_find(analysis, parent, node);
    if (!number)
        number = add_entry(analysis, parent, within, node);
    return &analysis->entries.items[number];
}

void analysis_total(struct analysis *analysis)
{
    struct analysed *entries = analysis->entries.items;
    for (size_t i = 0; i < analysis->entries.count; i++)
        entries[i].total = entries[i].own;
    for (size_t i = analysis->entries.count; i-- > 1;)
        cost_add(&entries[entries[i].parent].total, &entries[i].total);
}

void analysis_free(struct analysis *analysis)
{
    free(analysis->entries.items);
    arena_free(&analysis->arena);
    *analysis = (struct analysis){0};
}
