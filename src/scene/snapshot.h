/* A scene at one frame, as a single model. It never changes, so any thread may read it. */
#ifndef CORBEL_SCENE_SNAPSHOT_H
#define CORBEL_SCENE_SNAPSHOT_H

#include "src/scene/scene.h"

struct pose {
    const char *name;
    enum object_kind kind;
    struct span at;
    double fov; /* of a camera */
    struct affine world;
    const struct part *model;  /* in its own space, or NULL */
    const struct part *placed; /* the same in the world, or NULL if it does not show */

    /* Only in the tree. */
    bool is_listed;
    int depth;
    const struct affine *stages[STAGE_COUNT]; /* NULL for those that it lacks */
};

/* It refers to the scene's synthesis, but not to the scene. */
struct snapshot {
    struct geometry geometry;
    const struct part *model; /* may be NULL */
    struct pose *shown;       /* as the scene has them */
    size_t shown_count;
    struct pose *tree; /* if it was asked for: all objects, each followed by those below it */
    size_t tree_count;
    built_models held;
    bool is_animated;
};

/* Of a scene that has been updated. NULL after an error. */
struct snapshot *snapshot_new(const struct scene *scene, bool wants_tree,
                              struct diagnostics *diagnostics);
void snapshot_free(struct snapshot *snapshot);

/* The first listed one of a kind, with the name unless that is NULL. NULL if there is none, or no
 * snapshot. */
const struct pose *snapshot_find(const struct snapshot *snapshot, enum object_kind kind,
                                 const char *name);

#endif
