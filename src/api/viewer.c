#include "src/api/viewer.h"

#include "src/api/film.h"
#include "src/api/reports.h"
#include "src/base/memory.h"
#include "src/detail/region.h"

#include <assert.h>
#include <inttypes.h>

enum { MOST_BLOCK_ERRORS = 5 };

bool viewpoint_aim(struct viewpoint *viewpoint, const struct framing *framing,
                   const struct still *still, struct diagnostics *errors)
{
    viewpoint->shot.camera =
        framing_camera(framing, still->model, (double)viewpoint->size[0] / viewpoint->size[1]);
    return viewpoint_follow(viewpoint, framing, still, errors);
}

bool viewpoint_follow(struct viewpoint *viewpoint, const struct framing *framing,
                      const struct still *still, struct diagnostics *errors)
{
    struct shot *shot = &viewpoint->shot;
    const struct pose *camera = framing_scene_camera(framing, still->snapshot);
    if (!camera && framing->camera_name) {
        diagnostics_error(errors, NOWHERE, "--camera: no camera named '%s' is among the objects",
                          framing->camera_name);
        return false;
    }
    shot->model = still->model;
    if (camera)
        shot->camera = framing_through(framing, camera, still->model);
    take_scene_sun(&shot->style, still->snapshot);
    return true;
}

bool model_is_drawable(const struct part *model, struct diagnostics *errors)
{
    if (!model || model->primitives <= RENDER_MAX_PRIMITIVES)
        return true;
    diagnostics_error(errors, NOWHERE,
                      "the model has more than %" PRIu64 " primitives, which is too many to draw",
                      RENDER_MAX_PRIMITIVES);
    return false;
}

void viewer_open(struct viewer *viewer, const struct synth_options *options, struct synthesis *host)
{
    assert(!viewer->scenery);
    if (!viewer->renderer)
        viewer->renderer = renderer_new(options->pool);
    viewer->scenery = scenery_new(options);
    viewer->scenery->selection.cache->host = host;
}

void viewer_forget(struct viewer *viewer)
{
    scenery_free(viewer->scenery);
    arena_free(&viewer->annotations);
    *viewer = (struct viewer){.renderer = viewer->renderer};
}

void viewer_free(struct viewer *viewer)
{
    viewer_forget(viewer);
    renderer_free(viewer->renderer);
    *viewer = (struct viewer){0};
}

struct root_audit {
    struct audit *audit;
    const struct still *still;
    struct film film;
    struct analysis analysis;
};

static void run_root_audit(void *context)
{
    struct root_audit *root = context;
    root->film.options.synth.pool = pool_create(1);
    film_load(&root->film, root->still->synthesis->tapes);
    film_go_to(&root->film, root->still->time);
    audit_set_root(root->audit, &root->analysis);
}

/* Makes the still again, with the models of its objects, to see what its rows cost. */
static void audit_root(struct viewer *viewer, const struct still *still, struct stop *stop)
{
    if (viewer->audited_serial == still->synthesis->serial && viewer->audited_time == still->time)
        return;
    struct root_audit root = {&viewer->scenery->audit, still, .film.options.wants_models = true};
    struct synth_options *options = &root.film.options.synth;
    *options = viewer->scenery->selection.cache->options;
    options->pool = NULL;
    options->stop = stop;
    options->budget = NULL;
    options->lookout = NULL;
    options->profile = true;
    options->analysis = &root.analysis;
    const bool is_done = memory_guard(run_root_audit, &root);
    film_clear(&root.film);
    pool_destroy(options->pool);
    analysis_free(&root.analysis);
    if (!is_done)
        memory_fail();
    viewer->audited_serial = stop_requested(stop) ? 0 : still->synthesis->serial;
    viewer->audited_time = still->time;
}

