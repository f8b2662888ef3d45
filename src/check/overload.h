/* Choosing an operator's overload by the types of its operands. */
#ifndef CORBEL_CHECK_OVERLOAD_H
#define CORBEL_CHECK_OVERLOAD_H

#include "src/check/program.h"

struct overload {
    const struct op *op; /* NULL if none fits */
    const struct proc_decl *signature;
    struct type generic; /* what T stands for */
    struct type output;
    const void *choices; /* for the operator that chooses when it runs */
};

/* The node's operands are typed. If no overload fits, an error goes to the procedure. */
struct overload overload_choose(struct program *program, struct proc *proc,
                                const struct node *node);

/* The type that an operand has to be converted to. */
struct type overload_pin(const struct overload *overload, size_t operand);

/* Reports that `what` takes another type than it is given. */
void report_misfit(struct program *program, struct proc *proc, const struct node *given,
                   struct type wanted, const char *what);

#endif
