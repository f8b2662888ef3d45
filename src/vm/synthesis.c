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

void tally_add(struct tally *total, const struct tally *tally)
{
    total->operators += tally->operators;
    total->triangles += tally->triangles;
    total->depth = MAX(total->depth, tally->depth);
    total->stack_bytes = MAX(total->stack_bytes, tally->stack_bytes);
    total->bytes += tally->bytes;
    total->seconds += tally->seconds;
    total->has_reused |= tally->has_reused;
    total->has_read_time |= tally->has_read_time;
}

uint64_t fresh_serial(void)
{
    static atomic_uint_fast64_t last;
    return ++last;
}
