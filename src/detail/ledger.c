#include "src/detail/ledger.h"

#include "src/base/memory.h"
#include "src/check/program.h"

#include <inttypes.h>
#include <stdlib.h>

/* NULL in the procedure's head. */
static const struct row *row_of(const struct proc *proc, const struct node *node)
{
    const struct proc_decl *decl = proc->owner->decl;
    size_t after = 0;
    for (size_t end = decl->rows.count; after < end;) {
        const size_t middle = (after + end) / 2;
        if (decl->rows.items[middle].at.begin <= node->at.begin)
            after = middle + 1;
        else
            end = middle;
    }
    return after > 0 ? &decl->rows.items[after - 1] : NULL;
}

const char *row_name_of(const struct proc *proc, const struct node *node)
{
    const struct row *row = row_of(proc, node);
    for (size_t i = 0; row && i < row->names.count; i++)
        if (strcmp(row->names.items[i].text, "_") != 0)
            return row->names.items[i].text;
    return "inputs";
}

static const char *path_of(const struct proc *proc)
{
    return proc->owner->module->document->source.path;
}

static struct hash account_key(const struct proc *proc, const char *row)
{
    struct hasher key = hasher_start();
    const char *const names[] = {path_of(proc), proc->owner->decl->name.text, row ? row : ""};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        hasher_add_bytes(&key, names[i], strlen(names[i]) + 1);
    return hasher_finish(&key);
}

struct account *ledger_account(struct ledger *ledger, const struct proc *proc,
                               const struct node *node)
{
    struct arena *arena = &ledger->arena;
    const struct proc_decl *decl = proc->owner->decl;
    const char *name = node ? row_name_of(proc, node) : NULL;
    const struct row *row = node ? row_of(proc, node) : NULL;
    const struct span at = row ? row->at : decl->name.at;
    const struct hash key = account_key(proc, name);
    struct account *account = hash_map_get(&ledger->by_key, key);
    if (!account) {
        account = ARENA_NEW(arena, struct account);
        *account = (struct account){arena_format(arena, "%s", decl->name.text),
                                    name ? arena_format(arena, "%s", name) : NULL,
                                    .path = arena_format(arena, "%s", path_of(proc))};
        hash_map_put(arena, &ledger->by_key, key, account);
        ARRAY_PUSH(arena, &ledger->accounts[node ? ACCOUNT_OF_ROW : ACCOUNT_OF_PROCEDURE], account);
    }
    if (account->line == 0 || account->offset != at.begin) {
        account->line = span_position(at).line;
        account->offset = at.begin;
    }
    return account;
}

void ledger_add_analysis(struct ledger *ledger, const struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->entries.count; i++) {
        const struct analysed *entry = &analysis->entries.items[i];
        cost_add(&ledger_account(ledger, proc_charged_for(entry), NULL)->cost, &entry->own);
        const struct cost of_row = cost_charged_to_row(entry);
        if (entry->node)
            cost_add(&ledger_account(ledger, entry->within, entry->node)->cost, &of_row);
    }
}

static bool is_idle(const struct account *account)
{
    return account->cost.operators == 0 && cost_bytes(&account->cost) == 0 &&
           account->cost.seconds == 0;
}

double cost_measured(const struct cost *cost, enum measure measure)
{
    const double figures[] = {(double)cost->triangles, (double)cost->operators,
                              1000 * cost->seconds, (double)cost_bytes(cost)};
    return figures[measure];
}

struct ranked {
    double figure;
    struct account *account;
};

static int costliest_first(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    if (a->figure != b->figure)
        return a->figure < b->figure ? 1 : -1;
    const int by_path = strcmp(a->account->path, b->account->path);
    return by_path ? by_path
                   : (a->account->line > b->account->line) - (a->account->line < b->account->line);
}

void ledger_sort(struct ledger *ledger, enum measure measure)
{
    for (enum account_kind kind = 0; kind < ACCOUNT_KINDS; kind++) {
        const accounts *list = &ledger->accounts[kind];
        struct ranked *ranks = memory_zeroed(list->count, sizeof *ranks);
        for (size_t i = 0; i < list->count; i++)
            ranks[i] =
                (struct ranked){cost_measured(&list->items[i]->cost, measure), list->items[i]};
        qsort(ranks, list->count, sizeof *ranks, costliest_first);
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = ranks[i].account;
        free(ranks);
    }
}

void add_cost_titles(struct text *out)
{
    text_format(out, "%10s %10s %9s %9s %9s", "operators", "triangles", "control", "geometry",
                "ms");
}

static void add_size_column(struct text *out, uint64_t bytes)
{
    static const char padding[] = "          ";
    const size_t start = out->length;
    text_add_size(out, bytes);
    text_splice(out, start, start, padding,
                strlen(padding) - MIN(out->length - start, strlen(padding) - 1));
}

void add_cost(struct text *out, const struct cost *cost)
{
    text_format(out, "%10" PRIu64 " %10" PRIu64, cost->operators, cost->triangles);
    add_size_column(out, cost->control_bytes);
    add_size_column(out, cost->geometry_bytes);
    text_format(out, " %9.3f", 1000 * cost->seconds);
}

void ledger_print(const struct ledger *ledger, enum account_kind kind, size_t most,
                  struct text *out)
{
    add_cost_titles(out);
    text_add(out, kind == ACCOUNT_OF_ROW ? "  row\n" : "  procedure\n");
    for (size_t i = 0; i < ledger->accounts[kind].count && most > 0; i++) {
        const struct account *account = ledger->accounts[kind].items[i];
        if (is_idle(account))
            continue;
        most--;
        const char *slash = strrchr(account->path, '/');
        const char *file = slash ? slash + 1 : account->path;
        add_cost(out, &account->cost);
        text_format(out, "  %s", account->procedure);
        if (account->row)
            text_format(out, ".%s", account->row);
        text_add(out, " (");
        text_add_printable(out, file, strlen(file));
        text_format(out, ":%" PRIu32 ")\n", account->line);
    }
}

static void add_member(struct text *out, const char *key, const char *value)
{
    text_format(out, "\"%s\": ", key);
    text_add_quoted(out, value, strlen(value));
    text_add(out, ", ");
}

void ledger_print_json(const struct ledger *ledger, enum account_kind kind, struct text *out)
{
    text_add(out, "[");
    for (size_t i = 0, count = 0; i < ledger->accounts[kind].count; i++) {
        const struct account *account = ledger->accounts[kind].items[i];
        if (is_idle(account))
            continue;
        text_add(out, count++ ? ",\n  {" : "\n  {");
        add_member(out, "procedure", account->procedure);
        if (account->row)
            add_member(out, "row", account->row);
        add_member(out, "file", account->path);
        text_format(out,
                    "\"line\": %" PRIu32 ", \"operators\": %" PRIu64 ", \"triangles\": %" PRIu64
                    ", \"control_bytes\": %" PRIu64 ", \"geometry_bytes\": %" PRIu64
                    ", \"time_ms\": %.3f}",
                    account->line, account->cost.operators, account->cost.triangles,
                    account->cost.control_bytes, account->cost.geometry_bytes,
                    1000 * account->cost.seconds);
    }
    text_add(out, "]");
}

void ledger_free(struct ledger *ledger)
{
    arena_free(&ledger->arena);
    *ledger = (struct ledger){0};
}
