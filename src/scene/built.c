#include "src/scene/built.h"

#include <stdlib.h>

#include "src/base/memory.h"

struct built_model *built_model_new(struct synthesis *host, bool is_hosted_by_scene,
                                    const struct detail *code, const struct world *world)
{
    const struct branch branch = branch_build(host, code, world);
    struct built_model *model = memory_zeroed(1, sizeof *model);
    *model = (struct built_model){.holders = 1,
                                  .host = synthesis_hold(host),
                                  .key = code->key,
                                  .time = world->time,
                                  .branch = branch,
                                  .is_portable = !is_hosted_by_scene && !code->is_tied &&
                                                 !part_has_details(branch.part)};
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
    synthesis_free(model->host);
    free(model);
}

void built_models_release(built_models *models)
{
    for (size_t i = 0; i < models->count; i++)
        built_model_release(models->items[i]);
    free(models->items);
    *models = (built_models){0};
}
