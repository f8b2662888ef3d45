/* An object as a scene animates it, and the stages of its transform. */
#ifndef CORBEL_SCENE_ACTOR_H
#define CORBEL_SCENE_ACTOR_H

#include "src/io/motion.h"
#include "src/ops/object.h"

/* Each is the transform once that step is done. */
enum stage { STAGE_LOCAL, STAGE_PARENT, STAGE_CONSTRAINTS, STAGE_BODY, STAGE_COUNT };

extern const char *const stage_names[STAGE_COUNT];

struct aimed_constraint {
    struct constraint constraint;
    const struct actor *target; /* NULL for the world */
    const struct driver *drivers;
};

typedef ARRAY(struct actor *) actor_list;

struct actor {
    struct object object; /* a copy, which its drivers change */
    struct actor *parent; /* NULL for the world */

    struct aimed_constraint *constraints;
    const struct affine *world; /* the last of its stages */
    struct affine stages[STAGE_COUNT];
    struct affine *unposed; /* of a bone: the inverse of its place at rest */

    const char *name; /* no other has it */
    bool is_listed;   /* otherwise it is only a parent or a target, and does not show */
    bool is_led;      /* an active body is among its parents and targets, or theirs */
    uint32_t number;
    uint32_t last_node;
    struct shared_model *shared_model; /* if its model is deferred */
    const struct motions *motions;     /* the cache of an active body, or NULL */
    const char *name_in_cache;
    struct body_cache *cache;    /* the file that those came from, or NULL */
    const struct actor *carrier; /* the nearest active body that takes it along, or NULL */
    struct follower *follower;   /* if its points follow its parent's model */
    actor_list read_by_drivers;  /* those whose matrices they may read */
    actor_list read_by_model;    /* the same; for a vertex, by its model at rest */
};

static inline bool object_is_active(const struct object *object)
{
    return object->body && object->body->is_active;
}

bool actor_has_stage(const struct actor *actor, enum stage stage);

/* Works out a stage that it has, from the one before. Returns why that cannot be done, or NULL. */
const char *actor_run_stage(struct actor *actor, enum stage stage, double time);

/* For a simulation, between a scene's updates: puts an active body at a place and a rotation; and
 * works out an actor again after its parent or its targets have moved. */
void actor_put_body(struct actor *actor, const struct affine *pose);
void actor_follow(struct actor *actor);

#endif
