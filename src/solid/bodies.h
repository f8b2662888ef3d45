/* The solids of a boolean's operands, and which of them have to be worked on together. */
#ifndef CORBEL_SOLID_BODIES_H
#define CORBEL_SOLID_BODIES_H

#include "src/solid/boolean.h"
#include "src/solid/box_tree.h"

/* What is within this share of its own size of being flush was meant to be. It is eight times the
 * rounding of a float, since turning a solid rounds it again. */
#define FLUSH_SHARE 0x1p-21

/* One solid: a box, a cylinder, or the patches of a mesh. */
struct body {
    struct bounds bounds; /* widened by its tolerance */
    double tolerance;     /* how far rounding may have moved its faces */
    const struct placed_primitive *primitives;
    uint32_t first; /* among those of both operands */
    uint32_t count;
    uint64_t triangles;
    int operand;
    bool is_stand_in; /* for one of an operand, which had to be made again */
    bool is_idle;     /* it can have no effect on the result */
    bool is_intact;   /* set once it is known to be in the result just as it is */
};

struct bodies {
    ARRAY(struct placed_primitive) primitives; /* all those of both operands, in order */
    ARRAY(struct body) all;                    /* without lines and what is flat */
    /* Each holds the bodies that may touch one another. */
    struct bins clusters;
    uint32_t cluster_count;
};

/* Zero `bodies` first. The operands have no details left to choose. False if it was stopped. */
bool bodies_find(struct arena *arena, struct stop *stop, const struct part *const operands[2],
                 enum boolean_rule rule, struct bodies *bodies);

#endif
