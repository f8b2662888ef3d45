/* A scene: objects on a dependency graph, brought from frame to frame. One thread uses it at a
 * time. */
#ifndef CORBEL_SCENE_SCENE_H
#define CORBEL_SCENE_SCENE_H

#include "src/base/hash_map.h"
#include "src/scene/built.h"
#include "src/scene/caches.h"
#include "src/scene/cast.h"
#include "src/scene/schedule.h"

/* A model that some actors share. */
struct shared_model {
    const struct detail *code;
    const char *name;          /* of the first object that has it, or NULL */
    struct built_model *built; /* NULL until it is */
    uint32_t node;
    actor_list read;     /* those whose matrices it may read */
    struct hash as_read; /* of those matrices, when it was built */
};

struct scene_options {
    struct synth_options synth;
    bool wants_models;
    bool builds_in_place; /* in the scene's own synthesis, so that a probe sees the calls */
    const struct motions *motions; /* in place of all caches, or NULL */
};

struct scene {
    struct arena arena;
    struct scene_options options;
    struct synthesis *synthesis;
    const struct tapes *tapes;
    struct cast cast;
    actor_list shown; /* the listed ones that may have a model, and the cameras and suns */
    ARRAY(struct shared_model *) shared_models;
    struct hash_map models_by_key;
    ARRAY(struct follower *) followers;
    cache_paths caches;
    struct schedule schedule;
    struct synthesis *host; /* held; the last update built its models there */
    double time;
};

/* Of one of the synthesis's outputs, which is an Object or a list of them. It is not yet at any
 * frame. NULL after an error. */
struct scene *scene_new(struct synthesis *synthesis, const struct tapes *tapes, size_t output,
                        const struct scene_options *options, struct diagnostics *diagnostics);
void scene_free(struct scene *scene);

/* Adds those of its models that another scene could take. */
void scene_keep_models(const struct scene *scene, built_models *kept);

/* Lets a new scene take the models of an earlier one that it has a use for. */
void scene_offer_models(struct scene *scene, const built_models *offered);

/* Reruns what the time changes. False after an error. */
bool scene_update(struct scene *scene, double time, struct stop *stop,
                  struct diagnostics *diagnostics);

/* Whether a scene that has been updated may be different at another frame. */
bool scene_is_animated(const struct scene *scene);

/* In its own space, after an update; NULL if it has none. */
const struct part *actor_model(const struct actor *actor);

#endif
