#include "tui/cli/block_stats.h"

#include "src/detail/inquest.h"
#include "src/detail/tree.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_FAILURES_ANALYSED = 3, MOST_ACCOUNTS_SHOWN = 20 };

struct listing {
    const struct selection *selection;
    bool json;
    struct text out;
    size_t count;
};

static void add_json_census(struct text *out, const struct census *census)
{
    text_format(out,
                "\"models\": %" PRIu64 ", \"own_models\": %" PRIu64 ", \"triangles\": %" PRIu64
                ", \"time_ms\": %.3f, \"bytes\": %" PRIu64 ", \"error\": ",
                census->models, census->own_models, census->triangles, 1000 * census->seconds,
                census->bytes);
    const char *error =
        census->first_failed ? census->first_failed->failure->failure.message : NULL;
    if (error)
        text_add_quoted(out, error, strlen(error));
    text_add(out, error ? "}" : "null}");
}

static void add_node(struct listing *listing, const struct census *census)
{
    struct text *out = &listing->out;
    text_add(out, !listing->json     ? "node "
                  : listing->count++ ? ",\n  {\"node\": ["
                                     : "\n  {\"node\": [");
    add_node_name(out, listing->selection, census->node);
    text_add(out, listing->json ? "], " : ": ");
    (listing->json ? add_json_census : add_census)(out, census);
    text_add(out, listing->json ? "" : "\n");
}

static void add_tiers(struct listing *listing)
{
    const struct selection *selection = listing->selection;
    const int top = selection_top_level(selection);
    text_add(&listing->out, listing->json ? "{\"tiers\": ["
                                          : "tier      edge    models   triangles        time\n");
    int lowest = top;
    for (size_t i = 0; i < selection->resolved.count; i++)
        lowest = MIN(lowest, sighting_octant(selection->resolved.items[i]).level);
    for (int level = top; level >= lowest; level--) {
        struct census tier = {0};
        for (size_t i = 0; i < selection->resolved.count; i++) {
            const struct sighting *sighting = selection->resolved.items[i];
            if (MIN(sighting_octant(sighting).level, top) != level)
                continue;
            tier.models++;
            tier.triangles += sighting_triangles(sighting);
            tier.seconds += sighting_tally(sighting).seconds;
        }
        text_add(&listing->out, listing->json && level < top ? "," : "");
        text_format(&listing->out,
                    listing->json ? "\n  {\"tier\": %d, \"edge\": %g, \"models\": %" PRIu64
                                    ", \"triangles\": %" PRIu64 ", \"time_ms\": %.3f}"
                                  : "%4d %9g %9" PRIu64 " %11" PRIu64 " %8.1f ms\n",
                    top - level, ldexp(1, level), tier.models, tier.triangles, 1000 * tier.seconds);
    }
}

enum status write_tree(struct job *job, const struct analysis *analysis)
{
    if (job_check_outputs(job, NULL) != STATUS_OK)
        return STATUS_FAULT;
    struct text graph = {0};
    tree_print_graph(analysis, &graph);
    return write_and_free(job->options->tree_file, &graph);
}

static enum status analyse_model(struct job *job, struct listing *listing)
{
    const struct sighting *sighting =
        model_of_node(listing->selection, scenery_node(job->viewer.scenery),
                      MAX(job->options->settings.inspection.only_model, 1));
    if (!sighting)
        return report_error(STATUS_USAGE,
                            "that node has no such model; --octree TIER lists the nodes");
    struct inquest inquest;
    inquest_hold(&inquest, listing->selection, sighting);
    if (!listing->json) {
        inquest_print(&inquest, listing->selection, sighting, &listing->out);
        text_add(&listing->out, "\n");
        tree_print_operators(&inquest.analysis, &listing->out);
    }
    const enum status status =
        job->options->tree_file ? write_tree(job, &inquest.analysis) : STATUS_OK;
    analysis_free(&inquest.analysis);
    return status;
}

static void add_failures(struct listing *listing)
{
    const struct selection *selection = listing->selection;
    size_t count = 0;
    text_add(&listing->out, listing->json ? ",\n \"failures\": [" : "");
    for (size_t i = 0; i < selection->resolved.count && count < MOST_FAILURES_ANALYSED; i++) {
        const struct sighting *sighting = selection->resolved.items[i];
        if (!sighting->failure || sighting_was_crowded_out(sighting))
            continue;
        struct inquest inquest;
        inquest_hold(&inquest, selection, sighting);
        text_add(&listing->out, listing->json && count > 0 ? ",\n" : "\n");
        if (listing->json)
            inquest_print_json(&inquest, selection, sighting, &listing->out);
        else
            inquest_print(&inquest, selection, sighting, &listing->out);
        analysis_free(&inquest.analysis);
        count++;
    }
    text_add(&listing->out, listing->json ? "]" : "");
}

static void add_accounts(struct listing *listing, const struct scenery *scenery)
{
    const enum account_kind kind = heat_account_kind(scenery->heat_map.by);
    if (!heat_is_by_account(scenery->heat_map.by))
        return;
    if (listing->json) {
        text_format(&listing->out, ",\n \"%s\": ", kind == ACCOUNT_OF_ROW ? "rows" : "procedures");
        ledger_print_json(&scenery->audit.ledger, kind, &listing->out);
    } else {
        text_add(&listing->out, "\n");
        ledger_print(&scenery->audit.ledger, kind, MOST_ACCOUNTS_SHOWN, &listing->out);
    }
}

enum status report_block_stats(struct job *job)
{
    const struct inspection *inspection = &job->options->settings.inspection;
    struct listing listing = {&job->viewer.scenery->selection, .json = job->options->json};
    const struct selection *selection = listing.selection;
    add_tiers(&listing);
    text_add(&listing.out, listing.json ? "],\n \"nodes\": [" : "");
    const censuses nodes =
        inspection->shows_octree
            ? census_at_level(selection, selection_top_level(selection) - inspection->octree_tier)
            : (censuses){0};
    for (size_t i = 0; i < nodes.count; i++)
        add_node(&listing, &nodes.items[i]);
    free(nodes.items);
    if (inspection->has_node) {
        const struct octant node = scenery_node(job->viewer.scenery);
        const struct census census = census_of(selection, &node);
        add_node(&listing, &census);
    }
    const struct census total = census_of(selection, NULL);
    text_add(&listing.out, listing.json ? "],\n \"total\": {" : "total: ");
    (listing.json ? add_json_census : add_census)(&listing.out, &total);
    text_add(&listing.out, listing.json ? "" : "\n");
    add_accounts(&listing, job->viewer.scenery);
    const bool names_model =
        inspection->has_node && (inspection->only_model || job->options->tree_file);
    if (listing.json || !names_model)
        add_failures(&listing);
    text_add(&listing.out, listing.json ? "}\n" : "");
    const enum status analysed = names_model ? analyse_model(job, &listing) : STATUS_OK;
    const enum status written = write_and_free("-", &listing.out);
    return analysed != STATUS_OK  ? analysed
           : written != STATUS_OK ? written
                                  : job_report_blocks(job);
}
