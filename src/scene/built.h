/* Objects' models once they are built. They outlast frames and edits, for as long as they are held.
 */
#ifndef CORBEL_SCENE_BUILT_H
#define CORBEL_SCENE_BUILT_H

#include "src/compile/compile.h"
#include "src/vm/branch.h"

/* Where the models of one update are built. */
struct model_batch {
    atomic_int holders;
    struct tapes *tapes;
    struct synthesis *synthesis;
    bool owns_synthesis;
};

/* Without a host it gets a synthesis of its own. The caller is its first holder. */
struct model_batch *model_batch_new(const struct tapes *tapes, const struct synth_options *options,
                                    struct synthesis *host);
void model_batch_release(struct model_batch *model_batch);

struct built_model {
    atomic_int holders;
    struct model_batch *model_batch;
    struct hash key; /* of its detail */
    double time;
    struct branch branch;
    bool is_portable; /* it needs nothing of the scene that asked for it */
};

/* Any thread of the batch's pool may call it. The caller is the first holder. */
struct built_model *built_model_new(struct model_batch *model_batch, const struct detail *code,
                                    const struct world *world);

/* Both take NULL. */
struct built_model *built_model_hold(struct built_model *model);
void built_model_release(struct built_model *model);

#endif
