#include "src/scene/cast.h"

#include "src/vm/closure.h"
#include "src/vm/driver.h"

struct visit {
    const struct object *object;
    size_t next; /* 0 is its parent, and then come its targets and what it reads */
    object_list read;
    size_t read_by_drivers; /* so many of the first */
};

struct casting {
    struct arena *arena;
    bool reads_objects;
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

static void add_reading(struct casting *casting, struct actor *actor, const struct visit *visit)
{
    for (size_t i = 0; i < visit->read.count; i++) {
        actor_list *list =
            i < visit->read_by_drivers ? &actor->read_by_drivers : &actor->read_by_model;
        ARRAY_PUSH(casting->arena, list, actor_for(casting, visit->read.items[i]));
    }
    hash_map_put(casting->arena, &casting->cast.matrices, number_key((uintptr_t)visit->object),
                 (void *)actor->world);
}

static void add_actor(struct casting *casting, const struct visit *visit)
{
    const struct object *object = visit->object;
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
    if (casting->reads_objects)
        add_reading(casting, actor, visit);
    hash_map_put(arena, &casting->by_object, number_key((uintptr_t)object), actor);
    ARRAY_PUSH(arena, &casting->cast.all, actor);
}

static void add_read_by(struct arena *arena, const struct driver *drivers, object_list *read)
{
    for (const struct driver *driver = drivers; driver; driver = driver->next)
        closure_add_objects(arena, driver->code, read);
}

static void start_visit(struct casting *casting, const struct object *object)
{
    struct arena *arena = casting->arena;
    struct visit visit = {.object = object};
    if (casting->reads_objects) {
        add_read_by(arena, object->drivers, &visit.read);
        for (size_t i = 0; i < object->rule_count; i++)
            add_read_by(arena, object->rules[i]->drivers, &visit.read);
        visit.read_by_drivers = visit.read.count;
        const struct detail *model = object->rest ? object->rest->model : object->deferred_model;
        if (model)
            closure_add_objects(arena, model->suspension, &visit.read);
    }
    ARRAY_PUSH(arena, &casting->path, visit);
}

static const struct object *next_source(struct visit *visit)
{
    const struct object *object = visit->object;
    const size_t index = visit->next++;
    if (index == 0)
        return object->parent;
    if (index <= object->rule_count)
        return object->rules[index - 1]->target;
    return visit->read.items[index - 1 - object->rule_count];
}

/* An object can only refer to older ones, so there is no cycle to look for. */
static void add_with_sources(struct casting *casting, const struct object *object)
{
    start_visit(casting, object);
    while (casting->path.count > 0) {
        struct visit *top = &ARRAY_LAST(&casting->path);
        if (top->next > top->object->rule_count + top->read.count) {
            add_actor(casting, top);
            casting->path.count--;
            continue;
        }
        const struct object *source = next_source(top);
        if (source && !actor_for(casting, source))
            start_visit(casting, source);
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

struct cast cast_of(struct arena *arena, struct type type, const void *value, bool reads_objects)
{
    struct casting casting = {arena, .reads_objects = reads_objects};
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
