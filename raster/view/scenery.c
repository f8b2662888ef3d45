#include "raster/view/scenery.h"

#include "raster/render/overlay.h"
#include "src/base/memory.h"
#include "src/detail/inquest.h"
#include "src/detail/recolour.h"

#include <stdlib.h>

#define FAILED_RGBA 0xffd020ffU
#define NODE_RGBA 0xff60ff60U

enum { MOST_MARKS = 20000, LEAST_FOR_LEGEND = 150 };

struct scenery *scenery_new(const struct synth_options *options)
{
    struct scenery *scenery = memory_zeroed(1, sizeof *scenery);
    scenery->selection.cache = block_cache_new(options);
    return scenery;
}

void scenery_free(struct scenery *scenery)
{
    if (!scenery)
        return;
    selection_clear(&scenery->selection);
    audit_free(&scenery->audit);
    refiner_free(&scenery->refiner);
    geometry_free(&scenery->flaw_geometry);
    arena_free(&scenery->flaw_scratch);
    geometry_free(&scenery->marks);
    image_free(&scenery->scratch);
    block_cache_free(scenery->selection.cache);
    free(scenery);
}

struct octant scenery_node(const struct scenery *scenery)
{
    const double *at = scenery->inspection.node_at;
    return (struct octant){selection_top_level(&scenery->selection) - scenery->inspection.node_tier,
                           {at[0], at[1], at[2]}};
}

enum heat_by inspection_heat_by(const struct inspection *inspection, const struct part *model)
{
    if (!heat_adds_up(inspection->heat))
        return HEAT_BY_MODEL;
    if (inspection->heat_by != HEAT_BY_AUTO)
        return inspection->heat_by;
    /* A scale that is given is a whole model's. */
    return part_has_details(model) || inspection->heat_scale > 0 ? HEAT_BY_MODEL : HEAT_BY_ROW;
}

bool inspection_is_on(const struct inspection *inspection)
{
    return inspection->heat || inspection->shows_one_tier || inspection->shows_octree ||
           inspection->has_node;
}

/* Heat is what a model costs, and not what was left of that after reuse. */
static void recount(struct scenery *scenery, const struct sighting *sighting)
{
    const enum heat heat = scenery->inspection.heat;
    if (heat < HEAT_COST || heat > HEAT_MEMORY || sighting->failure ||
        !sighting_tally(sighting).has_reused)
        return;
    struct selection *selection = &scenery->selection;
    if (sighting->block) {
        ((struct cached_block *)sighting->block)->branch.tally =
            inquest_recount(selection, sighting);
        return;
    }
    if (scenery->root_tally.has_reused)
        scenery->root_tally = inquest_recount(selection, sighting);
    selection->root.tally = scenery->root_tally;
}

static struct dress dress_sighting(void *context, const struct sighting *sighting)
{
    struct scenery *scenery = context;
    const struct inspection *inspection = &scenery->inspection;
    const struct selection *selection = &scenery->selection;
    struct dress dress = {.rgba = sighting->failure ? FAILED_RGBA : 0};
    if (inspection->heat && scenery->heat_map.by == HEAT_BY_MODEL) {
        recount(scenery, sighting);
        dress.rgba =
            heat_rgba(heat_of(inspection->heat, selection, sighting) / scenery->heat_map.scale);
    }
    if (inspection->shows_one_tier)
        dress.is_hidden = heat_of(HEAT_TIER, selection, sighting) != inspection->tier;
    if (!inspection->has_node)
        return dress;
    const struct octant node = scenery_node(scenery);
    const bool is_inside = octant_holds(node, sighting_octant(sighting));
    const bool is_own = is_inside && sighting_octant(sighting).level == node.level;
    scenery->models_in_node += is_own;
    if (inspection->only_model)
        dress.is_hidden |= !is_own || scenery->models_in_node != inspection->only_model;
    dress.is_hidden |= inspection->shows_only_node && !is_inside;
    return dress;
}

