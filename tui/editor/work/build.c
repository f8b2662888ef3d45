#include "tui/editor/work/build.h"

#include "src/base/memory.h"
#include "src/check/depend.h"
#include "src/check/query.h"
#include "src/edit/edit_rows.h"
#include "src/vm/probe.h"
#include "tui/editor/work/reading.h"

#include <stdlib.h>

/* A row that the call did not need may never end. */
#define LEAST_SECONDS_FOR_A_ROW 0.5

static void run_task(struct background_task *task, struct pool *pool)
{
    struct build *build = (struct build *)task;
    if (build->settings->timeout > 0)
        stop_after(&task->stop, build->settings->timeout);
    build_run(build, pool, &task->stop);
}

struct build *build_new(const struct editor_settings *settings, const struct source *source,
                        uint64_t version, const char *root_path, const struct root_request *root,
                        double time)
{
    struct build *build = memory_zeroed(1, sizeof *build);
    struct arena *arena = &build->arena;
    build->task.run = run_task;
    build->settings = settings;
    build->source =
        (struct source){arena_format(arena, "%s", source->path),
                        arena_string(arena, source->text, source->length), source->length};
    build->root_path = arena_format(arena, "%s", root_path);
    build->root = *root;
    build->root.name = arena_format(arena, "%s", root->name);
    build->version = version;
    build->time = time;
    build->holders = 1;
    geometry_init(&build->geometry, NULL);
    return build;
}

struct build *build_again(const struct build *build)
{
    return build_new(build->settings, &build->source, build->version, build->root_path,
                     &build->root, build->time);
}

void build_set_probe(struct build *build, const struct proc *proc, uint32_t call)
{
    build->probed_path = arena_format(&build->arena, "%s", proc->decl->at.source->path);
    build->probed_name = arena_format(&build->arena, "%s", proc->decl->name.text);
    build->call = call;
}

static void note_failure(struct build *build, const struct diagnostics *diagnostics)
{
    const struct diagnostic *first = diagnostics_first_error(diagnostics);
    if (!first)
        return;
    build->failure = (struct diagnostic){
        SEVERITY_ERROR, first->at, arena_format(&build->arena, "%s", first->message),
        first->notes ? arena_format(&build->arena, "%s", first->notes) : NULL};
}

static struct proc *launch_root(struct build *build, struct proc *root)
{
    ARRAY(const char *) definitions = {0};
    for (size_t i = 0; i < root->decl->inputs.count; i++) {
        const struct pin_decl *input = &root->decl->inputs.items[i];
        if (!input->fallback)
            ARRAY_PUSH(&build->arena, &definitions,
                       arena_format(&build->arena, "%s=%s", input->name.text,
                                    edit_plain_value(input->type)));
    }
    for (size_t i = 0; i < build->root.definition_count; i++)
        ARRAY_PUSH(&build->arena, &definitions, build->root.definitions[i]);
    for (size_t i = 0; i < root->decl->outputs.count; i++)
        build->has_model_output |= type_can_be_shown(root->decl->outputs.items[i].type);
    const struct root_request request = {.definitions = definitions.items,
                                         .definition_count = definitions.count,
                                         .model_only = build->has_model_output};
    struct diagnostics errors = {0};
    struct proc *launch = root_launch(build->program, root, &request, &errors);
    note_failure(build, &errors);
    diagnostics_free(&errors);
    return launch;
}

/* Drops the readings that have no single value in a call. */
static node_list choose_nodes(struct build *build, const struct proc *proc)
{
    node_list nodes = {0};
    for (size_t i = 0; i < build->readings.count; i++) {
        const struct reading reading = build->readings.items[i];
        struct node *node =
            reading.node < proc->nodes.count ? proc->nodes.items[reading.node] : NULL;
        if (!node || node->loop || node->kind == NODE_CALL ||
            (node->type.base < TYPE_FIRST_WRITTEN && node->type.depth == 0))
            continue;
        build->readings.items[nodes.count] = reading;
        ARRAY_PUSH(&build->arena, &nodes, node);
    }
    build->readings.count = nodes.count;
    return nodes;
}

static void take_readings(struct build *build, node_list nodes, struct stop *stop)
{
    const struct diagnostics *errors = &build->synthesis->diagnostics;
    for (size_t i = 0; i < nodes.count && !build->task.cancelled; i++) {
        struct reading *reading = &build->readings.items[i];
        atomic_compare_exchange_strong(&stop->reason, &(int){STOP_TIMEOUT}, STOP_NONE);
        stop_after(stop, fmax(LEAST_SECONDS_FOR_A_ROW, 3 * build->seconds));
        union value value;
        if (probe_read(build->synthesis, i, stop, &value))
            reading_fill(reading, build, nodes.items[i]->type, &value);
        else if (stop->reason == STOP_TIMEOUT)
            reading->failure = "it takes too long to show";
        else
            reading->failure = ARRAY_LAST(&errors->all).message;
        map_put(&build->arena, &build->by_key, reading->key, reading);
    }
}

