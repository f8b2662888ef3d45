/* Giving a scene's active bodies their motions, from the files that they name. */
#ifndef CORBEL_SCENE_CACHES_H
#define CORBEL_SCENE_CACHES_H

#include "src/scene/actor.h"

typedef ARRAY(const char *) cache_paths;

/* Gives the files that were read. One that is missing, lacks a body or is older than the procedure
 * that names it gets a warning, and one that is damaged an error. */
cache_paths caches_load(struct arena *arena, actor_list actors, struct diagnostics *diagnostics);

#endif
