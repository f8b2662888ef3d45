#include "tui/editor/work/findings.h"

#include "src/check/node.h"
#include "src/detail/census.h"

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
    if (failed)
        text_add(&findings->failure, failed->failure->failure.message);
    if (scenery->inspection.has_node) {
        const struct octant node = scenery_node(scenery);
        const struct census census = census_of(selection, &node);
        add_node_name(&findings->node, selection, node);
        text_add(&findings->node, ": ");
        add_census(&findings->node, &census);
        findings->models_in_node = scenery->models_in_node;
    }
    uint64_t order;
    findings->has_spot =
        render_pick(shot, size[0], size[1], MIN((int)(spot[0] * size[0]), size[0] - 1),
                    MIN((int)(spot[1] * size[1]), size[1] - 1), &order);
    if (findings->has_spot)
        take_spot(findings, selection, selection_sighting_at(selection, order));
}

void findings_free(struct findings *findings)
{
    text_free(&findings->failure);
    text_free(&findings->node);
    text_free(&findings->spot_name);
    *findings = (struct findings){0};
}
