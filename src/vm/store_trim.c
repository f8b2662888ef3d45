#include "src/vm/store_trim.h"

#include <stdlib.h>

/* An animation in which everything moves would fill any budget with batches that are never asked
 * for, and pay for fresh pages all the while. */
enum { MOST_BATCHES = 256, MOST_UNASKED = 16 };

/* Below this much work for a byte, making it again is about as quick as keeping it. */
#define LEAST_WORTH (1.0 / 64)

static bool is_kept(const struct batch *batch)
{
    return batch->is_listed && !batch->is_open;
}

/* The work that it saves, for each of its bytes. */
static double worth_of(const struct batch *batch)
{
    return MIN((double)batch->remembered_work, (double)batch->done_work) /
           (double)MAX(batch->bytes, 1);
}

static void unlist(struct store *store, struct batch *batch)
{
    for (struct memo *memo = batch->memos; memo; memo = memo->next_of_batch)
        memo_table_remove(&store->table, memo);
    batch->is_listed = false;
}

static bool has_unlisted_lender(const struct batch *batch)
{
    for (size_t i = 0; i < batch->lenders.count; i++)
        if (!batch->lenders.items[i]->is_listed)
            return true;
    return false;
}

/* Its borrowers go too, or later runs would keep it alive through them. */
static void drop(struct store *store, struct batch *dropped)
{
    unlist(store, dropped);
    for (bool has_spread = dropped->has_lent; has_spread;) {
        has_spread = false;
        for (struct batch *batch = store->latest; batch != dropped; batch = batch->older) {
            if (batch->is_listed && has_unlisted_lender(batch)) {
                unlist(store, batch);
                has_spread = true;
            }
        }
    }
}

static void mark_current(struct store *store, const struct batch *closed)
{
    for (struct batch *batch = store->latest; batch; batch = batch->older)
        batch->is_current = batch->is_open || batch == closed;
    for (struct batch *batch = store->latest; batch; batch = batch->older) {
        if (!batch->is_current)
            continue;
        batch->last_used = store->serial;
        for (size_t i = 0; i < batch->lenders.count; i++)
            batch->lenders.items[i]->is_current = true;
    }
}

static const struct batch *largest_current(const struct store *store, size_t most_bytes)
{
    const struct batch *largest = NULL;
    for (const struct batch *batch = store->latest; batch; batch = batch->older)
        if (is_kept(batch) && batch->is_current && batch->bytes <= most_bytes &&
            (!largest || batch->bytes > largest->bytes))
            largest = batch;
    return largest;
}

static bool should_go_before(const struct store *store, const struct batch *a,
                             const struct batch *b)
{
    if (a->is_current != b->is_current)
        return b->is_current;
    return worth_of(a) / (double)(1 + store->serial - a->last_used) <
           worth_of(b) / (double)(1 + store->serial - b->last_used);
}

/* NULL if all may stay. */
static struct batch *next_to_go(const struct store *store, struct store_limits limits)
{
    const struct batch *uncounted = largest_current(store, limits.most_uncounted);
    struct batch *cheapest = NULL;
    size_t bytes = 0;
    size_t count = 0;
    size_t unasked = 0;
    for (struct batch *batch = store->latest; batch; batch = batch->older) {
        if (!is_kept(batch) || batch == uncounted)
            continue;
        if (!batch->has_lent && !batch->is_current && ++unasked > MOST_UNASKED)
            return batch;
        if (!cheapest || should_go_before(store, batch, cheapest))
            cheapest = batch;
        bytes += batch->bytes;
        count++;
    }
    return bytes > limits.budget || count > MOST_BATCHES ? cheapest : NULL;
}

/* What was built before a slip is worth keeping, but not what a runaway has left. */
static bool is_worthless(const struct batch *batch, bool has_failed, size_t budget)
{
    if (has_failed && batch->bytes > budget / 16)
        return true;
    return !batch->has_lent && (!batch->memos || worth_of(batch) < LEAST_WORTH);
}

void store_trim(struct store *store, struct batch *closed, bool has_failed,
                struct store_limits limits)
{
    mark_current(store, closed);
    if (closed->is_listed &&
        (is_worthless(closed, has_failed, limits.budget) || has_unlisted_lender(closed)))
        drop(store, closed);
    for (struct batch *batch; (batch = next_to_go(store, limits));)
        drop(store, batch);
    store_sweep(store);
    memo_table_tidy(&store->table);
}

static void free_batch(struct batch *batch)
{
    for (size_t i = 0; i < batch->lenders.count; i++)
        batch->lenders.items[i]->holders--;
    for (int i = 0; i < batch->thread_count; i++) {
        geometry_free(&batch->geometries[i]);
        arena_free(&batch->arenas[i].arena);
    }
    free(batch->geometries);
    free(batch->lenders.items);
    free(batch);
}

/* Lenders are older, so one pass frees them too. */
void store_sweep(struct store *store)
{
    for (struct batch **link = &store->latest; *link;) {
        struct batch *batch = *link;
        if (batch->is_open || batch->is_listed || batch->holders > 0) {
            link = &batch->older;
            continue;
        }
        *link = batch->older;
        free_batch(batch);
    }
}
