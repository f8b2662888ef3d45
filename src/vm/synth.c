#include "src/vm/synth.h"

#include "src/base/memory.h"
#include "src/vm/batch.h"
#include "src/vm/failure.h"
#include "src/vm/finish.h"
#include "src/vm/profile.h"
#include "src/vm/resume.h"

#include <stdlib.h>

struct run {
    struct synthesis *synthesis;
    const struct tapes *tapes;
    const struct synth_options *options;
    struct machine *machine;
    struct text message;
};

static void create_state(void *context)
{
    const struct run *run = context;
    struct synthesis *synthesis = run->synthesis;
    struct synth_state *state = memory_zeroed(1, sizeof *state);
    synthesis->state = state;
    state->synthesis = synthesis;
    state->tapes = run->tapes;
    state->options = *run->options;
    state->budget = run->options->budget ? run->options->budget : &synthesis->budget;
    synthesis->serial = fresh_serial();
    state->serial = synthesis->serial;
    state->heap.budget = state->budget;
    pthread_mutex_init(&state->lock, NULL);
    const int threads = pool_threads(run->options->pool);
    state->workers = memory_zeroed((size_t)threads, sizeof *state->workers);
    state->geometry_pool = (struct geometry_pool){
        run->options->pool, memory_zeroed((size_t)threads, sizeof(struct geometry)), state->budget,
        run->options->stop};
    state->worker_count = threads;
    for (int i = 0; i < threads; i++) {
        struct worker *worker = &state->workers[i];
        geometry_init(&state->geometry_pool.geometries[i], state->budget);
        state->geometry_pool.geometries[i].numbers_triangles = run->tapes->follows_meshes;
        worker->mark_count = run->tapes->most_values;
        if (run->options->profile)
            worker->costs = memory_zeroed(run->tapes->program->procs.count, sizeof *worker->costs);
    }
    if (run->options->store && run->options->reuse > 0 && !run->options->analysis)
        state->batch = batch_open(run->options->store, threads);
}

static void take_outputs(struct synthesis *synthesis, struct machine *machine)
{
    const struct tape *tape = synthesis->state->tapes->launch;
    synthesis->outputs = memory_zeroed(tape->output_count, sizeof *synthesis->outputs);
    machine->call.bases[0] = machine->last_frame;
    for (uint32_t i = 0; i < tape->output_count; i++)
        value_copy(&synthesis->outputs[i],
                   operand_address(&machine->call, tape->outputs[i].operand),
                   tape->outputs[i].bytes);
    machine_keep_blocks(machine);
}

static void run_launch(void *context)
{
    struct run *run = context;
    struct synthesis *synthesis = run->synthesis;
    create_state(run);
    run->machine = machine_new(synthesis->state);
    machine_add_root(run->machine, &(struct call_frame){.tape = run->tapes->launch});
    machine_start_at(run->machine, 0);
    machine_finish(run->machine);
    synthesis->tally = run->machine->tally;
    if (run->machine->failed) {
        failure_report(run->machine, &synthesis->diagnostics);
        return;
    }
    take_outputs(synthesis, run->machine);
    const pin_decls *outputs = &run->tapes->launch->proc->decl->outputs;
    for (size_t i = 0; i < outputs->count; i++)
        if (!resume_details(synthesis, outputs->items[i].type, &synthesis->outputs[i]))
            return;
    profile_summarise(synthesis);
    if (type_is(outputs->items[0].type, TYPE_MODEL))
        synthesis->model = model_part(
            &synthesis->state->geometry_pool.geometries[pool_this_thread(run->options->pool)],
            &synthesis->outputs[0].model);
    synthesis->succeeded = true;
}

void synthesis_take_notes(struct synthesis *synthesis, struct diagnostics *into)
{
    const struct synth_state *state = synthesis->state;
    for (int i = 0; i < state->worker_count; i++) {
        for (size_t note = 0; note < state->workers[i].notes.all.count; note++)
            diagnostics_add(into, &state->workers[i].notes.all.items[note]);
        state->workers[i].notes.all.count = 0;
    }
    diagnostics_sort(into);
}

static void run_and_take_notes(void *context)
{
    struct run *run = context;
    run_launch(run);
    synthesis_take_notes(run->synthesis, &run->synthesis->diagnostics);
}

static void report_lack_of_memory(void *context)
{
    struct run *run = context;
    describe_lack_of_memory(&run->synthesis->budget, &run->message);
    diagnostics_error(&run->synthesis->diagnostics, run->tapes->launch->proc->decl->name.at, "%s",
                      run->message.bytes);
}

