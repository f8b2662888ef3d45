#include "src/scene/provenance.h"

#include "src/base/memory.h"
#include "src/scene/form.h"
#include "src/vm/driver.h"

enum { MOST_INTERVALS = 64 };

/* A copy of a body's actor, or of one that it depends on, to be moved without the scene. */
struct stand_in {
    struct actor actor;
    const struct actor *original;
    struct hasher placing;
    struct hash last_place;
};

struct rehearsal {
    const struct scene *scene;
    struct provenance result;
    struct arena arena;
    ARRAY(struct stand_in *) stand_ins; /* each after those that it depends on */
    bool is_driven;
    struct synthesis *host;
    struct machine *machine;
    struct hash_map branches; /* of models that were built here, by key */
};

static struct actor *stand_in_for(struct stand_in *const *by_number, const struct actor *actor)
{
    return actor ? &by_number[actor->number]->actor : NULL;
}

static void copy_actor(struct rehearsal *rehearsal, struct stand_in *const *by_number,
                       const struct actor *actor)
{
    struct stand_in *stand_in = by_number[actor->number];
    *stand_in = (struct stand_in){*actor, actor, .placing = hasher_start()};
    struct actor *copy = &stand_in->actor;
    copy->parent = stand_in_for(by_number, actor->parent);
    copy->world = copy->stages + (actor->world - actor->stages);
    copy->unposed = actor->unposed ? ARENA_NEW(&rehearsal->arena, struct affine) : NULL;
    copy->motions = NULL;
    copy->follower = NULL;
    copy->constraints =
        ARENA_ARRAY(&rehearsal->arena, struct aimed_constraint, actor->object.rule_count);
    rehearsal->is_driven |= actor->object.drivers != NULL;
    for (size_t i = 0; i < actor->object.rule_count; i++) {
        copy->constraints[i] = actor->constraints[i];
        copy->constraints[i].target = stand_in_for(by_number, actor->constraints[i].target);
        rehearsal->is_driven |= actor->constraints[i].drivers != NULL;
    }
    ARRAY_PUSH(&rehearsal->arena, &rehearsal->stand_ins, stand_in);
}

static void want(struct arena *arena, struct stand_in **by_number, const struct actor *actor)
{
    if (actor && !by_number[actor->number])
        by_number[actor->number] = ARENA_NEW(arena, struct stand_in);
}

static void make_stand_ins(struct rehearsal *rehearsal)
{
    struct arena *arena = &rehearsal->arena;
    const actor_list all = rehearsal->scene->cast.all;
    struct stand_in **by_number = ARENA_ARRAY(arena, struct stand_in *, all.count);
    for (size_t i = all.count; i-- > 0;) {
        const struct actor *actor = all.items[i];
        if (!actor->object.body && !by_number[i])
            continue;
        want(arena, by_number, actor);
        want(arena, by_number, actor->parent);
        for (size_t k = 0; k < actor->object.rule_count; k++)
            want(arena, by_number, actor->constraints[k].target);
    }
    for (size_t i = 0; i < all.count; i++)
        if (by_number[i])
            copy_actor(rehearsal, by_number, all.items[i]);
}

static bool move_actor(struct machine *machine, struct actor *actor, double time)
{
    bool has_read_time = false;
    struct diagnostic failure;
    struct object *object = &actor->object;
    if (!drivers_run(machine, object->drivers, &object->settings, &has_read_time, &failure))
        return false;
    for (size_t i = 0; i < object->rule_count; i++)
        if (!drivers_run(machine, actor->constraints[i].drivers, &actor->constraints[i].constraint,
                         &has_read_time, &failure))
            return false;
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (actor_has_stage(actor, stage) && actor_run_stage(actor, stage, time))
            return false;
    return true;
}

/* In millionths, so that the last bits of a result do not count. Adding 0 turns -0 into 0. */
static void add_vector(struct hasher *hasher, struct vec3 v)
{
    for (int i = 0; i < 3; i++)
        hasher_add_float(hasher, round(v.at[i] * 1e6) + 0.0);
}

static void add_settings(struct hasher *hasher, const struct actor *actor)
{
    const struct body *body = actor->object.body;
    hasher_add_word(hasher, body->shape);
    hasher_add_word(hasher, body->is_active);
    add_vector(hasher, vec3(body->is_active ? body->mass : 0, body->friction, body->bounce));
    if (body->is_active)
        hasher_add_bytes(hasher, actor->name, strlen(actor->name));
}

/* Only a change counts. Once an active body has started, the scene gives it only its scale. */
static void add_place(struct stand_in *stand_in, uint64_t sample)
{
    const struct affine *world = stand_in->actor.world;
    struct hasher whole = hasher_start();
    for (int i = 0; i < 3; i++)
        add_vector(&whole, world->linear.columns[i]);
    add_vector(&whole, world->move);
    struct hasher scale = hasher_start();
    add_vector(&scale, linear_sizes(&world->linear));

    const struct hash place =
        hasher_finish(object_is_active(&stand_in->actor.object) ? &scale : &whole);
    if (sample == 0 || !hash_equal(place, stand_in->last_place)) {
        hasher_add_word(&stand_in->placing, sample);
        hasher_add_hash(&stand_in->placing, sample == 0 ? hasher_finish(&whole) : place);
    }
    stand_in->last_place = place;
}

