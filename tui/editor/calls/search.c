#include "tui/editor/calls/search.h"

#include "src/base/memory.h"
#include "src/check/query.h"
#include "src/vm/probe.h"
#include "tui/editor/work/reading.h"

#include <stdlib.h>

/* For the run, and again for the filter. */
#define MOST_SECONDS 5.0

static const char *read_input(struct call_search *search, size_t input)
{
    union value value;
    struct reading reading = {.brief = "fails"};
    if (probe_read(search->run.film.synthesis, 1 + input, &search->build.task.stop, &value) ==
        PROBE_READ)
        reading_fill(&reading, &search->build.arena, &search->geometry,
                     search->proc->inputs[input]->type, &value);
    return reading.brief;
}

static void list_calls(struct call_search *search)
{
    struct synthesis *synthesis = search->run.film.synthesis;
    struct arena *arena = &search->build.arena;
    struct stop *stop = &search->build.task.stop;
    atomic_compare_exchange_strong(&stop->reason, &(int){STOP_TIMEOUT}, STOP_NONE);
    stop_after(stop, MOST_SECONDS);
    const size_t input_count = search->proc->decl->inputs.count;
    for (size_t i = 0; i < search->log.calls.count; i++) {
        if (stop_requested(stop) || search->listed.count == MOST_CALLS_LISTED) {
            search->is_whole = false;
            return;
        }
        union value passes;
        if (!probe_open_call(synthesis, search->log.calls.items[i].inputs) ||
            probe_read(synthesis, 0, stop, &passes) != PROBE_READ || !*(const int64_t *)&passes)
            continue;
        const struct listed_call call = {search->log.calls.items[i].number,
                                         ARENA_ARRAY(arena, const char *, input_count + 1)};
        for (size_t input = 0; input < input_count; input++)
            call.inputs[input] = read_input(search, input);
        ARRAY_PUSH(arena, &search->listed, call);
    }
}

static void take_notes(struct call_search *search)
{
    const struct diagnostics *said = &search->run.film.diagnostics;
    for (const struct diagnostic *note = said->all.items; note < said->all.items + said->all.count;
         note++) {
        if (note->severity == SEVERITY_ERROR)
            continue;
        if (note->at.source)
            span_format(&search->notes, note->at);
        text_format(&search->notes, "%s%s\n", note->at.source ? ": " : "", note->message);
    }
}

static void run(struct background_task *task, struct pool *pool)
{
    (void)pool;
    struct call_search *search = (struct call_search *)task;
    stop_after(&task->stop, MOST_SECONDS);
    if (!probed_run_load(&search->run))
        return;
    search->program = program_hold(search->run.program);
    search->proc = search->run.proc;
    node_list nodes = {0};
    if (search->log.keeps_inputs)
        ARRAY_PUSH(&search->build.arena, &nodes, query_named(search->proc, FILTER_ROW));
    for (size_t i = 0; search->log.keeps_inputs && i < search->proc->decl->inputs.count; i++)
        ARRAY_PUSH(&search->build.arena, &nodes, search->proc->inputs[i]);
    probed_run_go(&search->run, nodes, &task->stop);
    search->is_whole = !search->log.is_full && task->stop.reason == STOP_NONE;
    take_notes(search);
    if (search->log.keeps_inputs && search->run.film.synthesis)
        list_calls(search);
    probed_run_free(&search->run);
}

struct call_search *call_search_new(const struct order *order, struct viewpoint viewpoint,
                                    const struct proc *listed)
{
    struct call_search *search = memory_zeroed(1, sizeof *search);
    struct build *build = &search->build;
    build->task.run = run;
    build_begin(build, order);
    search->settings = *order->settings;
    search->settings.synth.call_log = &search->log;
    search->settings.synth.reuse = 0;
    build->order.settings = &search->settings;
    search->log.keeps_inputs = listed;
    /* Stamping has a scene build its models, even for a probe on its root. */
    search->run = (struct probed_run){
        &build->order,
        listed ? arena_format(&build->arena, "%s", listed->decl->at.source->path)
               : build->order.root_path,
        listed ? arena_format(&build->arena, "%s", listed->decl->name.text)
               : build->order.root.name,
        .stamps_calls = true, .viewpoint = viewpoint};
    geometry_init(&search->geometry, NULL);
    return search;
}

void call_search_free(struct call_search *search)
{
    if (!search)
        return;
    probed_run_free(&search->run);
    program_free(search->program);
    call_log_free(&search->log);
    geometry_free(&search->geometry);
    text_free(&search->notes);
    build_end(&search->build);
    free(search);
}