static uint32_t heat_of_maker(void *context, const struct sighting *sighting, uint32_t maker)
{
    struct scenery *scenery = context;
    const struct account *account =
        audit_account_of(&scenery->audit, sighting, maker, heat_account_kind(scenery->heat_map.by));
    return heat_rgba(
        account ? heat_of_account(scenery->inspection.heat, account) / scenery->heat_map.scale : 0);
}

/* The selection's model as a heat map shows it. A gleam would pass for heat. */
static const struct part *heated_model(struct scenery *scenery)
{
    const struct inspection *inspection = &scenery->inspection;
    struct selection *selection = &scenery->selection;
    struct part dulled = *selection->model;
    dulled.child = selection->model;
    if (heat_is_by_account(scenery->heat_map.by)) {
        audit_selection(&scenery->audit, selection);
        ledger_sort(&scenery->audit.ledger, heat_measure(inspection->heat));
        if (inspection->heat_scale == 0)
            scenery->heat_map.scale = heat_scale_for(inspection->heat, &scenery->audit.ledger,
                                                     heat_account_kind(scenery->heat_map.by));
        dulled.child = selection_recoloured(selection, heat_of_maker, scenery);
    }
    dulled.kind = PART_FINISH;
    dulled.finish = FINISH_DULLED;
    dulled.flags = dulled.child->flags;
    return arena_copy(&selection->arena, &dulled, sizeof dulled);
}

/* Flipped faces come last, and so win over the model's own at the same depth. */
static bool show_flaws(struct scenery *scenery, const struct subject_model *subject,
                       struct shot *shot)
{
    const bool is_known = scenery->flawed_serial == subject->synthesis->serial &&
                          scenery->flawed.model == subject->model &&
                          scenery->flawed.time == subject->time;
    if (!is_known) {
        scenery->flawed_serial = 0;
        scenery->flaws = (struct flaws){0};
        geometry_free(&scenery->flaw_geometry);
        arena_free(&scenery->flaw_scratch);
        scenery->flaw_scratch.budget = &scenery->selection.cache->records;
        const bool is_found = flaws_find(&scenery->flaws, shot->model, &scenery->flaw_geometry,
                                         &scenery->flaw_scratch, shot->stop);
        arena_free(&scenery->flaw_scratch);
        if (!is_found)
            return false;
        scenery->flawed = (struct subject_model){.model = subject->model, .time = subject->time};
        scenery->flawed_serial = part_has_details(subject->model) ? 0 : subject->synthesis->serial;
    }
    if (!scenery->flaws.flipped_faces)
        return true;
    struct part both = {.kind = PART_PAIR,
                        .child = (struct part *)shot->model,
                        .second = scenery->flaws.flipped_faces};
    part_summarise(&both);
    shot->model = arena_copy(&scenery->selection.arena, &both, sizeof both);
    return true;
}

bool scenery_choose(struct scenery *scenery, struct renderer *renderer,
                    const struct subject_model *subject, struct shot *shot, const int size[2],
                    double deadline)
{
    struct selection *selection = &scenery->selection;
    const bool has_details = part_has_details(subject->model);
    if (shot->style.haze == HAZE_AUTO)
        style_set_air(&shot->style,
                      has_details && !scenery->inspection.heat ? &subject->model->bounds : NULL,
                      &shot->camera);
    selection_clear(selection);
    selection->world = (struct world){subject->time, .detail = -1};
    selection->dresser = dress_sighting;
    selection->context = scenery;
    selection->covers_paint = scenery->inspection.heat;
    scenery->models_in_node = 0;
    const struct inspection *inspection = &scenery->inspection;
    scenery->heat_map = (struct heat_map){
        inspection_heat_by(inspection, subject->model),
        inspection->heat_scale > 0 ? inspection->heat_scale : heat_usual_scale(inspection->heat)};
    if (scenery->root_serial != subject->synthesis->serial) {
        scenery->root_serial = subject->synthesis->serial;
        scenery->root_tally = subject->synthesis->tally;
    }
    block_cache_begin(selection->cache, shot->stop);
    selection_start(selection, subject->synthesis, subject->model);
    shot->model = selection->model;
    const bool is_as_built = !has_details && !inspection_is_on(inspection);
    shot->lasting = (struct lasting_model){shot->model, is_as_built ? subject->serial : 0};
    if (!has_details)
        selection_settle(selection);
    else if (!refine(&scenery->refiner, selection, renderer_tile_pool(renderer), shot, size,
                     deadline))
        return false;
    if (!inspection->heat && !inspection->shows_flaws)
        return true;
    if (inspection->heat)
        shot->model = heated_model(scenery);
    if (inspection->shows_flaws && !show_flaws(scenery, subject, shot))
        return false;
    return !stop_requested(shot->stop);
}

