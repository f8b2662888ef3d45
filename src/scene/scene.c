#include "src/scene/scene.h"

#include <stdio.h>
#include <stdlib.h>

#include "src/base/memory.h"
#include "src/scene/follower.h"
#include "src/vm/driver.h"
#include "src/vm/resume.h"

/* The work of a node is a stage, or one of these. */
enum { WORK_DRIVERS = STAGE_COUNT, WORK_MODEL, WORK_BIND, WORK_TRACK };

static struct world world_of(const struct scene *scene)
{
    struct world world = scene->options.synth.world;
    world.matrices = &scene->cast.matrices;
    return world;
}

static enum node_outcome run_drivers(const struct scene *scene, struct actor *actor,
                                     struct node_kit *kit)
{
    struct object *object = &actor->object;
    if (!kit->tool) {
        const struct world world = world_of(scene);
        kit->tool = driver_machine_new(scene->host, &world, kit->thread);
    }
    bool is_timed = false;
    bool succeeded =
        drivers_run(kit->tool, object->drivers, &object->settings, &is_timed, &kit->failure);
    for (size_t i = 0; succeeded && i < object->rule_count; i++)
        succeeded = drivers_run(kit->tool, actor->constraints[i].drivers,
                                &actor->constraints[i].constraint, &is_timed, &kit->failure);
    return !succeeded ? OUTCOME_FAILED : is_timed ? OUTCOME_TIMED : OUTCOME_STEADY;
}

static struct hash hash_of_matrices(const actor_list *actors)
{
    if (actors->count == 0)
        return (struct hash){0};
    struct hasher hasher = hasher_start();
    for (size_t i = 0; i < actors->count; i++)
        hasher_add_words(&hasher, actors->items[i]->world, sizeof(struct affine));
    return hasher_finish(&hasher);
}

static enum node_outcome build_model(const struct scene *scene, struct shared_model *shared_model,
                                     struct node_kit *kit)
{
    const struct built_model *old = shared_model->built;
    const struct hash as_read = hash_of_matrices(&shared_model->read);
    const bool is_moved = old && !hash_equal(as_read, shared_model->as_read);
    if (!old || old->branch.failure.message || is_moved ||
        (old->branch.tally.has_read_time && old->time != scene->time)) {
        const struct world world = world_of(scene);
        struct pool *pool = scene->options.synth.pool;
        const struct occupation before = pool_occupation(pool);
        const char *procedure = detail_proc(shared_model->code)->decl->name.text;
        pool_occupy(pool, (struct occupation){ACTIVITY_SYNTHESIS, procedure, shared_model->name});
        struct built_model *built = built_model_new(scene->host, scene->options.builds_in_place,
                                                    shared_model->code, &world);
        pool_occupy(pool, before);
        built->is_moved = is_moved;
        built_model_release(shared_model->built);
        shared_model->built = built;
        shared_model->as_read = as_read;
    }
    const struct branch *branch = &shared_model->built->branch;
    kit->failure = branch->failure;
    /* Resuming its details may yet show that it reads the time. */
    const bool may_read_time = !scene->options.synth.leaves_details &&
                               part_has_details(branch->part) && tapes_read_time(scene->tapes);
    shared_model->built->branch.tally.has_read_time |= may_read_time;
    return branch->failure.message       ? OUTCOME_FAILED
           : branch->tally.has_read_time ? OUTCOME_TIMED
                                         : OUTCOME_STEADY;
}

static enum node_outcome fail_to_place(const struct scene *scene, const struct actor *actor,
                                       const char *fault, struct node_kit *kit)
{
    snprintf(kit->message, sizeof kit->message, "'%.100s' has no place at frame %g: %s",
             actor->name, scene->time, fault);
    kit->failure = (struct diagnostic){SEVERITY_ERROR, actor->object.at, .message = kit->message};
    return OUTCOME_FAILED;
}

static enum node_outcome follow_mesh(const struct scene *scene, const struct schedule_node *node,
                                     struct node_kit *kit)
{
    const struct actor *actor = node->subject;
    struct follower *follower = actor->follower;
    char fault[FOLLOWER_FAULT_BYTES];
    const bool succeeded =
        node->work == WORK_BIND
            ? follower_bind(follower, &actor->object, follower->rest->built->branch.part,
                            scene->options.synth.stop, fault)
            : follower_track(follower, &actor->object,
                             actor->parent ? actor_model(actor->parent) : NULL, fault);
    return succeeded ? OUTCOME_STEADY : fail_to_place(scene, actor, fault, kit);
}

