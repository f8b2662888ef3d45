#include "src/vm/synthesis.h"

void proc_cost_add(struct proc_cost *total, const struct proc_cost *cost)
{
    total->calls += cost->calls;
    total->triangles += cost->triangles;
    total->lines += cost->lines;
    total->control_bytes += cost->control_bytes;
    total->geometry_bytes += cost->geometry_bytes;
    total->seconds += cost->seconds;
    total->depth = MAX(total->depth, cost->depth);
    total->stack_bytes = MAX(total->stack_bytes, cost->stack_bytes);
}

uint64_t fresh_serial(void)
{
    static atomic_uint_fast64_t last;
    return ++last;
}
