/* Finding the actors of a scene, and naming them. */
#ifndef CORBEL_SCENE_CAST_H
#define CORBEL_SCENE_CAST_H

#include "src/base/hash_map.h"
#include "src/scene/actor.h"

struct cast {
    actor_list all;    /* each after its parent, its targets and those that it reads */
    actor_list listed; /* in the order of the scene's list, each once */
    struct map by_name;
    struct hash_map matrices; /* for struct world, if any are read */
};

/* From an Object or a list of them. A name that is taken gets .001 and so on. */
struct cast cast_of(struct arena *arena, struct type type, const void *value, bool reads_objects);

#endif
