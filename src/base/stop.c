#include "src/base/stop.h"

#include <stdio.h>
#include <time.h>

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void stop_after(struct stop *stop, double seconds)
{
    stop->timeout = seconds;
    stop->deadline = clock_seconds() + seconds;
}

void stop_cancel(struct stop *stop)
{
    atomic_store(&stop->reason, STOP_CANCELLED);
}

bool stop_requested(struct stop *stop)
{
    if (!stop)
        return false;
    if (atomic_load_explicit(&stop->reason, memory_order_relaxed) != STOP_NONE)
        return true;
    if (stop->deadline == 0 || clock_seconds() < stop->deadline)
        return false;
    atomic_store(&stop->reason, STOP_TIMEOUT);
    return true;
}

const char *stop_describe(const struct stop *stop, char *buffer, size_t size)
{
    if (stop && atomic_load(&stop->reason) == STOP_TIMEOUT)
        snprintf(buffer, size, "the time limit of %g s was reached (--timeout)", stop->timeout);
    else
        snprintf(buffer, size, "interrupted");
    return buffer;
}
