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
    const struct part *placed; /* its model in the world, or NULL */

    /* Only in the tree. */
    bool is_listed;
    int depth;
    const struct affine *stages[STAGE_COUNT]; /* NULL for those that it lacks */
};

/* It refers to the scene's synthesis, but not to the scene. */
struct tableau {
    struct geometry geometry;
    const struct part *model; /* may be NULL */
    struct pose *shown;       /* as the scene has them */
    size_t shown_count;
    struct pose *tree; /* if it was asked for: all objects, each followed by those below it */
    size_t tree_count;
    ARRAY(struct built_model *) held;
    bool is_animated;
};

/* Of a scene that has been updated. NULL after an error. */
struct tableau *tableau_new(const struct scene *scene, bool wants_tree,
                            struct diagnostics *diagnostics);
void tableau_free(struct tableau *tableau);

/* Offers its models to a new scene. It may be NULL. */
void tableau_offer_models(const struct tableau *tableau, struct scene *scene);

/* The first listed one of a kind, with the name unless that is NULL. NULL if there is none, or no
 * tableau. */
const struct pose *tableau_find(const struct tableau *tableau, enum object_kind kind,
                                const char *name);

#endif
