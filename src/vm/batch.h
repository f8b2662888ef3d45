/* Batches: the memos of one synthesis, with the geometry that they point into.
 *
 * Nothing is copied out of a synthesis: when it ends, its batch takes its geometry whole. So the
 * store keeps and drops whole batches, and one that has borrowed from another keeps that alive. */
#ifndef CORBEL_VM_BATCH_H
#define CORBEL_VM_BATCH_H

#include "src/vm/store_state.h"

struct batch *batch_open(struct store *store, int threads);

/* It takes the array of geometries, and cuts the store down to the limits. */
void batch_close(struct batch *batch, struct geometry *geometries, bool has_failed,
                 struct store_limits limits);

/* The memo is in one of its arenas. */
void batch_add(struct batch *batch, struct memo *memo);

/* Memos of geometry that may yet be rolled back are held back. Settling lets those so far be used.
 */
void batch_settle(struct batch *batch, bool holds_back_next);
void batch_forget_unsettled(struct batch *batch);

void batch_add_work(struct batch *batch, int64_t work);

/* Memos that it may borrow. They last until batch_end_search. */
struct search {
    const struct memo *found[MOST_CANDIDATES];
    size_t count;
};

void batch_search(struct batch *batch, uint64_t digest, struct search *search);

/* The chosen one, which may be NULL, then lasts as long as the batch. False if there is no memory
 * for that, or none was chosen. */
bool batch_end_search(struct batch *batch, const struct search *search, const struct memo *chosen);

#endif
