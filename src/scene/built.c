#include "src/scene/built.h"

#include <stdlib.h>

#include "src/base/memory.h"

struct model_batch *model_batch_new(const struct tapes *tapes, const struct synth_options *options,
                                    struct synthesis *host)
{
    struct model_batch *model_batch = memory_zeroed(1, sizeof *model_batch);
    model_batch->synthesis = host ? host : synthesis_empty(tapes, options);
    model_batch->owns_synthesis = !host;
    model_batch->tapes = tapes_hold(tapes);
    model_batch->holders = 1;
    return model_batch;
}

void model_batch_release(struct model_batch *model_batch)
{
    if (!model_batch || --model_batch->holders > 0)
        return;
    synthesis_free(model_batch->owns_synthesis ? model_batch->synthesis : NULL);
    tapes_free(model_batch->tapes);
    free(model_batch);
}

struct built_model *built_model_new(struct model_batch *model_batch, const struct detail *code,
                                    const struct world *world)
{
    const struct branch branch = branch_build(model_batch->synthesis, code, world);
    struct built_model *model = memory_zeroed(1, sizeof *model);
    *model = (struct built_model){
        1,         model_batch,
        code->key, world->time,
        branch,    model_batch->owns_synthesis && !code->is_tied && !part_has_details(branch.part)};
    model_batch->holders++;
    return model;
}

struct built_model *built_model_hold(struct built_model *model)
{
    if (model)
        model->holders++;
    return model;
}

void built_model_release(struct built_model *model)
{
    if (!model || --model->holders > 0)
        return;
    model_batch_release(model->model_batch);
    free(model);
}