bool viewer_choose(struct viewer *viewer, const struct still *still,
                   const struct viewpoint *viewpoint, double deadline, struct diagnostics *errors)
{
    static const struct synthesis nothing;
    assert(still || !viewpoint->shot.model);
    struct subject_model subject = {still ? still->synthesis : &nothing, viewpoint->shot.model,
                                    .time = still ? still->time : 0};
    if (still && subject.model == still->model)
        subject.serial = still->serial;
    const struct inspection *inspection = &viewpoint->inspection;
    if (inspection->heat && heat_is_by_account(inspection->heat_by) &&
        !heat_adds_up(inspection->heat)) {
        diagnostics_error(errors, NOWHERE,
                          "--heat-by %s goes with --heat triangles, cost, time or memory",
                          heat_by_names[inspection->heat_by]);
        return false;
    }
    if (still && heat_is_by_account(inspection_heat_by(inspection, subject.model)))
        audit_root(viewer, still, viewpoint->shot.stop);
    struct viewpoint *chosen = &viewer->chosen;
    *chosen = *viewpoint;
    viewer->scenery->inspection = viewpoint->inspection;
    if (!scenery_choose(viewer->scenery, viewer->renderer, &subject, &chosen->shot, chosen->size,
                        deadline))
        return report_stop(errors, chosen->shot.stop);
    return model_is_drawable(chosen->shot.model, errors);
}

bool viewer_choose_all_round(struct viewer *viewer, const struct still *still,
                             const struct viewpoint *viewpoint, struct diagnostics *errors)
{
    viewer->chosen = *viewpoint;
    if (!part_has_details(viewpoint->shot.model))
        return true;
    struct viewpoint whole = {viewpoint->shot, .size = {viewpoint->size[0], viewpoint->size[1]}};
    whole.shot.without_culling = true;
    return viewer_choose(viewer, still, &whole, INFINITY, errors) &&
           viewer_check_blocks(viewer, errors);
}

bool viewer_choose_region(struct viewer *viewer, const struct still *still,
                          const struct synth_options *options, const struct bounds *region,
                          struct diagnostics *errors)
{
    struct selection *selection = &viewer->scenery->selection;
    selection_clear(selection);
    selection->world = options->world;
    selection->world.time = still->time;
    selection->region = region;
    block_cache_begin(selection->cache, options->stop);
    selection_start(selection, still->synthesis, still->model);
    select_region(selection);
    viewer->chosen = (struct viewpoint){.shot.model = selection->model};
    if (stop_requested(options->stop))
        return report_stop(errors, options->stop);
    return viewer_check_blocks(viewer, errors);
}

bool viewer_draw(struct viewer *viewer, struct image *image, struct diagnostics *errors)
{
    const struct viewpoint *chosen = &viewer->chosen;
    assert(chosen->size[0] > 0 && chosen->size[1] > 0);
    image_resize(image, chosen->size[0], chosen->size[1]);
    arena_free(&viewer->annotations);
    const struct annotations annotations =
        figure_annotations(&viewer->annotations, &chosen->figure);
    return (scenery_draw(viewer->scenery, viewer->renderer, &chosen->shot, image) &&
            annotate(viewer->renderer, &chosen->shot, &annotations, image, viewer->corner)) ||
           report_stop(errors, chosen->shot.stop);
}

/* Adds the errors of some of the blocks that failed by their own fault, or of those that did not.
 * Returns how many there are. */
static size_t add_block_errors(const sightings *all, bool crowded_out, struct diagnostics *errors)
{
    size_t count = 0;
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i]->failure && sighting_was_crowded_out(all->items[i]) == crowded_out &&
            count++ < (crowded_out ? 1 : MOST_BLOCK_ERRORS))
            diagnostics_add(errors, &all->items[i]->failure->failure);
    return count;
}

bool viewer_check_blocks(const struct viewer *viewer, struct diagnostics *errors)
{
    const struct selection *selection = &viewer->scenery->selection;
    size_t count;
    const struct sighting *first = selection_failures(selection, &count);
    if (!first)
        return true;
    add_block_errors(&selection->all, false, errors);
    diagnostics_sort(errors);
    const size_t crowded_out = add_block_errors(&selection->all, true, errors);
    struct text words = {0};
    text_format(&words, "%zu block%s failed to refine", count, plural(count));
    if (crowded_out > 0) {
        text_format(&words, ", %zu because the blocks together need more than --memory",
                    crowded_out);
    } else {
        text_add(&words, count > 1 ? "; the first is " : ": ");
        add_model_options(&words, selection, first);
    }
    diagnostics_error(errors, NOWHERE, "%s", words.bytes);
    text_free(&words);
    return false;
}
