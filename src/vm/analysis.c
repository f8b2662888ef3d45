#include "src/vm/analysis.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_ENTRIES = 2000, MOST_INDENT = 40 };

uint32_t analysis_enter(struct analysis *analysis, uint32_t parent, const struct node *site,
                        const struct proc *proc)
{
    uint32_t last = 0;
    for (uint32_t i = site ? analysis->calls.items[parent].first_child : 0; i;
         i = analysis->calls.items[i].sibling) {
        if (analysis->calls.items[i].site == site)
            return i;
        last = i;
    }
    if (analysis->calls.count == MOST_ENTRIES || (!site && analysis->calls.count > 0))
        return parent;
    const uint32_t added = (uint32_t)analysis->calls.count;
    ARRAY_PUSH(NULL, &analysis->calls, (struct analysed_call){site, proc, parent, .calls = !site});
    if (site)
        *(last ? &analysis->calls.items[last].sibling
               : &analysis->calls.items[parent].first_child) = added;
    return added;
}

void analysis_total(struct analysis *analysis)
{
    for (size_t i = analysis->calls.count; i-- > 1;) {
        const struct analysed_call *call = &analysis->calls.items[i];
        struct analysed_call *parent = &analysis->calls.items[call->parent];
        parent->operators += call->operators;
        parent->triangles += call->triangles;
        parent->seconds += call->seconds;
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

void analysis_print(const struct analysis *analysis, struct text *out)
{
    const struct analysed_call *calls = analysis->calls.items;
    describe_memory(analysis, out);
    text_format(out, "\n%9s %10s %10s %9s  procedure\n", "calls", "operators", "triangles", "ms");
    for (uint32_t at = 0, depth = 0; analysis->calls.count > 0;) {
        text_format(out, "%9" PRIu64 " %10" PRIu64 " %10" PRIu64 " %9.3f  %*s%s\n", calls[at].calls,
                    calls[at].operators, calls[at].triangles, 1000 * calls[at].seconds,
                    (int)MIN(depth, MOST_INDENT), "", calls[at].proc->decl->name.text);
        if (calls[at].first_child) {
            at = calls[at].first_child;
            depth++;
            continue;
        }
        for (; at && !calls[at].sibling; depth--)
            at = calls[at].parent;
        if (!at)
            return;
        at = calls[at].sibling;
    }
}

/* A procedure's name is letters and digits, so it needs no escapes. */
void analysis_print_graph(const struct analysis *analysis, struct text *out)
{
    text_add(out, "digraph calls {\n  rankdir=LR;\n  node [shape=box];\n  label=\"");
    describe_memory(analysis, out);
    text_add(out, "\";\n");
    for (uint32_t i = 0; i < analysis->calls.count; i++) {
        const struct analysed_call *call = &analysis->calls.items[i];
        text_format(out,
                    "  n%" PRIu32 " [label=\"%s\\n%" PRIu64 " operators, %" PRIu64
                    " triangles, %.3f ms\"];\n",
                    i, call->proc->decl->name.text, call->operators, call->triangles,
                    1000 * call->seconds);
        if (i > 0)
            text_format(out, "  n%" PRIu32 " -> n%" PRIu32 " [label=\"%" PRIu64 "\"];\n",
                        call->parent, i, call->calls);
    }
    text_add(out, "}\n");
}

void analysis_free(struct analysis *analysis)
{
    free(analysis->calls.items);
    *analysis = (struct analysis){0};
}
