/* Points that were picked on a model at rest, and are found again on it as it deforms. */
#ifndef CORBEL_SCENE_FOLLOWER_H
#define CORBEL_SCENE_FOLLOWER_H

#include "src/mesh/corners.h"
#include "src/ops/object.h"

/* Set the arena's budget and `rest`, and free the arena at the end. */
struct follower {
    struct arena arena;
    struct shared_model *rest;
    uint64_t triangles;    /* of that */
    corner_list *vertices; /* by point; NULL if the rest is empty, so that nothing is followed */
    struct vec3 *places;   /* by point */
    struct vec3 *normals;
    struct vec3 points[3]; /* in place of those of the object's settings */
};

/* The models may be NULL. Both are false after writing why into the fault. */
enum { FOLLOWER_FAULT_BYTES = 120 };

/* Picks the vertices of the model at rest that are nearest to the object's points. */
bool follower_bind(struct follower *follower, const struct object *object, const struct part *rest,
                   struct stop *stop, char fault[FOLLOWER_FAULT_BYTES]);

/* Sets the points from where those vertices are in the parent's model. */
bool follower_track(struct follower *follower, const struct object *object,
                    const struct part *model, char fault[FOLLOWER_FAULT_BYTES]);

#endif
