#include "src/scene/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "src/base/memory.h"

struct composing {
    struct snapshot *snapshot;
    const struct scene *scene;
    bool wants_tree;
};

static struct pose pose_of(struct arena *arena, const struct actor *actor)
{
    const struct object *object = &actor->object;
    /* A numbered name is the scene's own. */
    const char *name = actor->name == object->name
                           ? actor->name
                           : arena_string(arena, actor->name, strlen(actor->name));
    return (struct pose){name,
                         object->kind,
                         object->at,
                         object->kind == OBJECT_CAMERA ? object->settings.degrees : 0,
                         *actor->world,
                         actor_model(actor),
                         .is_listed = actor->is_listed};
}

/* Parents come before their children, so two passes place everything. */
static void add_tree(struct snapshot *snapshot, const struct scene *scene)
{
    struct arena *arena = &snapshot->geometry.parts;
    const actor_list actors = scene->cast.all;
    size_t *sizes = ARENA_ARRAY(arena, size_t, actors.count);
    size_t *places = ARENA_ARRAY(arena, size_t, actors.count);
    size_t *next_below = ARENA_ARRAY(arena, size_t, actors.count);
    snapshot->tree = ARENA_ARRAY(arena, struct pose, actors.count);
    for (size_t i = actors.count; i-- > 0;) {
        sizes[i]++;
        if (actors.items[i]->parent)
            sizes[actors.items[i]->parent->number] += sizes[i];
    }
    for (size_t i = 0; i < actors.count; i++) {
        const struct actor *actor = actors.items[i];
        size_t *next = actor->parent ? &next_below[actor->parent->number] : &snapshot->tree_count;
        places[i] = *next;
        next_below[i] = *next + 1;
        *next += sizes[i];
        struct pose *pose = &snapshot->tree[places[i]];
        *pose = pose_of(arena, actor);
        pose->depth = actor->parent ? snapshot->tree[places[actor->parent->number]].depth + 1 : 0;
        for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
            if (actor_has_stage(actor, stage))
                pose->stages[stage] =
                    arena_copy(arena, &actor->stages[stage], sizeof(struct affine));
    }
    for (size_t i = 0; i < snapshot->shown_count; i++)
        snapshot->tree[places[scene->shown.items[i]->number]].placed = snapshot->shown[i].placed;
}

/* What is scaled to nothing does not show. */
static struct model place(struct geometry *geometry, const struct actor *actor)
{
    const struct linear *map = &actor->world->linear;
    if (!actor_model(actor) || linear_determinant(map) == 0)
        return model_empty();
    struct model model = model_of_part((struct part *)actor_model(actor));
    const struct linear identity = linear_identity();
    bool only_moves = true;
    for (int i = 0; i < 3; i++)
        only_moves = only_moves && vec3_equal(map->columns[i], identity.columns[i]);
    if (only_moves)
        model_move(geometry, &model, actor->world->move, false);
    else
        model_transform(geometry, &model, (struct transform){.map = *actor->world}, false);
    return model;
}

static void compose(void *context)
{
    const struct composing *composing = context;
    const struct scene *scene = composing->scene;
    struct snapshot *snapshot = composing->snapshot;
    struct arena *arena = &snapshot->geometry.parts;
    for (size_t i = 0; i < scene->shared_models.count; i++)
        ARRAY_PUSH(NULL, &snapshot->held, built_model_hold(scene->shared_models.items[i]->built));
    snapshot->shown_count = scene->shown.count;
    snapshot->shown = ARENA_ARRAY(arena, struct pose, snapshot->shown_count);

    struct model_joiner joiner;
    model_joiner_start(&joiner, &snapshot->geometry);
    for (size_t i = 0; i < snapshot->shown_count; i++) {
        const struct model model = place(&snapshot->geometry, scene->shown.items[i]);
        snapshot->shown[i] = pose_of(arena, scene->shown.items[i]);
        snapshot->shown[i].placed = model.part;
        model_joiner_add(&joiner, &model);
    }
    const struct model whole = model_joiner_finish(&joiner);
    snapshot->model = model_part(&snapshot->geometry, &whole);
    if (composing->wants_tree)
        add_tree(snapshot, scene);
}

static const char *fault_of(const struct pose *pose)
{
    if (pose->placed &&
        !(is_within_reach(pose->placed->bounds.low) && is_within_reach(pose->placed->bounds.high)))
        return "is too far from the origin to be shown";
    if (pose->kind == OBJECT_CAMERA && !(pose->fov >= LEAST_FOV && pose->fov <= MOST_FOV))
        return "needs an angle of view from 0.01 to 179";
    const bool is_aimed = pose->kind == OBJECT_CAMERA || pose->kind == OBJECT_SUN;
    if (is_aimed && !(is_within_reach(pose->world.move) &&
                      isnormal(vec3_length(pose->world.linear.columns[2]))))
        return "has no direction, or is too far from the origin";
    return NULL;
}

struct snapshot *snapshot_new(const struct scene *scene, bool wants_tree,
                              struct diagnostics *diagnostics)
{
    struct snapshot *snapshot = memory_zeroed(1, sizeof *snapshot);
    snapshot->is_animated = scene_is_animated(scene);
    const enum activity before = pool_set_activity(scene->options.synth.pool, ACTIVITY_UPDATE);
    const bool has_room = memory_guard(compose, &(struct composing){snapshot, scene, wants_tree});
    pool_set_activity(scene->options.synth.pool, before);
    if (!has_room) {
        snapshot_free(snapshot);
        memory_fail();
    }
    for (size_t i = 0; i < snapshot->shown_count; i++) {
        const struct pose *pose = &snapshot->shown[i];
        if (fault_of(pose)) {
            diagnostics_error(diagnostics, pose->at, "at frame %g, '%s' %s", scene->time,
                              pose->name, fault_of(pose));
            snapshot_free(snapshot);
            return NULL;
        }
    }
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    if (!snapshot)
        return;
    built_models_release(&snapshot->held);
    geometry_free(&snapshot->geometry);
    free(snapshot);
}

const struct pose *snapshot_find(const struct snapshot *snapshot, enum object_kind kind,
                                 const char *name)
{
    for (size_t i = 0; snapshot && i < snapshot->shown_count; i++) {
        const struct pose *pose = &snapshot->shown[i];
        if (pose->kind == kind && (!name || strcmp(pose->name, name) == 0))
            return pose;
    }
    return NULL;
}
