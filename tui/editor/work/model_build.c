#include "tui/editor/work/model_build.h"

#include "src/api/viewer.h"
#include "src/base/memory.h"

#include <stdlib.h>

static void note_outcome(struct model_build *model, const struct diagnostics *said)
{
    struct arena *arena = &model->build.arena;
    struct text *warning = &model->builder->warning;
    for (size_t i = 0; i < said->all.count && warning->length == 0; i++)
        if (said->all.items[i].severity == SEVERITY_WARNING)
            text_add(warning, said->all.items[i].message);
    if (warning->length > 0)
        model->warning = arena_string(arena, warning->bytes, warning->length);
    const struct diagnostic *first = diagnostics_first_error(said);
    if (first)
        model->failure = (struct diagnostic){
            SEVERITY_ERROR, first->at, arena_format(arena, "%s", first->message),
            first->notes ? arena_format(arena, "%s", first->notes) : NULL};
}

/* False after an error, which is among the film's diagnostics or the program's. */
static bool load_edition(struct model_build *model)
{
    struct model_builder *builder = model->builder;
    struct film *film = &builder->film;
    if (film->tapes && builder->edition == model->edition) {
        model->program = program_hold(tapes_program(film->tapes));
        return true;
    }
    film_load(film, NULL);
    builder->edition = model->edition;
    text_set_length(&builder->warning, 0);
    model->program = order_load(&model->build.order);
    file_list_add_program(&model->build.files, model->program);
    const struct launch_request request = order_request(&model->build.order);
    struct tapes *tapes = launch_compile(model->program, &request, &film->diagnostics);
    if (tapes)
        film_load(film, tapes);
    tapes_free(tapes);
    return tapes;
}

static void run(struct background_task *task, struct pool *pool)
{
    struct model_build *model = (struct model_build *)task;
    struct build *build = &model->build;
    struct film *film = &model->builder->film;
    if (build->order.settings->engine.timeout > 0)
        stop_after(&task->stop, build->order.settings->engine.timeout);
    film->options = order_options(&build->order, pool, &task->stop);
    film->options.synth.lookout = &model->builder->lookout;
    film->wants_tree = true;
    const struct store_figures before = store_figures(film->options.synth.store);
    const bool is_built = load_edition(model) && film_go_to(film, build->order.time) &&
                          model_is_drawable(film->model, &film->diagnostics);
    model->reuse = store_figures_since(store_figures(film->options.synth.store), before);
    note_outcome(model, &film->diagnostics);
    film_list_files(film, &build->files);
    if (is_built)
        build->still = still_hold(film->still);
    else if (!film->has_run)
        film_load(film, NULL); /* a runaway may have left a lot */
    build->succeeded = is_built;
}

static void free_model(struct build *build)
{
    struct model_build *model = (struct model_build *)build;
    program_free(model->program);
    build_end(build);
    free(model);
}

struct model_build *model_build_new(const struct order *order, struct model_builder *builder,
                                    uint64_t edition)
{
    struct model_build *model = memory_zeroed(1, sizeof *model);
    *model =
        (struct model_build){{.task.run = run, .free = free_model}, builder, .edition = edition};
    build_begin(&model->build, order);
    return model;
}

void model_builder_free(struct model_builder *builder)
{
    film_clear(&builder->film);
    text_free(&builder->warning);
}
