/* Giving a scene's active bodies their motions, from the files that they name. */
#ifndef CORBEL_SCENE_CACHES_H
#define CORBEL_SCENE_CACHES_H

#include "src/scene/actor.h"

/* A file that active bodies name, as it was read for one scene. */
struct body_cache {
    const char *path;
    int error; /* of reading it */
    struct motions motions;
    bool has_warned; /* that some body will not move */
    bool is_checked; /* against the scene that plays it */
};

typedef ARRAY(const char *) cache_paths;

/* Gives the files that were read. One that is missing, lacks a body or is older than the procedure
 * that names it gets a warning, and one that is damaged an error. */
cache_paths caches_load(struct arena *arena, actor_list actors, struct diagnostics *diagnostics);

/* Whether baking would lose nothing but a cache: there is no such file, or it is empty, or it has a
 * cache's heading with no column of the user's own. */
bool cache_may_be_replaced(const char *path);

#endif
