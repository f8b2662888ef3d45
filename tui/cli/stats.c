#include "src/api/reports.h"
#include "tui/cli/block_stats.h"
#include "tui/cli/commands.h"
#include "tui/cli/edge_stats.h"
#include "tui/cli/mesh_stats.h"
#include "tui/cli/solid_stats.h"

#include <inttypes.h>
#include <stdlib.h>

enum { COLUMNS = 8 };

struct entry {
    const struct proc *proc; /* NULL for the total */
    struct proc_cost cost;
};

typedef ARRAY(struct entry) entries;

static int slowest_first(const void *first, const void *second)
{
    const double a = ((const struct entry *)first)->cost.seconds;
    const double b = ((const struct entry *)second)->cost.seconds;
    return (a < b) - (a > b);
}

/* The procedures that ran, and then the total. */
static entries list_costs(const struct job *job)
{
    entries list = {0};
    struct entry total = {0};
    for (size_t i = 0; i < job->program->procs.count; i++) {
        const struct entry entry = {job->program->procs.items[i], job->film.synthesis->costs[i]};
        proc_cost_add(&total.cost, &entry.cost);
        if (entry.cost.calls > 0)
            ARRAY_PUSH(NULL, &list, entry);
    }
    if (list.count > 1)
        qsort(list.items, list.count, sizeof *list.items, slowest_first);
    ARRAY_PUSH(NULL, &list, total);
    return list;
}

static void print_json_costs(struct text *out, const struct proc_cost *cost)
{
    text_format(out,
                "\"calls\": %" PRIu64 ", \"triangles\": %" PRIu64 ", \"lines\": %" PRIu64
                ", \"time_ms\": %.3f, "
                "\"depth\": %" PRIu64 ", \"stack_bytes\": %" PRIu64 ", \"control_bytes\": %" PRIu64
                ", \"geometry_bytes\": %" PRIu64 "}",
                cost->calls, cost->triangles, cost->lines, cost->seconds * 1000, cost->depth,
                cost->stack_bytes, cost->control_bytes, cost->geometry_bytes);
}

static void print_json(struct text *out, const entries *list, const struct budget *budget,
                       const struct store_figures *reuse)
{
    text_add(out, "{\"procedures\": [");
    for (size_t i = 0; i + 1 < list->count; i++) {
        const struct proc *proc = list->items[i].proc;
        const char *path = proc->module->document->source.path;
        text_add(out, i == 0 ? "\n  {\"name\": " : ",\n  {\"name\": ");
        text_add_quoted(out, proc->decl->name.text, strlen(proc->decl->name.text));
        text_add(out, ", \"file\": ");
        text_add_quoted(out, path, strlen(path));
        text_add(out, ", ");
        print_json_costs(out, &list->items[i].cost);
    }
    text_add(out, "],\n \"total\": {");
    print_json_costs(out, &ARRAY_LAST(list).cost);
    text_format(out, ",\n \"reused\": {\"results\": %" PRIu64 ", \"share\": %.3f}", reuse->reused,
                store_share_reused(reuse));
    text_format(out, ",\n \"peak\": {\"control_bytes\": %zu, \"geometry_bytes\": %zu},\n ",
                atomic_load(&budget->peak[BUDGET_CONTROL]),
                atomic_load(&budget->peak[BUDGET_GEOMETRY]));
}

static void add_figure(struct text *out, const struct proc_cost *cost, int column)
{
    const uint64_t figures[COLUMNS] = {
        cost->calls, cost->triangles,   cost->lines,         0,
        cost->depth, cost->stack_bytes, cost->control_bytes, cost->geometry_bytes};
    if (column == 3)
        text_format(out, "%.1f ms", cost->seconds * 1000);
    else if (column < 5)
        text_add_count(out, figures[column]);
    else
        text_add_size(out, figures[column]);
}

/* Column -1 has the names, and row -1 the titles. Returns the width. */
static size_t add_cell(struct text *out, const entries *list, ptrdiff_t row, int column)
{
    static const char *const titles[COLUMNS + 1] = {"procedure", "calls",   "triangles",
                                                    "lines",     "time",    "depth",
                                                    "stack",     "control", "geometry"};
    const size_t start = out->length;
    if (row < 0) {
        text_add(out, titles[column + 1]);
    } else if (column >= 0) {
        add_figure(out, &list->items[row].cost, column);
    } else {
        const char *name = list->items[row].proc ? list->items[row].proc->decl->name.text : "total";
        return text_add_printable(out, name, strlen(name));
    }
    return out->length - start;
}

static void print_table(struct text *out, const entries *list, const struct budget *budget,
                        const struct store_figures *reuse)
{
    struct text cell = {0};
    size_t widths[COLUMNS + 1] = {0};
    for (ptrdiff_t row = -1; row < (ptrdiff_t)list->count; row++) {
        for (int column = -1; column < COLUMNS; column++) {
            const size_t width = add_cell(&cell, list, row, column);
            widths[column + 1] = MAX(widths[column + 1], width);
        }
    }
    for (ptrdiff_t row = -1; row < (ptrdiff_t)list->count; row++) {
        text_repeat(out, ' ', widths[0] - add_cell(out, list, row, -1));
        for (int column = 0; column < COLUMNS; column++) {
            text_set_length(&cell, 0);
            add_cell(&cell, list, row, column);
            text_format(out, "  %*s", (int)widths[column + 1], cell.bytes);
        }
        text_add(out, "\n");
    }
    text_free(&cell);
    text_add(out, "\nAt its peak the budget held ");
    text_add_size(out, atomic_load(&budget->peak[BUDGET_CONTROL]));
    text_add(out, " for control data and ");
    text_add_size(out, atomic_load(&budget->peak[BUDGET_GEOMETRY]));
    text_add(out, " for geometry.\n");
    if (reuse->reused == 0)
        return;
    text_add(out, "The table counts every call. An ordinary run would have ");
    describe_reuse(out, reuse);
    text_add(out, ".\n");
}

/* Unless --node names another model, the tree is that of the root. */
static enum status synthesise_for_stats(struct job *job)
{
    struct analysis analysis = {0};
    job->analysis =
        job->options->tree_file && !job->options->settings.inspection.has_node ? &analysis : NULL;
    enum status status = job_synthesise(job, true);
    analysis_total(&analysis);
    if (status == STATUS_OK && job->analysis)
        status = write_tree(job, &analysis);
    analysis_free(&analysis);
    job->analysis = NULL;
    return status;
}

enum status run_stats(struct job *job)
{
    if (job->options->words.count > 1 || job->options->wants_closed)
        return report_mesh_stats(job);
    if (job->options->counts_edges)
        return report_edge_stats(job);
    const bool is_of_picture = job->options->settings.detail == DETAIL_AUTO;
    enum status status = job_compile(job, is_of_picture ? GOAL_MODEL : GOAL_COSTS);
    if (status == STATUS_OK)
        status = synthesise_for_stats(job);
    if (status == STATUS_OK && is_of_picture)
        status = job_choose_for_options(job);
    if (status != STATUS_OK || is_of_picture)
        return status == STATUS_OK ? report_block_stats(job) : status;
    entries list = list_costs(job);
    struct text out = {0};
    const struct store_figures reuse = store_figures(job->store);
    (job->options->json ? print_json : print_table)(&out, &list, &job->film.synthesis->budget,
                                                    &reuse);
    free(list.items);
    if (!add_solid_stats(job, &out)) {
        text_free(&out);
        return job_stopped(job);
    }
    if (job->options->json)
        text_add(&out, "}\n");
    return write_and_free("-", &out);
}
