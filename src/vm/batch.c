#include "src/vm/batch.h"

#include "src/base/memory.h"
#include "src/vm/store_trim.h"

#include <assert.h>
#include <stdlib.h>

struct batch *batch_open(struct store *store, int threads)
{
    struct batch *batch =
        memory_zeroed(1, sizeof *batch + (size_t)threads * sizeof(struct batch_arena));
    batch->store = store;
    batch->thread_count = threads;
    batch->is_open = true;
    batch->is_listed = true;
    pthread_mutex_lock(&store->lock);
    batch->serial = ++store->serial;
    batch->older = store->latest;
    store->latest = batch;
    pthread_mutex_unlock(&store->lock);
    return batch;
}

void batch_close(struct batch *batch, struct geometry *geometries, bool has_failed,
                 struct store_limits limits)
{
    struct store *store = batch->store;
    size_t bytes = 0;
    for (int i = 0; i < batch->thread_count; i++) {
        arena_leave_budget(&geometries[i].primitives);
        arena_leave_budget(&geometries[i].parts);
        bytes += geometry_bytes(&geometries[i]) + arena_used(&batch->arenas[i].arena);
    }
    pthread_mutex_lock(&store->lock);
    assert(batch->is_open);
    batch->is_open = false;
    batch->geometries = geometries;
    batch->bytes = bytes;
    store_trim(store, batch, has_failed, limits);
    pthread_mutex_unlock(&store->lock);
}

static void list_memo(struct batch *batch, struct memo *memo)
{
    if (!batch->is_listed)
        return;
    memo->next_of_batch = batch->memos;
    batch->memos = memo;
    batch->remembered_work = saturating_add(batch->remembered_work, (uint64_t)memo->work);
    memo_table_add(&batch->store->table, memo);
}

void batch_add(struct batch *batch, struct memo *memo)
{
    memo->batch = batch;
    pthread_mutex_lock(&batch->store->lock);
    if (batch->holds_back) {
        memo->next_of_batch = batch->unsettled;
        batch->unsettled = memo;
    } else {
        list_memo(batch, memo);
    }
    pthread_mutex_unlock(&batch->store->lock);
}

void batch_settle(struct batch *batch, bool holds_back_next)
{
    pthread_mutex_lock(&batch->store->lock);
    while (batch->unsettled) {
        struct memo *memo = batch->unsettled;
        batch->unsettled = memo->next_of_batch;
        list_memo(batch, memo);
    }
    batch->holds_back = holds_back_next;
    pthread_mutex_unlock(&batch->store->lock);
}

void batch_forget_unsettled(struct batch *batch)
{
    pthread_mutex_lock(&batch->store->lock);
    assert(batch->holds_back);
    batch->unsettled = NULL;
    pthread_mutex_unlock(&batch->store->lock);
}

void batch_add_work(struct batch *batch, int64_t work)
{
    pthread_mutex_lock(&batch->store->lock);
    batch->done_work += work;
    batch->store->figures.done_work += work;
    pthread_mutex_unlock(&batch->store->lock);
}

void batch_search(struct batch *batch, uint64_t digest, struct search *search)
{
    struct store *store = batch->store;
    search->count = 0;
    if (!memo_table_may_have(&store->table, digest))
        return;
    pthread_mutex_lock(&store->lock);
    const size_t count = memo_table_find(&store->table, digest, search->found);
    for (size_t i = 0; i < count; i++) {
        const struct memo *memo = search->found[i];
        if (memo->batch->serial > batch->serial)
            continue;
        memo->batch->holders++;
        search->found[search->count++] = memo;
    }
    pthread_mutex_unlock(&store->lock);
}

struct loan {
    struct batch *borrower;
    struct batch *lender;
};

static void record_loan(void *context)
{
    const struct loan *loan = context;
    if (loan->lender == loan->borrower)
        return;
    for (size_t i = loan->borrower->lenders.count; i-- > 0;)
        if (loan->borrower->lenders.items[i] == loan->lender)
            return;
    ARRAY_PUSH(NULL, &loan->borrower->lenders, loan->lender);
    loan->lender->holders++;
    loan->lender->has_lent = true;
}

bool batch_end_search(struct batch *batch, const struct search *search, const struct memo *chosen)
{
    struct store *store = batch->store;
    if (search->count == 0)
        return false;
    pthread_mutex_lock(&store->lock);
    const bool is_lent = chosen && memory_guard(record_loan, &(struct loan){batch, chosen->batch});
    if (is_lent) {
        store->figures.reused++;
        store->figures.reused_work += (uint64_t)chosen->work;
    }
    for (size_t i = 0; i < search->count; i++)
        search->found[i]->batch->holders--;
    pthread_mutex_unlock(&store->lock);
    return is_lent;
}
