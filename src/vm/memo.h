/* Memos: what one costly call or operator was given, and what came of it. They never change. */
#ifndef CORBEL_VM_MEMO_H
#define CORBEL_VM_MEMO_H

#include "src/ops/op.h"

struct memo_value {
    void *bytes;
    struct type type;
    uint32_t pin;
};

/* A place in the table. A memo has one for each number of lazy arguments taken, from none. */
struct memo_link {
    uint64_t digest;
    const struct memo *memo;
    struct memo_link *next;
    struct memo_link **back; /* what points to it; NULL if it is not in the table */
};

struct memo {
    struct hash code;
    struct world world; /* its time counts only if its effects say so */
    /* First those that were there at the start, by pin. Then the lazy ones that it went on to take,
     * in that order: each is sure to be needed again if all before it are the same. */
    struct memo_value *arguments;
    uint32_t given_count;
    uint32_t argument_count;
    struct memo_value *results;
    uint32_t result_count;
    uint32_t depth;        /* its calls went no further than this below it */
    uint32_t probed_calls; /* below it, if its code says that they were counted */
    uint64_t depth_bit;    /* see depth_bit_of */
    int64_t work;
    struct effect_list effects;

    struct batch *batch;
    struct memo *next_of_batch;
    struct memo_link links[];
};

static inline size_t memo_link_count(const struct memo *memo)
{
    return memo->argument_count - memo->given_count + 1;
}

#endif
