#include "src/detail/tree.h"

#include "src/base/memory.h"
#include "src/detail/ledger.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_INDENT = 40, COSTLIEST_ROWS = 5 };

/* Into an entry, from another under the same call or from an input of that call. */
struct wire {
    uint32_t from;            /* 0 for an input */
    const struct node *input; /* or NULL */
    const char *name;         /* that the text gives it, or NULL */
};

typedef ARRAY(struct wire) wires;

static const char *input_name(const struct proc *proc, const struct node *input)
{
    return proc->decl->inputs.items[input->index].name.text;
}

/* Nobody wrote these, so they are shown as part of a wire. */
static bool is_conversion(const struct node *node)
{
    return node && node->kind == NODE_OPERATOR && node->op &&
           strcmp(node->op->name, "convert") == 0;
}

/* Constants, and rows that were never needed, give no wire. */
static void add_wire(const struct analysis *analysis, const struct analysed *entry,
                     const struct node *node, wires *found)
{
    const char *name = node->name;
    while (node->kind == NODE_VIEW || node->kind == NODE_OUTPUT || node->kind == NODE_ITEM ||
           node->kind == NODE_CARRIED || is_conversion(node)) {
        node = node->operands[0];
        name = name ? name : node->name;
    }
    const bool is_own = entry->within == analysis->entries.items[entry->parent].callee;
    const uint32_t from = analysis_find(analysis, entry->parent, node);
    if (node->kind == NODE_INPUT && is_own)
        ARRAY_PUSH(NULL, found, (struct wire){0, node, input_name(entry->within, node)});
    else if (from)
        ARRAY_PUSH(NULL, found, (struct wire){from, NULL, name});
}

static void find_wires(const struct analysis *analysis, const struct analysed *entry, wires *found)
{
    const struct node *node = entry->node;
    found->count = 0;
    if (!node)
        return;
    if (node->kind != NODE_COLLECT) {
        for (uint32_t i = 0; i < node->operand_count; i++)
            add_wire(analysis, entry, node->operands[i], found);
        return;
    }
    do {
        node = node->operands[node->operand_count - 1];
        add_wire(analysis, entry, node->operands[0], found);
    } while (node->kind != NODE_YIELD);
}

/* None of these needs escapes in Graphviz. */
static const char *name_of(const struct analysed *entry)
{
    if (entry->callee)
        return entry->callee->decl->name.text;
    switch (entry->node->kind) {
    case NODE_IF:
        return "if";
    case NODE_COLLECT:
        return "[for]";
    case NODE_DETAIL:
        return "detail";
    default:
        return entry->node->op->name;
    }
}

static bool is_recursive(const struct analysis *analysis, uint32_t number)
{
    return analysis->entries.items[number].counted_in != number;
}

static void add_title(struct text *out, const struct analysis *analysis, uint32_t number)
{
    const struct analysed *entry = &analysis->entries.items[number];
    text_add(out, name_of(entry));
    if (is_recursive(analysis, number)) {
        text_add(out, " again, counted above");
    } else if (entry->recurses) {
        text_add(out, ", recursing ");
        text_add_count(out, entry->deepest - entry->shallowest);
        text_add(out, " deep");
    }
}

static void describe_memory(const struct analysis *analysis, struct text *out)
{
    static const char *const kinds[MEMORY_KINDS] = {"parameters", "values", "operator state",
                                                    "geometry"};
    for (size_t i = 0; i < MEMORY_KINDS; i++) {
        text_format(out, "%s%s ", i ? ", " : "memory: ", kinds[i]);
        text_add_size(out, analysis->bytes[i]);
    }
}

/* The next entry from the top down, or 0. */
static uint32_t entry_after(const struct analysis *analysis, uint32_t at, size_t *depth)
{
    const struct analysed *entries = analysis->entries.items;
    if (entries[at].first_child) {
        ++*depth;
        return entries[at].first_child;
    }
    for (; at && !entries[at].sibling; --*depth)
        at = entries[at].parent;
    return entries[at].sibling;
}

static void add_figures(struct text *out, const struct analysed *entry, size_t depth)
{
    text_format(out, "%9" PRIu64 " ", entry->runs);
    add_cost(out, &entry->total);
    text_repeat(out, ' ', 2 + MIN(depth, MOST_INDENT));
}

void tree_print_summary(const struct analysis *analysis, uint64_t least_bytes, struct text *out)
{
    if (analysis->entries.count == 0)
        return;
    describe_memory(analysis, out);
    text_format(out, "\n%9s ", "calls");
    add_cost_titles(out);
    text_add(out, "  procedure\n");
    size_t depth = 0;
    uint32_t at = 0;
    do {
        const struct analysed *entry = &analysis->entries.items[at];
        if (!entry->callee || cost_bytes(&entry->total) < least_bytes)
            continue;
        add_figures(out, entry, depth);
        add_title(out, analysis, at);
        text_add(out, "\n");
    } while ((at = entry_after(analysis, at, &depth)));
    struct ledger ledger = {0};
    ledger_add_analysis(&ledger, analysis);
    ledger_sort(&ledger, MEASURE_BYTES);
    text_add(out, "\n");
    ledger_print(&ledger, ACCOUNT_OF_ROW, COSTLIEST_ROWS, out);
    ledger_free(&ledger);
}

