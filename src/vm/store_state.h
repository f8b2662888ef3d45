/* The insides of the store and its batches. */
#ifndef CORBEL_VM_STORE_STATE_H
#define CORBEL_VM_STORE_STATE_H

#include "src/vm/memo_table.h"
#include "src/vm/store_figures.h"

#include <pthread.h>

struct batch_arena {
    alignas(CACHE_LINE) struct arena arena;
};

/* The store's lock guards all but the arenas, which are each one thread's. */
struct batch {
    struct store *store;
    struct batch *older;
    uint64_t serial; /* it borrows only from lower ones, so there are no circles */
    struct memo *memos;
    struct memo *unsettled; /* not yet in the table */
    ARRAY(struct batch *) lenders;
    size_t holders;  /* borrowers, and searches under way */
    bool is_open;    /* its synthesis lives */
    bool is_listed;  /* its memos are in the table */
    bool holds_back; /* new memos are unsettled */
    bool has_lent;
    bool is_current; /* while trimming: the latest syntheses are made of it */
    uint64_t last_used;
    uint64_t remembered_work; /* counting nested memos again */
    int64_t done_work;
    size_t bytes;                /* once it is closed, as is the next */
    struct geometry *geometries; /* by thread */
    int thread_count;
    struct batch_arena arenas[];
};

struct store_limits {
    size_t budget;
    size_t most_uncounted; /* the largest batch in use does not count, unless it is larger still */
};

struct store {
    pthread_mutex_t lock;
    struct batch *latest;
    uint64_t serial;
    struct store_figures figures;
    struct memo_table table;
};

#endif
