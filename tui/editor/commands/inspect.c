/* The diagnostics of details: heat maps, tiers, the octree's nodes and analysis. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static struct inspection *changed_inspection(struct editor *editor)
{
    editor->preview.shows_diagnostics = true;
    preview_changed(&editor->preview);
    return &editor->preview.inspection;
}

COMMAND(toggle_diagnostics)
{
    editor->preview.shows_diagnostics = !editor->preview.shows_diagnostics;
}

COMMAND(next_heat)
{
    struct inspection *inspection = changed_inspection(editor);
    double *scales = editor->preview.heat_scales;
    scales[inspection->heat] = inspection->heat_scale;
    do
        inspection->heat = (inspection->heat + 1) % HEAT_COUNT;
    while (inspection->heat && heat_is_by_account(inspection->heat_by) &&
           !heat_adds_up(inspection->heat));
    inspection->heat_scale = scales[inspection->heat];
    workspace_say(&editor->workspace, TONE_PLAIN, "Heat: %s", heat_names[inspection->heat]);
}

COMMAND(next_heat_by)
{
    const enum heat_by by = preview_heat_map(&editor->preview).by;
    struct inspection *inspection = changed_inspection(editor);
    inspection->heat_by = by == HEAT_BY_ROW ? HEAT_BY_MODEL : by + 1;
    if (!heat_adds_up(inspection->heat))
        inspection->heat = HEAT_TRIANGLES;
    inspection->heat_scale = 0;
    memset(editor->preview.heat_scales, 0, sizeof editor->preview.heat_scales);
    workspace_say(&editor->workspace, TONE_PLAIN, "Heat: %s by %s", heat_names[inspection->heat],
                  heat_by_names[inspection->heat_by]);
}

COMMAND(dial_heat)
{
    const struct heat_map map = preview_heat_map(&editor->preview);
    struct inspection *inspection = changed_inspection(editor);
    if (heat_is_by_account(map.by))
        inspection->heat_by = map.by;
    inspection->heat_scale = CLAMP(ldexp(map.scale, argument), 1e-9, 1e15);
    workspace_say(&editor->workspace, TONE_PLAIN, "Red from %g", inspection->heat_scale);
}

COMMAND(step_tier)
{
    struct inspection *inspection = changed_inspection(editor);
    const int tier = inspection->shows_one_tier ? inspection->tier : inspection->octree_tier;
    inspection->tier = CLAMP(tier + argument, 0, editor->preview.findings.deepest_tier);
    inspection->octree_tier = inspection->tier;
    workspace_say(&editor->workspace, TONE_PLAIN, "Tier %d of %d", inspection->tier,
                  editor->preview.findings.deepest_tier);
}

/* It starts at the tier of what the picture's middle shows. */
static void toggle_tiered(struct editor *editor, bool *is_shown)
{
    struct inspection *inspection = &editor->preview.inspection;
    if (!inspection->shows_one_tier && !inspection->shows_octree) {
        inspection->tier = editor->preview.findings.spot_node.node_tier;
        inspection->octree_tier = inspection->tier;
    }
    *is_shown = !*is_shown;
    command_step_tier(editor, 0);
}

COMMAND(toggle_tier)
{
    toggle_tiered(editor, &editor->preview.inspection.shows_one_tier);
}

COMMAND(toggle_octree)
{
    toggle_tiered(editor, &editor->preview.inspection.shows_octree);
}

/* Whether the highlighted node is the other's or lies around it. */
static bool holds_node(const struct inspection *outer, const struct inspection *inner)
{
    const double *a = outer->node_at;
    const double *b = inner->node_at;
    return outer->has_node && octant_holds((struct octant){-outer->node_tier, {a[0], a[1], a[2]}},
                                           (struct octant){-inner->node_tier, {b[0], b[1], b[2]}});
}

COMMAND(highlight_node)
{
    const struct findings *findings = &editor->preview.findings;
    struct inspection *inspection = changed_inspection(editor);
    inspection->only_model = 0;
    if (findings->has_spot && !holds_node(inspection, &findings->spot_node)) {
        inspection->has_node = true;
        inspection->node_tier = findings->spot_node.node_tier;
        memcpy(inspection->node_at, findings->spot_node.node_at, sizeof inspection->node_at);
    } else if (inspection->has_node && inspection->node_tier > 0) {
        inspection->node_tier--;
        for (int i = 0; i < 3; i++)
            inspection->node_at[i] = floor(inspection->node_at[i] / 2);
    } else {
        inspection->has_node = false;
        inspection->shows_only_node = false;
    }
}

COMMAND(isolate)
{
    struct inspection *inspection = changed_inspection(editor);
    const uint64_t models = editor->preview.findings.models_in_node;
    inspection->only_model += inspection->shows_only_node;
    inspection->shows_only_node = inspection->only_model <= models;
    inspection->only_model = inspection->shows_only_node ? inspection->only_model : 0;
    if (inspection->only_model)
        workspace_say(&editor->workspace, TONE_PLAIN,
                      "Only model %" PRIu64 " of the node's %" PRIu64, inspection->only_model,
                      models);
    else
        workspace_say(&editor->workspace, TONE_PLAIN,
                      inspection->shows_only_node ? "Only this node" : "Every node");
}

COMMAND(analyse)
{
    orders_pick(editor, PICK_ANALYSIS, editor->preview.crosshair, NULL);
}

COMMAND(failed_block)
{
    orders_pick(editor, PICK_FAILURE, editor->preview.crosshair, NULL);
}

COMMAND(stop_inspecting)
{
    *changed_inspection(editor) = (struct inspection){0};
    editor->preview.shows_diagnostics = false;
}
