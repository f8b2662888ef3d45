/* Building one branch of a suspended detail, from the values that it captured. */
#ifndef CORBEL_VM_BRANCH_H
#define CORBEL_VM_BRANCH_H

#include "src/vm/synthesis.h"

struct branch {
    struct part *part; /* NULL if it is empty, or has failed */
    struct bounds extent;
    struct tally tally;
    struct diagnostic failure; /* without a message if there is none */
    uint32_t failed_call;      /* its number, if the procedure is probed */
};

const struct tapes *detail_tapes(const struct detail *detail);
const struct node *detail_node(const struct detail *detail);
const struct proc *detail_proc(const struct detail *detail);

/* Of the values that it holds. */
size_t detail_bytes(const struct detail *detail);

/* The host has the detail's tapes, and owns the result. Any thread of its pool may call this. */
struct branch branch_build(struct synthesis *host, const struct detail *detail,
                           const struct world *world);

#endif
