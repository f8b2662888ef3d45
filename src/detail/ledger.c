#include "src/detail/ledger.h"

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

struct hash account_key(const struct proc *proc, const char *row)
{
    struct hasher key = hasher_start();
    const char *const names[] = {path_of(proc), proc->owner->decl->name.text, row ? row : ""};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        hasher_add_bytes(&key, names[i], strlen(names[i]) + 1);
    return hasher_finish(&key);
}

const struct account *ledger_find(const struct ledger *ledger, struct hash key)
{
    return hash_map_get(&ledger->by_key, key);
}

void ledger_add_account(struct ledger *ledger, const struct account *account)
{
    struct arena *arena = &ledger->arena;
    struct account *own = hash_map_get(&ledger->by_key, account->key);
    if (own) {
        cost_add(&own->cost, &account->cost);
        return;
    }
    own = arena_copy(arena, account, sizeof *account);
    own->procedure = arena_string(arena, own->procedure, strlen(own->procedure));
    own->path = arena_string(arena, own->path, strlen(own->path));
    if (own->row)
        own->row = arena_string(arena, own->row, strlen(own->row));
    hash_map_put(arena, &ledger->by_key, own->key, own);
    ARRAY_PUSH(arena, &ledger->accounts[own->row ? ACCOUNT_OF_ROW : ACCOUNT_OF_PROCEDURE], own);
}

/* With a NULL node, to the whole procedure. */
static void charge(struct ledger *ledger, const struct proc *proc, const struct node *node,
                   const struct cost *cost)
{
    const struct proc_decl *decl = proc->owner->decl;
    const char *name = node ? row_name_of(proc, node) : NULL;
    struct account account = {account_key(proc, name), decl->name.text, name, path_of(proc),
                              .cost = *cost};
    if (!ledger_find(ledger, account.key)) {
        const struct row *row = node ? row_of(proc, node) : NULL;
        account.line = span_position(row ? row->at : decl->name.at).line;
    }
    ledger_add_account(ledger, &account);
}

void ledger_add_analysis(struct ledger *ledger, const struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->entries.count; i++) {
        const struct analysed *entry = &analysis->entries.items[i];
        charge(ledger, entry->callee ? entry->callee : entry->within, NULL, &entry->own);
        if (entry->node)
            charge(ledger, entry->within, entry->node, &entry->own);
    }
}

double cost_measured(const struct cost *cost, enum measure measure)
{
    const double figures[] = {(double)cost->triangles, (double)cost->operators, cost->seconds,
                              (double)cost->bytes};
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
        struct ranked *ranks = ARENA_ARRAY(&ledger->arena, struct ranked, list->count);
        for (size_t i = 0; i < list->count; i++)
            ranks[i] =
                (struct ranked){cost_measured(&list->items[i]->cost, measure), list->items[i]};
        qsort(ranks, list->count, sizeof *ranks, costliest_first);
        for (size_t i = 0; i < list->count; i++)
            list->items[i] = ranks[i].account;
    }
}

void add_cost_titles(struct text *out)
{
    text_format(out, "%10s %10s %10s %9s", "operators", "triangles", "memory", "ms");
}

void add_cost(struct text *out, const struct cost *cost)
{
    enum { COLUMN = 10 };
    text_format(out, "%10" PRIu64 " %10" PRIu64 " ", cost->operators, cost->triangles);
    const size_t start = out->length;
    text_add_size(out, cost->bytes);
    text_splice(out, start, start, "          ", COLUMN - MIN(out->length - start, COLUMN));
    text_format(out, " %9.3f", 1000 * cost->seconds);
}

void ledger_print(const struct ledger *ledger, enum account_kind kind, size_t most,
                  struct text *out)
{
    add_cost_titles(out);
    text_add(out, kind == ACCOUNT_OF_ROW ? "  row\n" : "  procedure\n");
    for (size_t i = 0; i < MIN(most, ledger->accounts[kind].count); i++) {
        const struct account *account = ledger->accounts[kind].items[i];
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
    for (size_t i = 0; i < ledger->accounts[kind].count; i++) {
        const struct account *account = ledger->accounts[kind].items[i];
        text_add(out, i ? ",\n  {" : "\n  {");
        add_member(out, "procedure", account->procedure);
        if (account->row)
            add_member(out, "row", account->row);
        add_member(out, "file", account->path);
        text_format(out,
                    "\"line\": %" PRIu32 ", \"operators\": %" PRIu64 ", \"triangles\": %" PRIu64
                    ", \"bytes\": %" PRIu64 ", \"time_ms\": %.3f}",
                    account->line, account->cost.operators, account->cost.triangles,
                    account->cost.bytes, 1000 * account->cost.seconds);
    }
    text_add(out, "]");
}

void ledger_free(struct ledger *ledger)
{
    arena_free(&ledger->arena);
    *ledger = (struct ledger){0};
}
