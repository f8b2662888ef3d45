#include "src/base/budget.h"

#include "src/base/memory.h"

#include <assert.h>

void budget_take(struct budget *budget, enum budget_use use, size_t bytes)
{
    if (!budget)
        return;
    size_t total = atomic_load(&budget->total);
    do {
        if (bytes > budget->limit - total) {
            atomic_store(&budget->spent, true);
            memory_fail();
        }
    } while (!atomic_compare_exchange_weak(&budget->total, &total, total + bytes));

    const size_t used = atomic_fetch_add(&budget->used[use], bytes) + bytes;
    size_t peak = atomic_load(&budget->peak[use]);
    while (used > peak && !atomic_compare_exchange_weak(&budget->peak[use], &peak, used))
        continue;
}

void budget_return(struct budget *budget, enum budget_use use, size_t bytes)
{
    if (!budget)
        return;
    const size_t used = atomic_fetch_sub(&budget->used[use], bytes);
    assert(used >= bytes && "only what was taken is returned");
    (void)used;
    atomic_fetch_sub(&budget->total, bytes);
}
