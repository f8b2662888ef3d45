/* Ordering a procedure's nodes so that each comes after what it depends on, without recursion. */
#ifndef CORBEL_CHECK_WALK_H
#define CORBEL_CHECK_WALK_H

#include "src/check/node.h"

struct walk_step {
    struct node *node;
    uint32_t next_edge;
};

struct walk {
    struct arena *arena;
    /* If NULL, a call's output depends on just the arguments that it needs. Otherwise it depends
     * on the call, and that on the arguments in its set here, found by the call's id. */
    const struct pin_set *const *call_needs;
    /* Told of each loop: its nodes are the path's from `first` on. May be NULL. */
    void (*on_loop)(void *context, const struct walk *walk, size_t first);
    void *context;

    node_list order;
    bool found_loop;
    ARRAY(struct walk_step) path;
    uint32_t *marks;
};

struct walk walk_start(struct arena *arena, const struct proc *proc);

/* Appends to `order` what the node depends on, left to right, and then the node; each only once. */
void walk_from(struct walk *walk, struct node *root);

/* All the nodes of a procedure in such an order. */
node_list walk_whole(struct arena *arena, const struct proc *proc);

#endif