static enum node_outcome run_node(void *context, const struct schedule_node *node,
                                  struct node_kit *kit)
{
    const struct scene *scene = context;
    if (node->work == WORK_MODEL)
        return build_model(scene, node->subject, kit);
    if (node->work == WORK_DRIVERS)
        return run_drivers(scene, node->subject, kit);
    if (node->work == WORK_BIND || node->work == WORK_TRACK)
        return follow_mesh(scene, node, kit);
    struct actor *actor = node->subject;
    const char *fault = actor_run_stage(actor, node->work, scene->time);
    if (fault)
        return fail_to_place(scene, actor, fault, kit);
    return node->work == STAGE_BODY && actor->motions ? OUTCOME_TIMED : OUTCOME_STEADY;
}

static void free_machine(void *tool)
{
    driver_machine_free(tool);
}

static bool is_driven(const struct object *object)
{
    bool is_driven = object->drivers;
    for (size_t i = 0; i < object->rule_count; i++)
        is_driven = is_driven || object->rules[i]->drivers;
    return is_driven;
}

static void depend_on_all(struct schedule *schedule, const actor_list *actors)
{
    for (size_t i = 0; i < actors->count; i++)
        schedule_depend(schedule, actors->items[i]->last_node);
}

static struct shared_model *share_model(struct scene *scene, const struct detail *code,
                                        const actor_list *read)
{
    struct shared_model *model = hash_map_get(&scene->models_by_key, code->key);
    if (model)
        return model;
    model = ARENA_NEW(&scene->arena, struct shared_model);
    *model = (struct shared_model){code, .read = *read};
    hash_map_put(&scene->arena, &scene->models_by_key, code->key, model);
    ARRAY_PUSH(&scene->arena, &scene->shared_models, model);
    model->node = schedule_add(&scene->schedule, model, WORK_MODEL, true);
    depend_on_all(&scene->schedule, read);
    return model;
}

static void add_model(struct scene *scene, struct actor *actor)
{
    actor->shared_model = share_model(scene, actor->object.deferred_model, &actor->read_by_model);
    if (!actor->shared_model->name)
        actor->shared_model->name = actor->name;
}

/* Its vertices are picked after any drivers, and found in the parent's model once that is built. */
static void add_follower(struct scene *scene, struct actor *actor, bool has_drivers)
{
    struct schedule *schedule = &scene->schedule;
    struct follower *follower = ARENA_NEW(&scene->arena, struct follower);
    follower->arena.budget = scene->arena.budget;
    follower->rest = share_model(scene, actor->object.rest->model, &actor->read_by_model);
    ARRAY_PUSH(&scene->arena, &scene->followers, follower);
    actor->follower = follower;
    const bool has_model = actor->parent && actor->parent->object.deferred_model;
    if (has_model)
        add_model(scene, actor->parent);

    const uint32_t binding = schedule_add(schedule, actor, WORK_BIND, false);
    schedule_depend(schedule, follower->rest->node);
    if (has_drivers)
        schedule_depend(schedule, actor->last_node);
    actor->last_node = schedule_add(schedule, actor, WORK_TRACK, false);
    schedule_depend(schedule, binding);
    if (has_model)
        schedule_depend(schedule, actor->parent->shared_model->node);
}

/* Every edge from an actor's transform leaves from the last of these. */
static void add_stages(struct scene *scene, struct actor *actor)
{
    struct schedule *schedule = &scene->schedule;
    bool has_node = is_driven(&actor->object);
    if (has_node) {
        actor->last_node = schedule_add(schedule, actor, WORK_DRIVERS, false);
        depend_on_all(schedule, &actor->read_by_drivers);
    }
    if (actor->object.rest) {
        add_follower(scene, actor, has_node);
        has_node = true;
    }
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++) {
        if (!actor_has_stage(actor, stage))
            continue;
        const uint32_t node = schedule_add(schedule, actor, (uint8_t)stage, false);
        if (has_node)
            schedule_depend(schedule, actor->last_node);
        if (stage == STAGE_PARENT)
            schedule_depend(schedule, actor->parent->last_node);
        for (size_t i = 0; stage == STAGE_CONSTRAINTS && i < actor->object.rule_count; i++)
            if (actor->constraints[i].target)
                schedule_depend(schedule, actor->constraints[i].target->last_node);
        actor->last_node = node;
        has_node = true;
    }
}

struct setting_up {
    struct scene *scene;
    size_t output;
    struct diagnostics *diagnostics;
};

