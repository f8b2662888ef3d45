#include "src/api/uniting.h"

#include "src/api/reports.h"
#include "src/base/memory.h"

#include <stdlib.h>

struct uniting {
    struct geometry_pool pool;
    const struct part *model;
    const struct part **result; /* or */
    struct solid_measures *measures;
    struct solid_fault fault;
    bool has_succeeded;
};

static void work(void *context)
{
    struct uniting *job = context;
    if (job->measures) {
        job->has_succeeded = solid_measure(&job->pool, job->model, job->measures, &job->fault);
        return;
    }
    struct model model;
    job->has_succeeded =
        solid_combine(&job->pool, job->model, NULL, BOOLEAN_UNION, &model, &job->fault);
    if (job->has_succeeded)
        *job->result = model_part(&job->pool.geometries[pool_this_thread(job->pool.pool)], &model);
}

/* False if it needs more than its budget. */
static bool run_within_budget(struct uniting *job)
{
    if (memory_guard(work, job))
        return true;
    if (!atomic_load(&job->pool.budget->spent))
        memory_fail();
    return false;
}

static struct span place_of_fault(const struct film *film, const struct solid_fault *fault)
{
    const struct node *maker = fault->maker ? tapes_maker(film->tapes, fault->maker) : NULL;
    return maker ? maker->at : NOWHERE;
}

bool unite_model(const struct film *film, const struct part *model, struct stop *stop,
                 struct united_model *united, struct diagnostics *list)
{
    const struct synth_options *options = &film->options.synth;
    const int threads = pool_threads(options->pool);
    united->budget.limit = options->memory;
    united->geometries = memory_zeroed((size_t)threads, sizeof *united->geometries);
    for (; united->geometry_count < threads; united->geometry_count++)
        geometry_init(&united->geometries[united->geometry_count], &united->budget);
    struct uniting job = {
        {options->pool, united->geometries, &united->budget, stop}, model, .result = &united->part};
    if (!run_within_budget(&job)) {
        diagnostics_error(list, NOWHERE, "--solid needs more memory than the budget (--memory)");
        return false;
    }
    if (job.has_succeeded)
        return true;
    if (job.fault.kind == SOLID_FAULT_STOPPED)
        return report_stop(list, stop);
    char text[SOLID_FAULT_BYTES];
    diagnostics_error(list, place_of_fault(film, &job.fault), "%s",
                      solid_fault_describe(&job.fault, text, sizeof text));
    return false;
}

void united_model_free(struct united_model *united)
{
    for (int i = 0; i < united->geometry_count; i++)
        geometry_free(&united->geometries[i]);
    free(united->geometries);
}

enum measuring measure_model(const struct film *film, struct stop *stop,
                             struct solid_measures *measures, struct text *opening)
{
    struct budget budget = {.limit = film->options.synth.memory};
    struct uniting job = {
        {film->options.synth.pool, NULL, &budget, stop}, film->model, .measures = measures};
    if (!run_within_budget(&job))
        return MEASURING_TOO_LARGE;
    if (job.has_succeeded)
        return MEASURED;
    if (job.fault.kind == SOLID_FAULT_STOPPED)
        return MEASURING_STOPPED;
    char text[SOLID_FAULT_BYTES];
    text_add(opening, solid_fault_describe(&job.fault, text, sizeof text));
    const struct span place = place_of_fault(film, &job.fault);
    if (place.source) {
        text_add(opening, "; it was made at ");
        span_format(opening, place);
    }
    return MEASURING_OPEN;
}
