#include "tui/editor/work/findings.h"

#include "src/check/node.h"
#include "src/detail/census.h"
#include "src/model/visit.h"

#include <string.h>

static void take_spot(struct findings *findings, const struct selection *selection,
                      const struct sighting *sighting)
{
    const struct octant node = sighting_octant(sighting);
    findings->spot_node.node_tier = selection_top_level(selection) - node.level;
    memcpy(findings->spot_node.node_at, node.at, sizeof node.at);
    for (int heat = 0; heat < HEAT_COUNT; heat++)
        findings->spot_heats[heat] = heat_of((enum heat)heat, selection, sighting);
    text_add(&findings->spot_name, sighting->request.detail
                                       ? detail_proc(sighting->request.detail)->decl->name.text
                                       : "the root");
}

static void add_account(struct text *out, enum heat heat, const struct account *account)
{
    text_format(out, "%.6g %s in %s", heat_of_account(heat, account), heat_unit(heat),
                account->procedure);
    if (account->row)
        text_format(out, ".%s", account->row);
}

static void take_hottest(struct findings *findings, const struct scenery *scenery)
{
    enum { MOST_NAMED = 3 };
    const accounts *all = &scenery->audit.ledger.accounts[heat_account_kind(scenery->heat_map.by)];
    for (size_t i = 0; i < MIN(all->count, MOST_NAMED); i++) {
        text_add(&findings->hottest, i ? ", " : "hottest: ");
        add_account(&findings->hottest, scenery->inspection.heat, all->items[i]);
    }
}

void findings_take(struct findings *findings, const struct viewer *viewer, const double spot[2])
{
    const struct scenery *scenery = viewer->scenery;
    const struct shot *shot = &viewer->chosen.shot;
    const int *size = viewer->chosen.size;
    const struct selection *selection = &scenery->selection;
    findings_free(findings);
    findings->triangles = shot->model->triangles;
    findings->lines = shot->model->lines;
    findings->models = selection->resolved.count;
    findings->is_incomplete = !scenery_is_complete(scenery);
    for (size_t i = 0; i < selection->resolved.count; i++)
        findings->deepest_tier =
            MAX(findings->deepest_tier,
                (int)heat_of(HEAT_TIER, selection, selection->resolved.items[i]));
    const struct sighting *failed = selection_failures(selection, &findings->failures);
    if (failed) {
        text_add(&findings->failure, failed->failure->failure.message);
        findings->verdicts = selection_verdicts(selection);
    }
    findings->heat_map = scenery->heat_map;
    if (scenery->inspection.has_node) {
        const struct octant node = scenery_node(scenery);
        const struct census census = census_of(selection, &node);
        add_node_name(&findings->node, selection, node);
        text_add(&findings->node, ": ");
        add_census(&findings->node, &census);
        findings->models_in_node = scenery->models_in_node;
    }
    uint64_t order;
    findings->has_spot = render_pick_point(
        shot, size[0], size[1], MIN((int)(spot[0] * size[0]), size[0] - 1),
        MIN((int)(spot[1] * size[1]), size[1] - 1), &order, &findings->spot_point);
    const bool is_by_account = heat_is_by_account(scenery->heat_map.by);
    if (is_by_account)
        take_hottest(findings, scenery);
    if (!findings->has_spot)
        return;
    const struct sighting *sighting = selection_sighting_at(selection, order);
    take_spot(findings, selection, sighting);
    const struct account *account =
        is_by_account ? audit_account_of(&viewer->scenery->audit, sighting,
                                         primitive_at(shot->model, order).primitive.maker,
                                         heat_account_kind(scenery->heat_map.by))
                      : NULL;
    if (account)
        add_account(&findings->spot_account, scenery->inspection.heat, account);
}

void findings_free(struct findings *findings)
{
    text_free(&findings->failure);
    text_free(&findings->node);
    text_free(&findings->spot_name);
    text_free(&findings->spot_account);
    text_free(&findings->hottest);
    *findings = (struct findings){0};
}