static struct synthesis *synthesis_new(const struct tapes *tapes,
                                       const struct synth_options *options)
{
    struct synthesis *synthesis = memory_zeroed(1, sizeof *synthesis);
    synthesis->holders = 1;
    synthesis->tapes = tapes_hold(tapes);
    synthesis->budget.limit = options->memory;
    return synthesis;
}

struct synthesis *synthesise(const struct tapes *tapes, const struct synth_options *options)
{
    struct run run = {synthesis_new(tapes, options), tapes, .options = options};
    const bool answered =
        memory_guard(run_and_take_notes, &run) || memory_guard(report_lack_of_memory, &run);
    machine_free(run.machine);
    text_free(&run.message);
    if (!answered) {
        synthesis_free(run.synthesis);
        memory_fail();
    }
    return run.synthesis;
}

struct synthesis *synthesis_empty(const struct tapes *tapes, const struct synth_options *options)
{
    struct run run = {synthesis_new(tapes, options), tapes, .options = options};
    if (!memory_guard(create_state, &run)) {
        synthesis_free(run.synthesis);
        memory_fail();
    }
    return run.synthesis;
}

void synthesis_set_stop(struct synthesis *synthesis, struct stop *stop)
{
    synthesis->state->options.stop = stop;
    synthesis->state->geometry_pool.stop = stop;
}

void synthesis_checkpoint(struct synthesis *synthesis)
{
    struct synth_state *state = synthesis->state;
    for (int i = 0; i < state->worker_count; i++)
        state->workers[i].checkpoint = geometry_mark(&state->geometry_pool.geometries[i]);
    scope_merge(&state->settled, &state->lasting);
    state->had_probed_inputs = state->probed_inputs;
    if (state->batch)
        batch_settle(state->batch, true);
}

void synthesis_settle(struct synthesis *synthesis)
{
    if (synthesis->state->batch)
        batch_settle(synthesis->state->batch, false);
}

static void release_kept(struct synth_state *state, struct scope *blocks)
{
    scope_release(&state->heap, blocks, NULL, NULL);
    heap_free(&state->heap);
}

bool synthesis_roll_back(struct synthesis *synthesis)
{
    struct synth_state *state = synthesis->state;
    if (state->probed_inputs && !state->had_probed_inputs)
        return false;
    for (int i = 0; i < state->worker_count; i++)
        geometry_rewind(&state->geometry_pool.geometries[i], state->workers[i].checkpoint);
    release_kept(state, &state->lasting);
    if (state->batch)
        batch_forget_unsettled(state->batch);
    return true;
}

size_t synthesis_bytes(const struct synthesis *synthesis)
{
    size_t bytes = 0;
    for (int i = 0; i < synthesis->state->worker_count; i++)
        bytes += geometry_bytes(&synthesis->state->geometry_pool.geometries[i]);
    return bytes;
}

static void free_geometry(struct synth_state *state, bool has_failed)
{
    struct geometry *geometries = state->geometry_pool.geometries;
    if (state->batch) {
        batch_close(state->batch, geometries, has_failed,
                    (struct store_limits){state->options.reuse, state->options.memory / 2});
        return;
    }
    for (int i = 0; i < state->worker_count; i++)
        geometry_free(&geometries[i]);
    free(geometries);
}

static void free_state(struct synth_state *state, bool has_failed)
{
    if (state->probe_frames)
        machine_gather_frames(state->probe_frames);
    machine_free(state->probe_frames);
    for (int i = 0; i < state->worker_count; i++) {
        struct worker *worker = &state->workers[i];
        diagnostics_free(&worker->notes);
        text_free(&worker->closure);
        free(worker->costs);
        free(worker->overflowing.items);
        free(worker->marks);
        free(worker->wanted.items);
        free(worker->wanted_above.items);
    }
    scope_merge(&state->lasting, &state->settled);
    release_kept(state, &state->lasting);
    pthread_mutex_destroy(&state->lock);
    free_geometry(state, has_failed);
    free(state->workers);
    free(state);
}

struct synthesis *synthesis_hold(struct synthesis *synthesis)
{
    atomic_fetch_add(&synthesis->holders, 1);
    return synthesis;
}

void synthesis_free(struct synthesis *synthesis)
{
    if (!synthesis || atomic_fetch_sub(&synthesis->holders, 1) > 1)
        return;
    if (synthesis->state)
        free_state(synthesis->state, synthesis->diagnostics.error_count > 0);
    diagnostics_free(&synthesis->diagnostics);
    free(synthesis->outputs);
    free(synthesis->costs);
    tapes_free(synthesis->tapes);
    free(synthesis);
}
