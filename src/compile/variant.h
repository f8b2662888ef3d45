/* A procedure while it is being compiled: its regions, and the place of each node. plan.h fills it
 * in. */
#ifndef CORBEL_COMPILE_VARIANT_H
#define CORBEL_COMPILE_VARIANT_H

#include "src/check/program.h"

struct region {
    struct region *parent;
    struct region *skip;  /* a further ancestor, for finding common ones in logarithmic time */
    struct region *other; /* branch of the same `if` */
    uint32_t depth;
    const struct node *loop;  /* the innermost around it */
    const struct node *needs; /* the node last found to be surely needed here */
    const struct node *lazy;  /* whose subroutine it is, or NULL */
    struct node *first;       /* its nodes, in the order they run */
    bool heavy;               /* it calls or loops */
    bool emitting;
};

struct node_use {
    struct region *region;
    bool sure;
    struct node_use *next;
};

struct placement {
    struct region *region; /* NULL if the node is not evaluated, or is an input that is passed */
    struct node *next;     /* in the region */
    struct region *inner[2];
    struct node_use *uses;
    uint32_t use_count;
    bool lazy;
    bool must_be_lazy;
    bool unshared; /* nothing else refers to the models that it makes */
    /* A run of nodes that ends in a call or a loop and does not need the one before it. Another
     * thread may take it. */
    bool starts_segment;
    bool ends_segment;
    const struct node *waits_for; /* the latest call or loop of its region that it depends on */

    /* For a call. */
    struct variant *variant;
    const struct pin_set *needs; /* the arguments that its outputs may need */
    struct node *first_output;
    struct node *next_output;
};

/* A procedure as compiled for the outputs that a call asks of it. An open one is for a call that
 * asks for its outputs one at a time: all its inputs and outputs are lazy. */
struct variant {
    const struct proc *proc;
    struct pin_set outputs;
    bool open;
    node_list probed;      /* lazy nodes that an open variant has in place of outputs */
    struct pin_set passed; /* the inputs that it may need */
    struct pin_set strict; /* those that it surely needs, which callers evaluate first */
    bool unshared;         /* as for a node, if it has one output */

    struct arena arena; /* of the plan */
    struct placement *places;
    struct region *body;
    node_list order; /* of the nodes that have a rank */
    ARRAY(struct region *) regions;

    ARRAY(struct variant *) callers;
    struct variant *next_of_proc;
    bool queued;
    bool reaches_probe;
    struct tape *tape;
};

static inline struct placement *placement_of(const struct variant *variant, const struct node *node)
{
    return &variant->places[node->rank];
}

#endif
