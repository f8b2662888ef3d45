#include "src/vm/store.h"

#include "src/base/memory.h"
#include "src/vm/store_trim.h"

#include <assert.h>
#include <stdlib.h>

struct store *store_new(void)
{
    /* Its hints are large and mostly unused, so their pages are left for the system to clear. */
    struct store *store = calloc(1, sizeof *store);
    if (!store)
        memory_fail();
    pthread_mutex_init(&store->lock, NULL);
    return store;
}

void store_free(struct store *store)
{
    if (!store)
        return;
    for (struct batch *batch = store->latest; batch; batch = batch->older)
        batch->is_listed = false;
    store_sweep(store);
    assert(!store->latest && "its syntheses have ended");
    memo_table_free(&store->table);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

struct store_figures store_figures(struct store *store)
{
    if (!store)
        return (struct store_figures){0};
    pthread_mutex_lock(&store->lock);
    struct store_figures figures = store->figures;
    for (const struct batch *batch = store->latest; batch; batch = batch->older)
        figures.bytes += batch->bytes;
    pthread_mutex_unlock(&store->lock);
    return figures;
}
