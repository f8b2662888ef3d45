#include "tui/editor/work/value_build.h"

#include "src/base/memory.h"
#include "src/vm/probe.h"

#include <stdlib.h>

/* A row that the call did not need may never end. */
#define LEAST_SECONDS_FOR_A_ROW 0.5

#define BRIEF_COUNTING_SECONDS 0.01

/* Drops the readings that have no single value in a call. */
static node_list choose_nodes(struct value_build *values)
{
    const struct proc *proc = values->run.proc;
    node_list nodes = {0};
    for (size_t i = 0; i < values->readings.count; i++) {
        const struct reading reading = values->readings.items[i];
        struct node *node =
            reading.node < proc->nodes.count ? proc->nodes.items[reading.node] : NULL;
        if (!node || node->loop || node->kind == NODE_CALL ||
            (node->type.base < TYPE_FIRST_WRITTEN && node->type.depth == 0))
            continue;
        values->readings.items[nodes.count] = reading;
        ARRAY_PUSH(&values->build.arena, &nodes, node);
    }
    values->readings.count = nodes.count;
    return nodes;
}

static void take_readings(struct value_build *values, node_list nodes, double seconds_each)
{
    struct build *build = &values->build;
    struct synthesis *synthesis = build->still->synthesis;
    struct stop *stop = &build->task.stop;
    for (size_t i = 0; i < nodes.count && !build->task.cancelled; i++) {
        struct reading *reading = &values->readings.items[i];
        atomic_compare_exchange_strong(&stop->reason, &(int){STOP_TIMEOUT}, STOP_NONE);
        stop_after(stop, seconds_each);
        union value value;
        const enum probe_outcome outcome = probe_read(synthesis, i, stop, &value);
        if (outcome == PROBE_NEEDS_SCENE)
            continue;
        if (outcome == PROBE_READ)
            reading_fill(reading, &build->arena, &values->geometry, nodes.items[i]->type, &value);
        else if (stop->reason == STOP_TIMEOUT)
            reading->failure = "it takes too long to show";
        else
            reading->failure = ARRAY_LAST(&synthesis->diagnostics.all).message;
        map_put(&build->arena, &values->by_key, reading->key, reading);
    }
}

static void run(struct background_task *task, struct pool *pool)
{
    (void)pool;
    struct value_build *values = (struct value_build *)task;
    struct build *build = &values->build;
    struct film *film = &values->run.film;
    const double start = clock_seconds();
    if (build->order.settings->engine.timeout > 0)
        stop_after(&task->stop, build->order.settings->engine.timeout);
    if (!probed_run_load(&values->run))
        return;
    const node_list nodes = choose_nodes(values);
    build->succeeded = probed_run_go(&values->run, nodes, &task->stop);
    if (!film->still)
        return;
    values->calls = probe_call_count(film->synthesis);
    values->has_more_calls = values->run.counting_seconds > 0 &&
                             values->calls >= values->run.call && task->stop.reason == STOP_TIMEOUT;
    if (nodes.count > 0 && probe_open(film->synthesis)) {
        build->still = still_hold(film->still);
        take_readings(values, nodes, fmax(LEAST_SECONDS_FOR_A_ROW, 3 * (clock_seconds() - start)));
    }
    film_list_files(film, &build->files);
    if (!build->still) {
        viewer_free(&values->run.viewer);
        film_clear(film); /* a runaway may have left a lot */
    }
}

static void free_values(struct build *build)
{
    struct value_build *values = (struct value_build *)build;
    probed_run_free(&values->run);
    geometry_free(&values->geometry);
    build_end(build);
    free(values);
}

struct value_build *value_build_new(const struct order *order, const struct proc *proc,
                                    uint32_t call, struct viewpoint viewpoint, bool counts_all)
{
    struct value_build *values = memory_zeroed(1, sizeof *values);
    struct build *build = &values->build;
    *build = (struct build){.task.run = run, .free = free_values};
    build_begin(build, order);
    values->run =
        (struct probed_run){&build->order,
                            arena_format(&build->arena, "%s", proc->decl->at.source->path),
                            arena_format(&build->arena, "%s", proc->decl->name.text),
                            call,
                            .viewpoint = viewpoint,
                            .counting_seconds = counts_all ? 0 : BRIEF_COUNTING_SECONDS};
    geometry_init(&values->geometry, NULL);
    return values;
}

void value_build_ask(struct value_build *values, const char *key, uint32_t node)
{
    struct arena *arena = &values->build.arena;
    ARRAY_PUSH(arena, &values->readings,
               (struct reading){arena_format(arena, "%s", key), .node = node});
}

const struct reading *build_reading(const struct value_build *values, const char *key)
{
    return values ? map_get(&values->by_key, key) : NULL;
}
