/* What a store has been of use for. */
#ifndef CORBEL_VM_STORE_FIGURES_H
#define CORBEL_VM_STORE_FIGURES_H

#include "src/base/common.h"

/* Work is in the units of fuel. */
struct store_figures {
    uint64_t reused; /* calls and operators */
    uint64_t reused_work;
    int64_t done_work;
    size_t bytes; /* that it keeps of syntheses that have ended */
};

static inline struct store_figures store_figures_since(struct store_figures now,
                                                       struct store_figures before)
{
    return (struct store_figures){now.reused - before.reused, now.reused_work - before.reused_work,
                                  now.done_work - before.done_work, now.bytes};
}

/* Of all the work, from 0 to 1. */
static inline double store_share_reused(const struct store_figures *figures)
{
    const double reused = (double)figures->reused_work;
    return reused > 0 ? reused / (reused + (double)MAX(figures->done_work, 0)) : 0;
}

#endif