static void set_up(void *context)
{
    const struct setting_up *setting_up = context;
    struct scene *scene = setting_up->scene;
    scene->cast =
        cast_of(&scene->arena, tapes_output_type(scene->tapes, setting_up->output),
                &scene->synthesis->outputs[setting_up->output], tapes_read_objects(scene->tapes));
    for (size_t i = 0; i < scene->cast.all.count; i++) {
        struct actor *actor = scene->cast.all.items[i];
        add_stages(scene, actor);
        if (scene->options.wants_models && actor->object.deferred_model &&
            (actor->is_listed || (actor->object.body && scene->options.motions)))
            add_model(scene, actor);
        if (object_is_active(&actor->object)) {
            actor->name_in_cache = motions_name_in_file(&scene->arena, actor->name);
            actor->motions = scene->options.motions;
        }
    }
    for (size_t i = 0; i < scene->cast.listed.count; i++) {
        struct actor *actor = scene->cast.listed.items[i];
        if (actor->shared_model || actor->object.model || actor->object.kind >= OBJECT_CAMERA)
            ARRAY_PUSH(&scene->arena, &scene->shown, actor);
    }
    if (!scene->options.motions)
        scene->caches = caches_load(&scene->arena, scene->cast.all, setting_up->diagnostics);
}

struct scene *scene_new(struct synthesis *synthesis, const struct tapes *tapes, size_t output,
                        const struct scene_options *options, struct diagnostics *diagnostics)
{
    struct scene *scene = memory_zeroed(1, sizeof *scene);
    *scene = (struct scene){.arena.budget = &synthesis->budget,
                            .options = *options,
                            .synthesis = synthesis,
                            .tapes = tapes};
    scene->schedule = (struct schedule){&scene->arena, options->synth.pool, scene, run_node,
                                        .free_tool = free_machine};
    const size_t errors_before = diagnostics->error_count;
    const bool has_room = memory_guard(set_up, &(struct setting_up){scene, output, diagnostics});
    if (has_room && diagnostics->error_count == errors_before)
        return scene;
    scene_free(scene);
    if (!has_room)
        diagnostics_error(diagnostics, NOWHERE,
                          "the scene needs more memory than the budget (--memory)");
    return NULL;
}

void scene_free(struct scene *scene)
{
    if (!scene)
        return;
    for (size_t i = 0; i < scene->shared_models.count; i++)
        built_model_release(scene->shared_models.items[i]->built);
    for (size_t i = 0; i < scene->followers.count; i++)
        arena_free(&scene->followers.items[i]->arena);
    synthesis_free(scene->host);
    arena_free(&scene->arena);
    free(scene);
}

void scene_keep_models(const struct scene *scene, built_models *kept)
{
    for (size_t i = 0; i < scene->shared_models.count; i++) {
        struct built_model *built = scene->shared_models.items[i]->built;
        if (built && built->is_portable)
            ARRAY_PUSH(NULL, kept, built_model_hold(built));
    }
}

void scene_offer_models(struct scene *scene, const built_models *offered)
{
    for (size_t i = 0; i < offered->count; i++) {
        struct shared_model *wanted = hash_map_get(&scene->models_by_key, offered->items[i]->key);
        const bool is_numbered = tapes_follow_meshes(offered->items[i]->host->tapes);
        if (wanted && !wanted->built && is_numbered == tapes_follow_meshes(scene->tapes))
            wanted->built = built_model_hold(offered->items[i]);
    }
}

/* Models may share suspended parts, so this is done one by one. Each takes the whole pool. */
static bool resume_models(const struct scene *scene, struct stop *stop,
                          struct diagnostics *diagnostics)
{
    for (size_t i = 0; i < scene->shared_models.count; i++) {
        struct shared_model *shared_model = scene->shared_models.items[i];
        if (!part_has_details(shared_model->built->branch.part))
            continue;
        /* A part that the scene's own synthesis made must not point to anything that ends sooner.
         */
        struct synthesis *host =
            shared_model->code->is_tied ? scene->synthesis : shared_model->built->host;
        const struct model model = model_of_part(shared_model->built->branch.part);
        synthesis_set_stop(host, stop);
        if (!resume_details(host, type_of(TYPE_MODEL), &model)) {
            diagnostics_add(diagnostics, &ARRAY_LAST(&host->diagnostics.all));
            return false;
        }
    }
    return true;
}

bool scene_update(struct scene *scene, double time, struct stop *stop,
                  struct diagnostics *diagnostics)
{
    struct synth_options *options = &scene->options.synth;
    options->stop = stop;
    options->world.time = time;
    scene->time = time;
    synthesis_free(scene->host);
    scene->host = NULL;
    scene->host = scene->options.builds_in_place ? synthesis_hold(scene->synthesis)
                                                 : synthesis_empty(scene->tapes, options);
    const bool succeeded = schedule_run(&scene->schedule, stop, diagnostics) &&
                           (options->leaves_details || resume_models(scene, stop, diagnostics));
    synthesis_take_notes(scene->host, diagnostics);
    return succeeded;
}

bool scene_is_animated(const struct scene *scene)
{
    return scene->schedule.live_count > 0 || scene->synthesis->tally.has_read_time;
}

const struct part *actor_model(const struct actor *actor)
{
    const struct part *model =
        actor->shared_model ? actor->shared_model->built->branch.part : actor->object.model;
    return model && model->primitives > 0 ? model : NULL;
}