bool scenery_is_complete(const struct scenery *scenery)
{
    for (size_t i = 0; i < scenery->selection.all.count; i++)
        if (scenery->selection.all.items[i]->state == SIGHTING_WAITING)
            return false;
    return true;
}

static void mark_box(struct model_joiner *marks, const struct bounds *bounds, uint32_t rgba)
{
    const struct frame frame = frame_around(bounds);
    struct model box = model_empty();
    if (is_within_reach(bounds->low) && is_within_reach(bounds->high) && marks->closed < MOST_MARKS)
        overlay_add_box(marks->geometry, &box, &frame, rgba);
    model_joiner_add(marks, &box);
}

/* Lays the octree's nodes, and a box around each block that failed, over the picture. */
static bool lay_marks(struct scenery *scenery, struct renderer *renderer, const struct shot *shot,
                      struct image *image)
{
    const struct inspection *inspection = &scenery->inspection;
    const struct selection *selection = &scenery->selection;
    struct model_joiner marks;
    geometry_free(&scenery->marks);
    model_joiner_start(&marks, &scenery->marks);
    const censuses nodes =
        inspection->shows_octree
            ? census_at_level(selection, selection_top_level(selection) - inspection->octree_tier)
            : (censuses){0};
    for (size_t i = 0; i < nodes.count; i++) {
        const struct bounds bounds = octant_bounds(nodes.items[i].node);
        mark_box(&marks, &bounds, nodes.items[i].first_failed ? FAILED_RGBA : NODE_RGBA);
    }
    free(nodes.items);
    for (size_t i = 0; i < selection->all.count; i++)
        if (selection->all.items[i]->failure)
            mark_box(&marks, &selection->all.items[i]->bounds, FAILED_RGBA);
    if (inspection->has_node) {
        const struct bounds bounds = octant_bounds(scenery_node(scenery));
        mark_box(&marks, &bounds, OVERLAY_RGBA);
    }
    const struct model model = model_joiner_finish(&marks);
    struct shot marked = *shot;
    marked.model = model_part(&scenery->marks, &model);
    return !marked.model ||
           overlay_draw(renderer, &marked, OVERLAY_LINES, image, &scenery->scratch);
}

static bool lay_open_edges(struct scenery *scenery, struct renderer *renderer,
                           const struct shot *shot, struct image *image)
{
    struct shot edges = *shot;
    edges.model = scenery->flaws.open_edges;
    edges.line_width = fmax(shot->line_width, 2 + MIN(image->width, image->height) / 600.0);
    return !scenery->inspection.shows_flaws || !edges.model ||
           overlay_draw(renderer, &edges, OVERLAY_LINES, image, &scenery->scratch);
}

bool scenery_draw(struct scenery *scenery, struct renderer *renderer, const struct shot *shot,
                  struct image *image)
{
    if (!render(renderer, shot, image) || !lay_open_edges(scenery, renderer, shot, image) ||
        !lay_marks(scenery, renderer, shot, image))
        return false;
    if (scenery->inspection.heat && shot->style.quality == QUALITY_GOOD &&
        image->height >= LEAST_FOR_LEGEND)
        heat_draw_legend(image, scenery->heat_map.scale);
    return true;
}
