/* Where a variant's scopes, flags and values lie in its call frame. */
#ifndef CORBEL_COMPILE_LAYOUT_H
#define CORBEL_COMPILE_LAYOUT_H

#include "src/compile/tape.h"
#include "src/compile/variant.h"

struct node_layout {
    struct tape_value *value;
    struct loop_plan *loop; /* of a FOR */
    uint32_t scope;         /* a FOR's for its body; a COLLECT's builder */
    /* Where a lazy value was last forced, which later code there need not repeat. */
    const struct region *forced_in;
    uint32_t forced_epoch;
};

struct layout {
    struct tapes *tapes;
    struct variant *variant;
    struct node_layout *nodes;
    uint32_t next_slot; /* lowered after a branch, so that branches share their slots */
};

/* Makes the variant's tape, with all that its callers need to know, but no code. */
void layout_start(struct layout *layout, struct tapes *tapes, struct variant *variant);

uint32_t layout_slot(struct layout *layout, size_t bytes);

/* The node's value; its slot is 0 until it has been given one. */
struct tape_value *layout_value(struct layout *layout, const struct node *node);

/* The scope for what is allocated in each turn of a loop, or with NULL, in the call. */
uint32_t layout_scope(const struct layout *layout, const struct node *loop);

/* What travels along a wire. Whatever holds it has its slot. */
struct reference layout_reference(struct layout *layout, struct node *wire);

#endif
