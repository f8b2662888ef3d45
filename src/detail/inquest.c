#include "src/detail/inquest.h"

#include "src/detail/census.h"
#include "src/detail/ledger.h"
#include "src/detail/tree.h"

#include <inttypes.h>

#define MOST_FAILED_BYTES ((size_t)256 << 20)

/* Of a run that has taken all the memory, calls that took less than this share are not shown. */
enum { SLIGHT_SHARE = 100 };

void inquest_hold(struct inquest *inquest, const struct selection *selection,
                  const struct sighting *sighting)
{
    const struct detail *detail = sighting->request.detail;
    const struct cached_block *failed = sighting->failed_block;
    struct synth_options options = selection->cache->options;
    const size_t room = failed && failed->room ? failed->room : options.memory;
    *inquest = (struct inquest){0};
    options.profile = true;
    options.analysis = &inquest->analysis;
    options.budget = NULL;
    options.lookout = NULL;
    options.memory = failed ? MIN(room, MOST_FAILED_BYTES) : room;
    struct synthesis *host = detail ? synthesis_empty(detail_tapes(detail), &options)
                                    : synthesise(sighting->tapes, &options);
    if (detail) {
        const struct world world = failed ? failed->world : block_world(&sighting->request);
        inquest->analysis.bytes[MEMORY_PARAMETERS] = detail_bytes(detail);
        branch_build(host, detail, &world);
    }
    inquest->was_cut_short = options.memory < room && atomic_load(&host->budget.spent);
    synthesis_free(host);
    analysis_total(&inquest->analysis);
}

struct tally inquest_recount(const struct selection *selection, const struct sighting *sighting)
{
    const struct detail *detail = sighting->request.detail;
    struct synth_options options = selection->cache->options;
    options.store = NULL;
    options.budget = NULL;
    options.lookout = NULL;
    options.world.time = selection->world.time;
    struct synthesis *host = detail ? synthesis_empty(detail_tapes(detail), &options)
                                    : synthesise(sighting->tapes, &options);
    struct tally tally = host->succeeded ? host->tally : sighting_tally(sighting);
    if (detail) {
        const struct world world = block_world(&sighting->request);
        const struct branch branch = branch_build(host, detail, &world);
        tally = branch.failure.message ? tally : branch.tally;
    }
    synthesis_free(host);
    return tally;
}

static void print_failure(struct text *out, const struct selection *selection,
                          const struct sighting *sighting)
{
    const struct tally tally = sighting_tally(sighting);
    const char *message = sighting->failure->failure.message;
    add_model_options(out, selection, sighting);
    text_add(out, " failed: ");
    text_add_printable(out, message, strlen(message));
    text_add(out, "\nby then: ");
    text_add_count(out, tally.operators);
    text_add(out, " operators, ");
    text_add_count(out, tally.triangles);
    text_add(out, " triangles, ");
    text_add_size(out, tally.bytes);
    text_add(out, " of lists and geometry (freed or not), ");
    text_add_count(out, tally.depth);
    text_format(out, " calls deep, %.1f ms\n", 1000 * tally.seconds);
}

void inquest_print(const struct inquest *inquest, const struct selection *selection,
                   const struct sighting *sighting, struct text *out)
{
    if (sighting->failure)
        print_failure(out, selection, sighting);
    if (inquest->was_cut_short) {
        text_add(out, "what follows is the first ");
        text_add_size(out, MOST_FAILED_BYTES);
        text_add(out, " of that run\n");
    }
    const struct analysis *analysis = &inquest->analysis;
    const bool ran_out = sighting->failed_block && sighting->failed_block->room;
    tree_print_summary(analysis,
                       ran_out && analysis->entries.count
                           ? cost_bytes(&analysis->entries.items[0].total) / SLIGHT_SHARE
                           : 0,
                       out);
}

void inquest_print_json(const struct inquest *inquest, const struct selection *selection,
                        const struct sighting *sighting, struct text *out)
{
    const struct tally tally = sighting_tally(sighting);
    const char *message = sighting->failure->failure.message;
    text_add(out, "{\"node\": [");
    add_node_name(out, selection, sighting_octant(sighting));
    text_format(out, "], \"model\": %" PRIu64 ", \"error\": ", number_in_node(selection, sighting));
    text_add_quoted(out, message, strlen(message));
    text_format(out,
                ", \"operators\": %" PRIu64 ", \"triangles\": %" PRIu64 ", \"bytes\": %" PRIu64
                ", \"depth\": %" PRIu64
                ", \"time_ms\": %.3f, \"cut_short\": %s,\n \"procedures\": ",
                tally.operators, tally.triangles, tally.bytes, tally.depth, 1000 * tally.seconds,
                inquest->was_cut_short ? "true" : "false");
    struct ledger ledger = {0};
    ledger_add_analysis(&ledger, &inquest->analysis);
    ledger_sort(&ledger, MEASURE_BYTES);
    ledger_print_json(&ledger, ACCOUNT_OF_PROCEDURE, out);
    text_add(out, ",\n \"rows\": ");
    ledger_print_json(&ledger, ACCOUNT_OF_ROW, out);
    text_add(out, "}");
    ledger_free(&ledger);
}
