#include "src/scene/built.h"

#include <stdlib.h>

#include "src/base/memory.h"

struct workroom *workroom_new(const struct tapes *tapes, const struct synth_options *options,
                              struct synthesis *host)
{
    struct workroom *workroom = memory_zeroed(1, sizeof *workroom);
    workroom->synthesis = host ? host : synthesis_empty(tapes, options);
    workroom->owns_synthesis = !host;
    workroom->tapes = tapes_hold(tapes);
    workroom->holders = 1;
    return workroom;
}

void workroom_release(struct workroom *workroom)
{
    if (!workroom || --workroom->holders > 0)
        return;
    synthesis_free(workroom->owns_synthesis ? workroom->synthesis : NULL);
    tapes_free(workroom->tapes);
    free(workroom);
}

struct built_model *built_model_new(struct workroom *workroom, const struct detail *code,
                                    const struct world *world)
{
    const struct branch branch = branch_build(workroom->synthesis, code, world);
    struct built_model *model = memory_zeroed(1, sizeof *model);
    *model = (struct built_model){
        1,         workroom,
        code->key, world->time,
        branch,    workroom->owns_synthesis && !code->is_tied && !part_has_details(branch.part)};
    workroom->holders++;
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
    workroom_release(model->workroom);
    free(model);
}
