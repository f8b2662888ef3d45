#include "tui/editor/work/pick.h"

#include "src/geom/visit.h"
#include "src/graph/query.h"

/* A primitive has room for its operator or its call, so a second run stamps it with the call. */
static uint32_t find_call(struct pick *pick, struct pool *pool, uint64_t order)
{
    const struct build *build = pick->build;
    const struct proc *proc =
        query_proc_at(build->program, pick->maker.source->path, pick->maker.begin);
    if (!proc || pick->shot.model != build->model)
        return 0;
    pick->rerun =
        build_new(build->settings, &build->source, build->version, build->root_path, &build->root);
    build_set_probe(pick->rerun, proc, 0);
    pick->rerun->stamps_calls = true;
    build_run(pick->rerun, pool, &pick->errand.stop);
    const struct part *model = pick->rerun->model;
    return model && order < model->primitives ? primitive_at(model, order).primitive.maker : 0;
}

void pick_run(struct errand *errand, struct pool *pool)
{
    struct pick *pick = (struct pick *)errand;
    uint64_t order;
    pick->shot.stop = &errand->stop;
    if (!render_pick(&pick->shot, pick->size[0], pick->size[1], pick->pixel[0], pick->pixel[1],
                     &order))
        return;
    const struct node *maker =
        tapes_maker(pick->build->tapes, primitive_at(pick->shot.model, order).primitive.maker);
    if (!maker)
        return;
    pick->maker = maker->at;
    pick->call = find_call(pick, pool, order);
    build_free(pick->rerun);
    pick->rerun = NULL;
}