static void add_wire_names(struct text *out, const struct analysis *analysis, const wires *found)
{
    for (size_t i = 0; i < found->count; i++) {
        const struct wire *wire = &found->items[i];
        text_format(out, "%s%s", i ? ", " : " <- ",
                    wire->name ? wire->name : name_of(&analysis->entries.items[wire->from]));
    }
}

void tree_print_operators(const struct analysis *analysis, struct text *out)
{
    if (analysis->entries.count == 0)
        return;
    text_format(out, "%9s ", "runs");
    add_cost_titles(out);
    text_add(out, "  row: operator <- wires\n");
    wires found = {0};
    size_t depth = 0;
    uint32_t at = 0;
    do {
        const struct analysed *entry = &analysis->entries.items[at];
        if (is_conversion(entry->node))
            continue;
        add_figures(out, entry, depth);
        if (entry->node)
            text_format(out, "%s: ", row_name_of(entry->within, entry->node));
        add_title(out, analysis, at);
        find_wires(analysis, entry, &found);
        add_wire_names(out, analysis, &found);
        text_add(out, "\n");
    } while ((at = entry_after(analysis, at, &depth)));
    free(found.items);
}

/* Calls are n0, n1 and so on, operators o, and inputs i. */
struct graph {
    const struct analysis *analysis;
    struct text *out;
    uint32_t *call_numbers; /* by entry */
    wires found;
};

static void add_id(const struct graph *graph, uint32_t number)
{
    if (graph->analysis->entries.items[number].callee)
        text_format(graph->out, "n%" PRIu32, graph->call_numbers[number]);
    else
        text_format(graph->out, "o%" PRIu32, number);
}

static void add_box(const struct graph *graph, uint32_t number)
{
    const struct analysed *entry = &graph->analysis->entries.items[number];
    struct text *out = graph->out;
    text_add(out, "    ");
    add_id(graph, number);
    text_add(out, " [label=\"");
    add_title(out, graph->analysis, number);
    if (entry->callee)
        text_format(out, "\\n%" PRIu64 " operators, ", entry->total.operators);
    else
        text_format(out, "\\n%" PRIu64 " run%s, ", entry->runs, plural(entry->runs));
    text_format(out, "%" PRIu64 " triangles, %.3f ms, ", entry->total.triangles,
                1000 * entry->total.seconds);
    text_add_size(out, cost_bytes(&entry->total));
    if (entry->node)
        text_format(out, "\\nin %s", row_name_of(entry->within, entry->node));
    text_add(out, entry->callee ? "\", style=bold];\n" : "\", style=rounded];\n");
}

static void add_wires(struct graph *graph, uint32_t number, struct pin_set *drawn_inputs)
{
    const struct analysed *entry = &graph->analysis->entries.items[number];
    struct text *out = graph->out;
    find_wires(graph->analysis, entry, &graph->found);
    for (size_t i = 0; i < graph->found.count; i++) {
        const struct wire *wire = &graph->found.items[i];
        if (wire->input && !pin_set_has(drawn_inputs, wire->input->index)) {
            pin_set_add(drawn_inputs, wire->input->index);
            text_format(out, "    i%" PRIu32 "_%" PRIu32 " [label=\"%s\", shape=ellipse];\n",
                        entry->parent, wire->input->index, wire->name);
        }
        text_add(out, "    ");
        if (wire->input)
            text_format(out, "i%" PRIu32 "_%" PRIu32, entry->parent, wire->input->index);
        else
            add_id(graph, wire->from);
        text_add(out, " -> ");
        add_id(graph, number);
        if (wire->name && !wire->input)
            text_format(out, " [label=\"%s\"]", wire->name);
        text_add(out, ";\n");
    }
}

/* What happens in a call lies in one frame. */
static void add_cluster(struct graph *graph, uint32_t call)
{
    const struct analysed *entries = graph->analysis->entries.items;
    struct pin_set drawn_inputs = {0};
    text_format(graph->out, "  subgraph cluster_n%" PRIu32 " {\n    label=\"%s\";\n",
                graph->call_numbers[call], name_of(&entries[call]));
    for (uint32_t at = entries[call].first_child; at; at = entries[at].sibling) {
        if (is_conversion(entries[at].node))
            continue;
        add_box(graph, at);
        add_wires(graph, at, &drawn_inputs);
    }
    text_add(graph->out, "  }\n");
}

void tree_print_graph(const struct analysis *analysis, struct text *out)
{
    const struct analysed *entries = analysis->entries.items;
    const uint32_t count = (uint32_t)analysis->entries.count;
    struct graph graph = {analysis, out, .call_numbers = memory_zeroed(count, sizeof(uint32_t))};
    for (uint32_t i = 0, calls = 0; i < count; i++)
        if (entries[i].callee)
            graph.call_numbers[i] = calls++;
    text_add(out, "digraph calls {\n  rankdir=LR;\n  node [shape=box];\n  label=\"");
    describe_memory(analysis, out);
    text_add(out, "\";\n");
    if (count > 0)
        add_box(&graph, 0);
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].first_child)
            add_cluster(&graph, i);
    for (uint32_t i = 1; i < count; i++)
        if (entries[i].callee)
            text_format(
                out, "  n%" PRIu32 " -> n%" PRIu32 " [label=\"%" PRIu64 "\", style=dashed];\n",
                graph.call_numbers[entries[i].parent], graph.call_numbers[i], entries[i].runs);
    text_add(out, "}\n");
    free(graph.call_numbers);
    free(graph.found.items);
}
