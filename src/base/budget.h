/* One limit on the memory of a synthesis, shared by its threads. */
#ifndef CORBEL_BASE_BUDGET_H
#define CORBEL_BASE_BUDGET_H

#include "src/base/common.h"

#include <stdatomic.h>

enum budget_use { BUDGET_CONTROL, BUDGET_GEOMETRY, BUDGET_USES };

struct budget {
    size_t limit;
    atomic_size_t total;
    atomic_size_t used[BUDGET_USES];
    atomic_size_t peak[BUDGET_USES];
    atomic_bool spent; /* a request was refused */
};

/* Leaves through the memory guard if the limit would be passed. A NULL budget has no limit. */
void budget_take(struct budget *budget, enum budget_use use, size_t bytes);
void budget_return(struct budget *budget, enum budget_use use, size_t bytes);

/* What may still be taken. */
static inline size_t budget_room(const struct budget *budget)
{
    return budget->limit - atomic_load(&budget->total);
}

#endif
