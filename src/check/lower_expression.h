/* Turning expressions into nodes. They wait on a stack, so nesting costs no C stack. */
#ifndef CORBEL_CHECK_LOWER_EXPRESSION_H
#define CORBEL_CHECK_LOWER_EXPRESSION_H

#include "src/base/hash_map.h"
#include "src/base/suggest.h"
#include "src/check/callee.h"

/* A name from a comprehension, or an earlier pin as an operator's default sees it. */
struct local {
    const char *name;
    struct node *node;
    const struct local *outer;
};

/* Where an expression stands. */
struct place {
    const struct local *locals;
    struct node *loop;
    struct span call; /* if it is an operator's default: the call, which takes the blame */
};

/* An expression that is still to become the node in `*slot`. */
struct pending_expr {
    struct expr *expr;
    struct node **slot;
    struct place place;
};

struct lowering {
    struct program *program;
    struct proc *proc;
    struct map names;         /* inputs and rows */
    struct hash_map literals; /* the node for each operator's default that is written out */
    ARRAY(struct pending_expr) pending;
};

struct node *lowering_add_node(struct lowering *lowering, enum node_kind kind, struct span at,
                               const struct place *place, size_t operand_count);

struct node *lowering_add_operator(struct lowering *lowering, const char *name, struct span at,
                                   const struct place *place, size_t operand_count);

struct node *lowering_add_integer(struct lowering *lowering, enum type_base base, int64_t value,
                                  struct span at, const struct place *place);

void lowering_defer(struct lowering *lowering, struct expr *expr, struct node **slot,
                    const struct place *place);

const char *lowering_advise_on_name(const struct lowering *lowering, const char *name,
                                    const struct place *place, struct suggestion *suggestion);

struct node *lowering_add_call(struct lowering *lowering, struct proc *callee, struct span at,
                               const struct place *place);

/* Each argument gets a node at once, so that the defaults after it can refer to it. */
void lowering_connect_arguments(struct lowering *lowering, struct node *call,
                                const struct callee *callee, struct expr *const *arguments,
                                const struct place *place);

/* Gives an operator, a call, or an invalid node. */
struct node *lower_call(struct lowering *lowering, struct expr *expr, const struct place *place);

/* NULL for an invalid call. */
const struct proc_decl *pins_of_call(const struct node *call);

struct node *lowering_output_of(struct lowering *lowering, struct node *call, size_t output,
                                const struct place *place);

void lowering_run_jobs(struct lowering *lowering);

#endif
