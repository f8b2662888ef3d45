#include "src/scene/cast.h"

#include "src/base/hash_map.h"
#include "src/vm/driver.h"

struct visit {
    const struct object *object;
    size_t next; /* 0 is its parent, and then come its targets */
};

struct casting {
    struct arena *arena;
    struct cast cast;
    struct hash_map by_object;
    struct map repeats; /* how often each name has come again */
    ARRAY(struct visit) path;
};

static struct actor *actor_for(const struct casting *casting, const struct object *object)
{
    return object ? hash_map_get(&casting->by_object, number_key((uintptr_t)object)) : NULL;
}

static void take_lead(struct actor *actor, const struct actor *source, bool is_carried)
{
    if (!source)
        return;
    const bool is_active = object_is_active(&source->object);
    actor->is_led |= is_active || source->is_led;
    if (is_carried && (is_active || source->carrier))
        actor->carrier = is_active ? source : source->carrier;
}

static void find_leaders(struct actor *actor)
{
    take_lead(actor, actor->parent, true);
    for (size_t i = 0; i < actor->object.rule_count; i++) {
        const enum constraint_kind kind = actor->constraints[i].constraint.kind;
        take_lead(actor, actor->constraints[i].target,
                  kind == COPY_LOCATION || kind == COPY_TRANSFORMS || kind == CHILD_OF);
    }
}

static void add_actor(struct casting *casting, const struct object *object)
{
    struct arena *arena = casting->arena;
    struct actor *actor = ARENA_NEW(arena, struct actor);
    actor->object = *object;
    actor->object.drivers = drivers_pack(arena, object->drivers);
    actor->number = (uint32_t)casting->cast.all.count;
    actor->parent = actor_for(casting, object->parent);
    actor->unposed = object->kind == OBJECT_BONE ? ARENA_NEW(arena, struct affine) : NULL;
    actor->constraints = ARENA_ARRAY(arena, struct aimed_constraint, object->rule_count);
    for (size_t i = 0; i < object->rule_count; i++)
        actor->constraints[i] = (struct aimed_constraint){
            object->rules[i]->constraint, actor_for(casting, object->rules[i]->target),
            drivers_pack(arena, object->rules[i]->drivers)};
    find_leaders(actor);
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        actor->world = actor_has_stage(actor, stage) ? &actor->stages[stage] : actor->world;
    hash_map_put(arena, &casting->by_object, number_key((uintptr_t)object), actor);
    ARRAY_PUSH(arena, &casting->cast.all, actor);
}

/* An object can only refer to older ones, so there is no cycle to look for. */
static void add_with_sources(struct casting *casting, const struct object *object)
{
    ARRAY_PUSH(casting->arena, &casting->path, (struct visit){.object = object});
    while (casting->path.count > 0) {
        const struct object *top = ARRAY_LAST(&casting->path).object;
        const size_t next = ARRAY_LAST(&casting->path).next++;
        if (next > top->rule_count) {
            add_actor(casting, top);
            casting->path.count--;
            continue;
        }
        const struct object *source = next == 0 ? top->parent : top->rules[next - 1]->target;
        if (source && !actor_for(casting, source))
            ARRAY_PUSH(casting->arena, &casting->path, (struct visit){.object = source});
    }
}

static void take_name(struct casting *casting, struct actor *actor, const char *name)
{
    if (actor->name || map_get(&casting->cast.by_name, name))
        return;
    actor->name = name;
    map_put(casting->arena, &casting->cast.by_name, name, actor);
}

/* A name that was given as it is wins over one that only numbering would make. */
static void name_actors(struct casting *casting, actor_list actors)
{
    for (size_t i = 0; i < actors.count; i++)
        take_name(casting, actors.items[i], actors.items[i]->object.name);
    for (size_t i = 0; i < actors.count; i++) {
        const char *stem = actors.items[i]->object.name;
        while (!actors.items[i]->name) {
            size_t *repeats = map_get(&casting->repeats, stem);
            repeats = repeats ? repeats : ARENA_NEW(casting->arena, size_t);
            map_put(casting->arena, &casting->repeats, stem, repeats);
            take_name(casting, actors.items[i],
                      arena_format(casting->arena, "%s.%03zu", stem, ++*repeats));
        }
    }
}

struct cast cast_of(struct arena *arena, struct type type, const void *value)
{
    struct casting casting = {.arena = arena};
    const size_t count = type.depth ? value_block(value)->count : 1;
    const struct object *const *objects =
        type.depth ? (const void *)value_block(value)->items : value;
    for (size_t i = 0; i < count; i++) {
        if (objects[i] && !actor_for(&casting, objects[i]))
            add_with_sources(&casting, objects[i]);
        struct actor *actor = actor_for(&casting, objects[i]);
        if (actor && !actor->is_listed) {
            actor->is_listed = true;
            ARRAY_PUSH(arena, &casting.cast.listed, actor);
        }
    }
    name_actors(&casting, casting.cast.listed);
    name_actors(&casting, casting.cast.all);
    return casting.cast;
}