static bool compile(struct build *build, node_list *nodes)
{
    struct program *program = program_load(build->source.path, build->source.text,
                                           build->source.length, &build->settings->search);
    build->program = program;
    struct proc *root = query_proc_named(program, build->root_path, build->root.name);
    struct proc *probed = build->probed_name
                              ? query_proc_named(program, build->probed_path, build->probed_name)
                              : NULL;
    if (!root || root->broken || (build->probed_name && (!probed || probed->broken)))
        return false;
    if (probed && !build->stamps_calls) {
        pass_all_inputs(program, probed);
        *nodes = choose_nodes(build, probed);
    }
    const struct proc *launch = launch_root(build, root);
    if (launch && build->settings->synth.leaves_details)
        suspend_details(program);
    build->tapes = launch ? tapes_compile_probed(program, launch, probed, *nodes) : NULL;
    if (build->tapes)
        tapes_adopt_program(build->tapes, program); /* cached blocks may outlast the build */
    return build->tapes;
}

/* Brings a scene to the build's frame, and makes it the model. */
static bool pose_scene(struct build *build, struct scene *scene, struct stop *stop,
                       struct diagnostics *errors)
{
    if (scene_update(scene, build->time, stop, errors))
        build->snapshot = snapshot_new(scene, !build->probed_name, errors);
    build->model = build->snapshot ? build->snapshot->model : NULL;
    build->is_animated =
        build->snapshot && (build->snapshot->is_animated || tapes_read_time(build->tapes));
    return build->snapshot;
}

/* A probe has to see the calls that build the models, unless it is on the root. */
static bool stage_scene(struct build *build, const struct synth_options *options)
{
    const bool is_on_root = build->probed_name &&
                            strcmp(build->probed_name, build->root.name) == 0 &&
                            strcmp(build->probed_path, build->root_path) == 0;
    if (!type_is_scene(tapes_output_type(build->tapes, 0)) || (is_on_root && !build->stamps_calls))
        return true;
    struct diagnostics *errors = &build->synthesis->diagnostics;
    build->scene = scene_new(
        build->synthesis, build->tapes, 0,
        &(struct scene_options){*options, true, .builds_in_place = build->probed_name}, errors);
    if (build->scene && build->earlier)
        snapshot_offer_models(build->earlier->snapshot, build->scene);
    return build->scene && pose_scene(build, build->scene, options->stop, errors);
}

static void note_warning(struct build *build, const struct diagnostics *diagnostics)
{
    for (size_t i = diagnostics->all.count; i-- > 0;)
        if (diagnostics->all.items[i].severity == SEVERITY_WARNING)
            build->warning = diagnostics->all.items[i].message;
}

static void drop_results(struct build *build)
{
    choice_free(&build->choice);
    snapshot_free(build->snapshot);
    scene_free(build->scene);
    synthesis_free(build->owner ? NULL : build->synthesis);
    build->snapshot = NULL;
    build->scene = NULL;
    build->synthesis = NULL;
    build->model = NULL;
    build->warning = NULL;
}

static void step_from_owner(struct build *build, struct stop *stop)
{
    const struct build *owner = build->owner;
    build->program = owner->program;
    build->tapes = owner->tapes;
    build->synthesis = owner->synthesis;
    build->has_model_output = owner->has_model_output;
    build->is_animated = owner->is_animated;
    build->warning = owner->warning;
    build->model = owner->model;
    struct diagnostics errors = {0};
    build->succeeded = !owner->scene || pose_scene(build, owner->scene, stop, &errors);
    note_failure(build, &errors);
    diagnostics_free(&errors);
}

void build_run(struct build *build, struct pool *pool, struct stop *stop)
{
    const double start = clock_seconds();
    node_list nodes = {0};
    if (build->owner)
        step_from_owner(build, stop);
    if (build->owner || !compile(build, &nodes))
        return;
    /* Calls have numbers only when they are made in order. */
    build->lone_pool = build->probed_name ? pool_create(1) : NULL;
    struct synth_options options = build->settings->synth;
    options.pool = build->lone_pool ? build->lone_pool : pool;
    options.stop = stop;
    options.world.time = build->time;
    options.probed_call = build->call;
    options.stamp_calls = build->stamps_calls;
    build->synthesis = synthesise(build->tapes, &options);
    build->model = build->synthesis->model;
    build->is_animated = tapes_read_time(build->tapes);
    const bool has_model = build->synthesis->succeeded && stage_scene(build, &options);
    if (build->viewpoint.size[0] && (build->stamps_calls || part_has_details(build->model)) &&
        has_model)
        choice_make(
            &build->choice,
            &(struct subject_model){build->synthesis, build->tapes, build->model, build->time},
            &build->viewpoint, &options, build->synthesis);
    build->seconds = clock_seconds() - start;
    build->calls = probe_call_count(build->synthesis);
    build->succeeded = has_model;
    build->can_own = !build->synthesis->tally.has_read_time;
    note_warning(build, &build->synthesis->diagnostics);
    note_failure(build, &build->synthesis->diagnostics);
    if (build->model && build->model->primitives > RENDER_MAX_PRIMITIVES) {
        build->failure.message = "the model has too many primitives to draw";
        build->succeeded = false;
    }
    if (nodes.count > 0 && probe_open(build->synthesis)) {
        take_readings(build, nodes, stop);
    } else if (!build->succeeded) {
        drop_results(build); /* a runaway may have left a lot */
    }
}

void build_free(struct build *build)
{
    if (!build)
        return;
    drop_results(build);
    program_free(build->tapes ? NULL : build->program);
    tapes_free(build->owner ? NULL : build->tapes);
    pool_destroy(build->lone_pool);
    geometry_free(&build->geometry);
    arena_free(&build->arena);
    free(build);
}

const struct reading *build_reading(const struct build *build, const char *key)
{
    return build ? map_get(&build->by_key, key) : NULL;
}
