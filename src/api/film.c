#include "src/api/film.h"

/* Warnings come again each time that the root is run, but are news only once. */
static void take_diagnostics(struct film *film, const struct diagnostics *found, bool is_first)
{
    for (size_t i = 0; i < found->all.count; i++)
        if (is_first || found->all.items[i].severity != SEVERITY_WARNING)
            diagnostics_add(&film->diagnostics, &found->all.items[i]);
}

static bool run_root(struct film *film)
{
    const bool is_first = !film->synthesis;
    scene_free(film->scene);
    film->scene = NULL;
    synthesis_free(film->synthesis);
    film->synthesis = NULL;
    film->synthesis = synthesise(film->tapes, &film->options.synth);
    film->model = film->synthesis->model;
    take_diagnostics(film, &film->synthesis->diagnostics, is_first);
    if (!film->synthesis->succeeded || !film->options.wants_models ||
        !type_is_scene(tapes_output_type(film->tapes, 0)))
        return film->synthesis->succeeded;

    struct diagnostics found = {0};
    film->scene = scene_new(film->synthesis, film->tapes, 0, &film->options, &found);
    take_diagnostics(film, &found, is_first);
    diagnostics_free(&found);
    if (film->scene)
        snapshot_offer_models(film->snapshot, film->scene);
    return film->scene;
}

bool film_go_to(struct film *film, double time)
{
    diagnostics_free(&film->diagnostics);
    if (film->synthesis && time == film->time)
        return true;
    film->time = time;
    film->options.synth.world.time = time;
    if ((!film->synthesis || film->synthesis->tally.has_read_time) && !run_root(film))
        return false;
    if (!film->scene)
        return true;
    snapshot_free(film->snapshot);
    film->snapshot = NULL;
    if (scene_update(film->scene, time, film->options.synth.stop, &film->diagnostics))
        film->snapshot = snapshot_new(film->scene, false, &film->diagnostics);
    film->model = film->snapshot ? film->snapshot->model : NULL;
    return film->snapshot;
}

void film_clear(struct film *film)
{
    snapshot_free(film->snapshot);
    scene_free(film->scene);
    synthesis_free(film->synthesis);
    diagnostics_free(&film->diagnostics);
    *film = (struct film){film->tapes, .options = film->options};
}
