#include "src/solid/surface.h"

struct batches {
    const struct surface *surface;
    size_t count;
    size_t at_a_time;
    surface_task *task;
    void *context;
};

static void run_batch(void *context, size_t batch, int thread)
{
    const struct batches *batches = context;
    if (stop_requested(batches->surface->stop))
        return;
    const size_t end = MIN((batch + 1) * batches->at_a_time, batches->count);
    for (size_t i = batch * batches->at_a_time; i < end; i++)
        batches->task(batches->context, i, &batches->surface->workers[thread]);
}

bool surface_for(const struct surface *surface, size_t count, size_t at_a_time, surface_task *task,
                 void *context)
{
    struct batches batches = {surface, count, at_a_time, task, context};
    pool_for(surface->pool, (count + at_a_time - 1) / at_a_time, run_batch, &batches);
    return !stop_requested(surface->stop);
}

void surface_end_step(const struct surface *surface)
{
    for (int i = 0; i < surface->worker_count; i++) {
        arena_free(&surface->workers[i].tools);
        surface->workers[i].tracer = NULL;
        surface->workers[i].filler = NULL;
    }
}
