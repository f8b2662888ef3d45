#include "tui/editor/work/probed_run.h"

#include "src/check/query.h"

bool probed_run_load(struct probed_run *run)
{
    run->program = order_load(run->order);
    run->proc = query_proc_named(run->program, run->path, run->name);
    return run->proc && !run->proc->broken;
}

static void choose_details(struct probed_run *run)
{
    struct film *film = &run->film;
    struct viewpoint viewpoint = run->viewpoint;
    viewpoint.shot.model = film->model;
    viewpoint.inspection.heat = HEAT_NONE;
    viewpoint.shot.stop = film->options.synth.stop;
    viewer_open(&run->viewer, &film->options.synth, film->synthesis);
    run->has_chosen =
        viewer_choose(&run->viewer, film->still, &viewpoint, INFINITY, &film->diagnostics);
}

bool probed_run_go(struct probed_run *run, node_list nodes, struct stop *stop)
{
    const struct order *order = run->order;
    struct film *film = &run->film;
    struct launch_request request = order_request(order);
    request.probed = run->proc;
    request.probed_nodes = nodes;
    struct tapes *tapes = launch_compile(run->program, &request, &film->diagnostics);
    if (!tapes)
        return false;
    film_load(film, tapes);
    tapes_free(tapes);

    /* Calls have numbers only when they are made in order. */
    run->pool = pool_create(1);
    film->options = order_options(order, run->pool, stop);
    film->options.synth.probed_call = run->call;
    film->options.synth.counting_seconds = run->counting_seconds;
    film->options.synth.stamp_calls = run->stamps_calls;
    /* It has to see the calls that build a scene's models, unless it is on the root. */
    const bool is_on_root =
        strcmp(run->name, order->root.name) == 0 && strcmp(run->path, order->root_path) == 0;
    film->options.wants_models = !is_on_root || run->stamps_calls;
    film->options.builds_in_place = true;
    if (!film_go_to(film, order->time))
        return false;
    if (run->viewpoint.size[0] > 0 && (run->stamps_calls || part_has_details(film->model)))
        choose_details(run);
    return true;
}

void probed_run_free(struct probed_run *run)
{
    viewer_free(&run->viewer);
    film_clear(&run->film);
    program_free(run->program);
    pool_destroy(run->pool);
    *run = (struct probed_run){0};
}
