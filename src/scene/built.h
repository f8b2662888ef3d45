/* Objects' models once they are built. They outlast frames and edits, for as long as they are held.
 */
#ifndef CORBEL_SCENE_BUILT_H
#define CORBEL_SCENE_BUILT_H

#include "src/vm/branch.h"
#include "src/vm/synth.h"

struct built_model {
    atomic_int holders;
    struct synthesis *host; /* held; it has the geometry */
    struct hash key;        /* of its detail */
    double time;
    struct branch branch;
    bool is_moved;    /* it was built again because objects that it reads had moved */
    bool is_portable; /* it needs nothing of the scene that asked for it */
};

/* On the heap, and each held. */
typedef ARRAY(struct built_model *) built_models;

/* Any thread of the host's pool may call it. The caller is the first holder. */
struct built_model *built_model_new(struct synthesis *host, bool is_hosted_by_scene,
                                    const struct detail *code, const struct world *world);

/* Both take NULL. */
struct built_model *built_model_hold(struct built_model *model);
void built_model_release(struct built_model *model);

void built_models_release(built_models *models);

#endif