static bool add_places(struct rehearsal *rehearsal)
{
    const double first = rehearsal->result.first_frame;
    const double span = rehearsal->result.last_frame - first;
    const uint64_t intervals =
        rehearsal->is_driven ? (uint64_t)fmin(ceil(span), MOST_INTERVALS) : 0;
    for (uint64_t sample = 0; sample <= intervals; sample++) {
        const double time =
            sample ? first + round(span * (double)sample / (double)intervals) : first;
        struct world world = rehearsal->scene->options.synth.world;
        world.time = time;
        driver_machine_free(rehearsal->machine);
        rehearsal->machine = NULL;
        rehearsal->machine = driver_machine_new(
            rehearsal->host, &world, pool_this_thread(rehearsal->scene->options.synth.pool));
        for (size_t i = 0; i < rehearsal->stand_ins.count; i++) {
            struct stand_in *stand_in = rehearsal->stand_ins.items[i];
            if (!move_actor(rehearsal->machine, &stand_in->actor, time))
                return false;
            if (stand_in->actor.object.body)
                add_place(stand_in, sample);
        }
    }
    return true;
}

/* The scene's own if that will do, but it may have none, or one of another frame. */
static const struct branch *first_branch_of(struct rehearsal *rehearsal, const struct actor *actor)
{
    const struct built_model *built = actor->shared_model ? actor->shared_model->built : NULL;
    struct world world = rehearsal->scene->options.synth.world;
    world.time = rehearsal->result.first_frame;
    if (built && (!built->branch.tally.has_read_time || built->time == world.time))
        return &built->branch;
    const struct detail *code = actor->object.deferred_model;
    struct branch *branch = hash_map_get(&rehearsal->branches, code->key);
    if (!branch) {
        branch = ARENA_NEW(&rehearsal->arena, struct branch);
        *branch = branch_build(rehearsal->host, code, &world);
        hash_map_put(&rehearsal->arena, &rehearsal->branches, code->key, branch);
    }
    return branch;
}

/* False if the model's bounds are not known. */
static bool add_size(struct rehearsal *rehearsal, struct hasher *hasher, const struct actor *actor)
{
    if (actor->read_by_model.count > 0)
        return false;
    const struct branch *branch =
        actor->object.deferred_model ? first_branch_of(rehearsal, actor) : NULL;
    const struct part *model = branch ? branch->part : actor->object.model;
    if ((branch && branch->failure.message) || part_has_details(model))
        return false;
    const struct body_form form =
        body_own_form(actor->object.body, model && model->primitives > 0 ? &model->bounds : NULL);
    add_vector(hasher, form.size);
    add_vector(hasher, form.centre);
    return true;
}

/* The bodies' digests are summed, so that their order does not count. */
static void rehearse(void *context)
{
    struct rehearsal *rehearsal = context;
    const struct scene *scene = rehearsal->scene;
    struct synth_options options = scene->options.synth;
    options.analysis = NULL;
    rehearsal->host = synthesis_empty(scene->tapes, &options);
    make_stand_ins(rehearsal);
    if (!add_places(rehearsal))
        return;
    uint64_t placing = 0;
    uint64_t sizing = 0;
    bool knows_sizes = true;
    for (size_t i = 0; i < rehearsal->stand_ins.count; i++) {
        struct stand_in *stand_in = rehearsal->stand_ins.items[i];
        if (!stand_in->actor.object.body)
            continue;
        add_settings(&stand_in->placing, stand_in->original);
        placing += hasher_finish(&stand_in->placing).low;
        knows_sizes = knows_sizes && add_size(rehearsal, &stand_in->placing, stand_in->original);
        sizing += hasher_finish(&stand_in->placing).low;
    }
    rehearsal->result.placing = placing;
    rehearsal->result.sizing = knows_sizes ? sizing : 0;
}

struct provenance provenance_of(const struct scene *scene, double first_frame, double last_frame)
{
    struct rehearsal rehearsal = {scene, .result = {first_frame, .last_frame = last_frame}};
    const bool has_room = memory_guard(rehearse, &rehearsal);
    driver_machine_free(rehearsal.machine);
    synthesis_free(rehearsal.host);
    arena_free(&rehearsal.arena);
    if (!has_room)
        memory_fail();
    return rehearsal.result;
}

static bool differ(uint64_t digest, uint64_t other)
{
    return digest && other && digest != other;
}

void provenance_check(const struct scene *scene, struct diagnostics *diagnostics)
{
    if (scene->caches.count == 0)
        return;
    struct provenance now = {0};
    for (size_t i = 0; i < scene->cast.all.count; i++) {
        const struct actor *actor = scene->cast.all.items[i];
        struct body_cache *cache = actor->cache;
        if (!cache || cache->is_checked || cache->has_warned)
            continue;
        cache->is_checked = true;
        const struct provenance *baked = &cache->motions.provenance;
        if (!baked->placing ||
            (scene->synthesis->tally.has_read_time && scene->time != baked->first_frame))
            continue;
        if (now.first_frame != baked->first_frame || now.last_frame != baked->last_frame)
            now = provenance_of(scene, baked->first_frame, baked->last_frame);
        if (differ(now.placing, baked->placing) || differ(now.sizing, baked->sizing))
            diagnostics_add(
                diagnostics,
                &(struct diagnostic){
                    SEVERITY_WARNING, actor->object.body->at,
                    .message = arena_format(&diagnostics->arena,
                                            "the cache '%s' was baked with other inputs or other "
                                            "bodies than these; 'corbel bake' renews it",
                                            cache->path)});
    }
}
