#include "tui/editor/work/pick.h"

#include "src/check/query.h"
#include "src/detail/census.h"
#include "src/model/visit.h"
#include "src/os/output_file.h"

/* A primitive has room for its operator or its call, so a second run stamps it with the call. */
static uint32_t find_call(struct pick *pick, struct pool *pool, const struct sighting *sighting,
                          uint64_t order)
{
    const struct build *build = pick->build;
    const struct proc *proc =
        query_proc_at(build->program, pick->maker.source->path, pick->maker.begin);
    if (!proc || pick->viewpoint.shot.model != build->model)
        return 0;
    pick->rerun = build_again(build);
    build_set_probe(pick->rerun, proc, 0);
    pick->rerun->stamps_calls = true;
    pick->rerun->viewpoint = pick->viewpoint;
    build_run(pick->rerun, pool, &pick->task.stop);
    const struct choice *again = &pick->rerun->choice;
    const sightings *all = &pick->choice.scenery->selection.all;
    if (!again->scenery || again->scenery->selection.all.count != all->count ||
        stop_requested(&pick->task.stop))
        return 0;
    if (!sighting->failure)
        return order < again->shot.model->primitives
                   ? primitive_at(again->shot.model, order).primitive.maker
                   : 0;
    size_t index = 0;
    while (all->items[index] != sighting)
        index++;
    const struct branch *failure = again->scenery->selection.all.items[index]->failure;
    return failure ? failure->failed_call : 0;
}

static void find_maker(struct pick *pick, struct pool *pool, const struct sighting *sighting,
                       uint64_t order)
{
    if (sighting->failure) {
        pick->maker = sighting->failure->failure.at;
        text_add(&pick->words, sighting->failure->failure.message);
    } else {
        const struct node *maker = tapes_maker(
            sighting->tapes, primitive_at(pick->choice.shot.model, order).primitive.maker);
        pick->maker = maker ? maker->at : NOWHERE;
    }
    if (!pick->maker.source)
        return;
    pick->call = find_call(pick, pool, sighting, order);
    const struct proc *proc =
        query_proc_at(pick->build->program, pick->maker.source->path, pick->maker.begin);
    pick->maker.source = proc ? proc->decl->at.source : NULL;
}

static void analyse(struct pick *pick, const struct sighting *sighting)
{
    struct analysis analysis = {0};
    analyse_sighting(&pick->choice.scenery->selection, sighting, &analysis);
    (pick->purpose == PICK_GRAPHVIZ ? analysis_print_graph : analysis_print)(&analysis,
                                                                             &pick->words);
    analysis_free(&analysis);
    if (pick->purpose == PICK_GRAPHVIZ)
        pick->error = file_write(pick->path, pick->words.bytes, pick->words.length);
}

void pick_run(struct background_task *task, struct pool *pool)
{
    struct pick *pick = (struct pick *)task;
    const struct viewpoint *viewpoint = &pick->viewpoint;
    const struct build *build = pick->build;
    const struct part *model = viewpoint->shot.model;
    /* The models of a scene may be those of an earlier text, whose makers are out of date. */
    if (build->snapshot && model == build->model) {
        pick->fresh = build_again(build);
        build_run(pick->fresh, pool, &task->stop);
        build = pick->fresh;
        model = build->model;
    }
    struct synth_options options = build->settings->synth;
    options.pool = pool;
    options.stop = &task->stop;
    if (model &&
        choice_make(&pick->choice,
                    &(struct subject_model){build->synthesis, build->tapes, model, build->time},
                    viewpoint, &options, NULL)) {
        const struct selection *selection = &pick->choice.scenery->selection;
        const struct sighting *sighting = NULL;
        uint64_t order = 0;
        size_t failures;
        if (pick->purpose == PICK_FAILURE)
            sighting = selection_failures(selection, &failures);
        else if (render_pick(&pick->choice.shot, viewpoint->size[0], viewpoint->size[1],
                             pick->pixel[0], pick->pixel[1], &order))
            sighting = selection_sighting_at(selection, order);
        if (sighting && pick->purpose >= PICK_ANALYSIS)
            analyse(pick, sighting);
        else if (sighting)
            find_maker(pick, pool, sighting, order);
    }
    pick_tidy(pick);
}

void pick_tidy(struct pick *pick)
{
    build_free(pick->rerun);
    pick->rerun = NULL;
    choice_free(&pick->choice);
    build_free(pick->fresh);
    pick->fresh = NULL;
}
