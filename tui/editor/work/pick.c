#include "tui/editor/work/pick.h"

#include "src/check/query.h"
#include "src/detail/census.h"
#include "src/detail/inquest.h"
#include "src/detail/tree.h"
#include "src/model/visit.h"
#include "src/os/output_file.h"

static const struct proc *maker_proc(const struct pick *pick)
{
    return query_proc_at(tapes_program(pick->build->still->synthesis->tapes),
                         pick->maker.source->path, pick->maker.begin);
}

/* A primitive has room for its operator or its call, so a second run stamps it with the call. */
static uint32_t find_call(struct pick *pick, const struct sighting *sighting, uint64_t order)
{
    const struct proc *proc = maker_proc(pick);
    if (!proc || pick->viewpoint.shot.model != build_model(pick->build))
        return 0;
    struct probed_run *rerun = &pick->rerun;
    *rerun =
        (struct probed_run){&pick->build->order, proc->decl->at.source->path, proc->decl->name.text,
                            .stamps_calls = true, .viewpoint = pick->viewpoint};
    if (!probed_run_load(rerun) || !probed_run_go(rerun, (node_list){0}, &pick->task.stop) ||
        !rerun->has_chosen)
        return 0;
    const sightings *all = &pick->viewer.scenery->selection.all;
    const sightings *again = &rerun->viewer.scenery->selection.all;
    const struct part *stamped = rerun->viewer.chosen.shot.model;
    if (again->count != all->count)
        return 0;
    if (!sighting->failure)
        return order < stamped->primitives ? primitive_at(stamped, order).primitive.maker : 0U;
    size_t index = 0;
    while (all->items[index] != sighting)
        index++;
    const struct branch *failure = again->items[index]->failure;
    return failure ? failure->failed_call : 0;
}

static void find_maker(struct pick *pick, const struct sighting *sighting, uint64_t order)
{
    if (sighting->failure) {
        pick->maker = sighting->failure->failure.at;
        text_add(&pick->words, sighting->failure->failure.message);
    } else {
        const struct node *maker = tapes_maker(
            sighting->tapes, primitive_at(pick->viewer.chosen.shot.model, order).primitive.maker);
        pick->maker = maker ? maker->at : NOWHERE;
    }
    if (!pick->maker.source)
        return;
    pick->call = find_call(pick, sighting, order);
    const struct proc *proc = maker_proc(pick);
    pick->maker.source = proc ? proc->decl->at.source : NULL;
}

static void analyse(struct pick *pick, const struct sighting *sighting)
{
    const struct selection *selection = &pick->viewer.scenery->selection;
    struct inquest inquest;
    inquest_hold(&inquest, selection, sighting);
    if (pick->purpose == PICK_GRAPHVIZ) {
        tree_print_graph(&inquest.analysis, &pick->words);
    } else {
        inquest_print(&inquest, selection, sighting, &pick->words);
        text_add(&pick->words, "\n");
        tree_print_operators(&inquest.analysis, &pick->words);
    }
    analysis_free(&inquest.analysis);
    if (pick->purpose == PICK_GRAPHVIZ)
        pick->error = file_write(pick->path, pick->words.bytes, pick->words.length);
}

/* The models of a scene may be those of an earlier text, whose makers are out of date. NULL after
 * an error. */
static const struct still *build_afresh(struct pick *pick, const struct scene_options *options)
{
    const struct still *shown = pick->build->still;
    pick->fresh.options = *options;
    film_load(&pick->fresh, shown->synthesis->tapes);
    return film_go_to(&pick->fresh, shown->time) ? pick->fresh.still : NULL;
}

static void look_at_choice(struct pick *pick)
{
    const struct viewpoint *chosen = &pick->viewer.chosen;
    const struct selection *selection = &pick->viewer.scenery->selection;
    const struct sighting *sighting = NULL;
    uint64_t order = 0;
    size_t failures;
    if (pick->purpose == PICK_FAILURE)
        sighting = selection_failures(selection, &failures);
    else if (render_pick(&chosen->shot, chosen->size[0], chosen->size[1], pick->pixel[0],
                         pick->pixel[1], &order))
        sighting = selection_sighting_at(selection, order);
    if (sighting && pick->purpose >= PICK_ANALYSIS)
        analyse(pick, sighting);
    else if (sighting)
        find_maker(pick, sighting, order);
}

void pick_run(struct background_task *task, struct pool *pool)
{
    struct pick *pick = (struct pick *)task;
    const struct scene_options options = order_options(&pick->build->order, pool, &task->stop);
    const struct still *still = pick->build->still;
    struct viewpoint viewpoint = pick->viewpoint;
    viewpoint.shot.stop = &task->stop;
    viewpoint.inspection.heat = HEAT_NONE;
    if (still->snapshot && viewpoint.shot.model == still->model) {
        still = build_afresh(pick, &options);
        viewpoint.shot.model = still ? still->model : NULL;
    }
    viewer_open(&pick->viewer, &options.synth, NULL);
    pick->viewer.scenery->selection.cache->verdicts = pick->verdicts;
    if (viewpoint.shot.model &&
        viewer_choose(&pick->viewer, still, &viewpoint, INFINITY, &pick->said))
        look_at_choice(pick);
    pick_tidy(pick);
}

void pick_tidy(struct pick *pick)
{
    diagnostics_free(&pick->said);
    probed_run_free(&pick->rerun);
    viewer_free(&pick->viewer);
    film_clear(&pick->fresh);
}
