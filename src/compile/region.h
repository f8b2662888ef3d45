/* The tree of regions, and where in it a node belongs. */
#ifndef CORBEL_COMPILE_REGION_H
#define CORBEL_COMPILE_REGION_H

#include "src/compile/variant.h"

/* `parent` is NULL for a procedure's body. */
struct region *region_new(struct variant *variant, struct region *parent);

struct home {
    struct region
        *region; /* the innermost that holds every use, and no loop that the node is outside */
    bool sure;   /* whenever that runs, the node is needed */
};

struct home region_home(const struct node *node, const struct node_use *uses);

#endif
