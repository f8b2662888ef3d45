/* Code while it is being written, and how it refers to values. */
#ifndef CORBEL_COMPILE_EMITTER_H
#define CORBEL_COMPILE_EMITTER_H

#include "src/compile/layout.h"

/* A region whose code is being written. They nest as deep as a chain of rows is long. */
struct open_region {
    struct region *region;
    struct node *next;
    struct node *owner; /* the `if` or step that it is inside; NULL for a body or a subroutine */
    int branch;
    uint32_t begin;
    uint32_t jump; /* the instruction that leaps over it */
    uint32_t first_slot;
    struct fork_point *segment; /* that has begun */
};

struct emitter {
    struct layout *layout;
    struct variant *variant;
    struct arena *scratch;
    struct arena *arena;
    ARRAY(struct instruction) code;
    ARRAY(struct trace_entry) trace;
    ARRAY(struct open_region) open;
    uint32_t epoch; /* changes where a segment begins or ends */
};

uint32_t emitter_here(const struct emitter *emitter);

/* The result is valid until the next instruction. */
struct instruction *emit(struct emitter *emitter, enum opcode code, const struct node *node);

/* Refers to a wire's value without evaluating it. */
struct reference emitter_refer(struct emitter *emitter, struct node *wire);

/* A segment may run on another thread, so it neither relies on nor vouches for what was forced. */
struct reference emitter_evaluate(struct emitter *emitter, struct node *wire);

uint32_t emitter_slot(struct emitter *emitter, const struct node *node);

/* Notes that the last instruction completes the node's value. */
void emitter_define(struct emitter *emitter, const struct node *node);

#endif
