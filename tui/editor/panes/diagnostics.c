/* The picture's figures, and the monitor of the threads that build its blocks. */
#include "src/detail/census.h"
#include "tui/editor/panes/panes.h"
#include "tui/editor/panes/widgets.h"

enum { LEGEND_STEPS = 12 };

static void draw_legend(struct flow *flow, const struct preview *preview)
{
    const struct inspection *inspection = &preview->inspection;
    const struct heat_map map = preview_heat_map(preview);
    struct pen pen = flow_line(flow);
    pen_format(&pen, TONE_BOLD, "%s ", heat_names[inspection->heat]);
    if (heat_is_by_account(map.by))
        pen_format(&pen, TONE_BOLD, "by %s ", heat_by_names[map.by]);
    pen_put(&pen, TONE_PLAIN, "0 ");
    for (int i = 0; i <= LEGEND_STEPS; i++)
        pen_swatch(&pen, heat_rgba((double)i / LEGEND_STEPS), 1);
    pen_format(&pen, TONE_PLAIN, " %g %s", map.scale, heat_unit(inspection->heat));
}

static void describe_spot(struct flow *flow, const struct preview *preview)
{
    const struct findings *findings = &preview->findings;
    const enum heat heat = preview->inspection.heat && preview->inspection.heat < HEAT_TIER
                               ? preview->inspection.heat
                               : HEAT_TRIANGLES;
    struct text words = {0};
    text_add(&words, preview->has_crosshair ? "crosshair: " : "middle: ");
    if (findings->spot_account.length > 0)
        text_add(&words, findings->spot_account.bytes);
    else if (findings->has_spot)
        text_format(&words, "%.6g %s in %s, tier %d, %s", findings->spot_heats[heat],
                    heat_unit(heat), findings->spot_name.bytes, findings->spot_node.node_tier,
                    sighting_state_names[(int)findings->spot_heats[HEAT_STATE]]);
    else
        text_add(&words, "nothing");
    flow_text(flow, TONE_LITERAL, words.bytes);
    flow_text(flow, TONE_PLAIN, text_string(&findings->hottest));
    text_set_length(&words, 0);
    if (findings->node.length > 0)
        text_format(&words, "node %s", findings->node.bytes);
    flow_text(flow, TONE_WIRE, words.bytes);
    text_free(&words);
}

static void describe_monitor(struct flow *flow, const struct preview *preview)
{
    const struct block_cache *cache = preview->drawing.cache;
    const struct monitor *monitor = &cache->monitor;
    struct text words = {0};
    text_format(&words, "%zu blocks in ", atomic_load(&monitor->blocks));
    text_add_size(&words, atomic_load(&cache->budget.total));
    text_format(&words, "; %zu hits, %zu misses, %zu queued", atomic_load(&monitor->hits),
                atomic_load(&monitor->misses), atomic_load(&monitor->queued));
    flow_text(flow, TONE_PLAIN, words.bytes);
    text_free(&words);
    for (int i = 0; i < MIN(preview->settings->threads, MONITOR_THREADS); i++) {
        const char *building = atomic_load(&monitor->building[i]);
        struct pen pen = flow_line(flow);
        pen_format(&pen, TONE_DIM, "thread %d: ", i + 1);
        pen_put(&pen, building ? TONE_KEY : TONE_DIM, building ? building : "idle");
    }
}

void draw_diagnostics(const struct preview *preview, struct rect box)
{
    struct pen title = draw_box(box, false);
    pen_put(&title, TONE_BOLD, " Diagnostics ");
    pen_format(&title, TONE_DIM, "%zu model%s ", preview->findings.models,
               plural(preview->findings.models));
    struct flow flow = {rect_inside(box), 0};
    if (preview->inspection.heat)
        draw_legend(&flow, preview);
    describe_spot(&flow, preview);
    describe_monitor(&flow, preview);
}

void draw_whereabouts(const struct whereabouts *whereabouts, struct rect box)
{
    struct pen title = draw_box(box, false);
    pen_format(&title, TONE_ERROR, " Still in %s ", whereabouts->procedure);
    pen_format(&title, TONE_DIM, "after %.1f s ", whereabouts->when - whereabouts->started);
    struct flow flow = {rect_inside(box), 0};
    struct text words = {0};
    text_add_count(&words, whereabouts->depth);
    text_format(&words, " call%s deep, with ", plural(whereabouts->depth));
    text_add_size(&words, whereabouts->bytes);
    text_add(&words, " of ");
    text_add_size(&words, whereabouts->limit);
    flow_text(&flow, TONE_BOLD, words.bytes);
    flow_text(&flow, TONE_PLAIN, whereabouts->chain);
    text_free(&words);
}
