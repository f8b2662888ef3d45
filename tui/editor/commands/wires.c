/* Connecting and disconnecting. */
#include "src/edit/edit_rows.h"
#include "tui/editor/commands/editing.h"

/* A name that a line could use. */
struct source_name {
    const char *name;
    struct type type;
    bool for_each; /* its items are wired one by one */
};

/* 0 for the type that it has or wants, 1 for another that would do, 2 for a misfit. */
static int rank_of(const struct line *line, struct type type)
{
    if (!type_suits(type, line->wanted))
        return 2;
    return !type_same(type, line_type(line));
}

static void add_name(const struct workspace *workspace, struct popup *popup,
                     const struct line *line, const char *name, struct type type, const char *key)
{
    const struct source_name source = {name, .type = type};
    const struct reading *reading = key ? build_reading(workspace_values(workspace), key) : NULL;
    if (strcmp(name, "_") != 0)
        popup_add(
            popup,
            (struct item){name,
                          arena_format(&popup->arena, "%s  %s",
                                       reading && reading->brief ? reading->brief : "",
                                       type.base >= TYPE_FIRST_WRITTEN ? type_name(type).text : ""),
                          .data = arena_copy(&popup->arena, &source, sizeof source),
                          .rank = rank_of(line, type)});
}

static void add_loop_names(const struct workspace *workspace, struct popup *popup,
                           const struct line *line)
{
    for (const struct line *inner = line; inner->above; inner = inner->above) {
        const struct expr *outer = inner->above->expr;
        const struct clause *clause = outer->kind == EXPR_COMPREHENSION ? outer->clauses : NULL;
        for (; clause && clause != inner->clause && clause->value->node; clause = clause->next) {
            const struct type type = clause->value->node->type;
            if (clause->kind != CLAUSE_IF)
                add_name(workspace, popup, line, clause->name.text,
                         clause->kind == CLAUSE_FOR && type.depth > 0 ? type_item(type) : type,
                         NULL);
            for (const struct clause *let = clause;
                 clause->kind == CLAUSE_FOR && (let = next_carrying_clause(let));)
                if (let == inner->clause && inner->expr == let->value && let->start->node)
                    add_name(workspace, popup, line, let->name.text, let->start->node->type, NULL);
            if (clause->index.text)
                add_name(workspace, popup, line, clause->index.text, type_of(TYPE_INT), NULL);
        }
    }
}

/* Adds the names that the line could use to the popup. Those that do not suit it have rank 2. */
static void add_names_in_reach(const struct workspace *workspace, struct popup *popup,
                               const struct line *line)
{
    const struct proc *proc = workspace->outline.proc;
    const struct line *top = line_top(line);
    const bool *dependants = line->row ? query_dependants(&popup->arena, proc, line->row) : NULL;
    add_loop_names(workspace, popup, line);
    /* The nearest line above comes first. */
    const size_t count = workspace->outline.lines.count;
    const size_t here =
        top->kind == LINE_OUTPUT ? count : outline_find(&workspace->outline, top->key);
    for (size_t i = 1; i <= count; i++) {
        const struct line *other = workspace->outline.lines.items[i <= here ? here - i : i - 1];
        const bool in_reach = top->kind == LINE_INPUT
                                  ? other->kind == LINE_INPUT && other->index < top->index
                                  : other->kind == LINE_INPUT || other->kind == LINE_ROW;
        if (in_reach && other->node && !(dependants && dependants[other->node->id]))
            add_name(workspace, popup, line, other->label, other->node->type, other->key);
    }
}

void add_completions(const struct workspace *workspace, struct popup *popup,
                     const struct line *line)
{
    const struct line new_row = {LINE_OUTPUT, .wanted = {TYPE_GENERIC, 0}};
    if (workspace->outline.proc)
        add_names_in_reach(workspace, popup, line ? line : &new_row);
    const entries all =
        catalogue_list(&popup->arena, &workspace->project, workspace_module(workspace));
    for (const struct entry *entry = all.items; entry < all.items + all.count; entry++)
        if (!entry->pattern && !entry->use_path)
            popup_add(popup, (struct item){entry->name, entry->origin,
                                           entry_describe(&popup->arena, entry),
                                           arena_format(&popup->arena, "%s(", entry->name),
                                           .rank = 3}); /* after names */
}

/* The row becomes a list, with a value for each item. */
static void wire_each(const struct workspace *workspace, struct change *change, const char *list)
{
    struct edit *edit = &change->edit;
    const struct line *line = workspace_line(workspace);
    const struct line *top = line_top(line);
    const char *item = edit_fresh_name(edit, workspace->outline.proc, "item");
    const struct span whole = top->row->value_at;
    line_set(edit, line, item);
    const struct line *outermost = line;
    while (outermost->above != top)
        outermost = outermost->above;
    if (top->expr->kind == EXPR_COMPREHENSION && !outermost->clause) {
        const struct clause *last = top->expr->clauses;
        while (last->next)
            last = last->next;
        edit_insert_after(edit, edit_grouped(edit, last->value->at),
                          arena_format(&edit->arena, " for %s in %s", item, list));
        return;
    }
    edit_insert_before(edit, whole, "[");
    edit_insert_after(edit, whole, arena_format(&edit->arena, " for %s in %s]", item, list));
    change->key = top->key;
    change->fold = top->key;
}

static void make_wire(const struct workspace *workspace, struct change *change, const char *text,
                      const void *data)
{
    const struct source_name *source = data;
    if (source->for_each)
        wire_each(workspace, change, source->name);
    else
        line_set(&change->edit, workspace_line(workspace), text);
}

static void add_parts_of(struct popup *popup, const struct line *line, struct item whole)
{
    struct source_name source = *(const struct source_name *)whole.data;
    if (type_is(source.type, TYPE_VECTOR) && line->kind != LINE_OUTPUT &&
        type_fits(type_of(TYPE_FLOAT), line->wanted))
        for (const char *member = "xyz"; *member; member++)
            popup_add(popup,
                      (struct item){arena_format(&popup->arena, "%s.%c", source.name, *member),
                                    "Float", .data = whole.data, .rank = 1});
    source.for_each = true;
    if (source.type.depth > 0 && line->kind == LINE_PIN && line->row &&
        line->row->names.count == 1 && rank_of(line, type_item(source.type)) < 2)
        popup_add(popup, (struct item){arena_format(&popup->arena, "each of %s", source.name),
                                       whole.detail,
                                       "The row is made once for each item, and gives a list.",
                                       .data = arena_copy(&popup->arena, &source, sizeof source),
                                       .rank = rank_of(line, type_item(source.type))});
}

EDIT_COMMAND(wire)
{
    const struct line *line = workspace_line(workspace);
    if (line->kind == LINE_ROW && !line->expr) {
        command_type(workspace, 0);
        return;
    }
    struct popup *popup = popup_open(workspace, POPUP_MENU, "Wire %s to", line->label);
    add_names_in_reach(workspace, popup, line);
    const struct item *names = popup->items.items;
    const size_t count = popup->items.count;
    memset(&popup->items, 0, sizeof popup->items);
    for (size_t i = 0; i < count; i++) {
        if (names[i].rank < 2)
            popup_add(popup, names[i]);
        add_parts_of(popup, line, names[i]);
    }
    popup->make = make_wire;
    popup->previews = true;
    if (popup->items.count > 0) {
        popup_refresh(workspace);
        return;
    }
    popup_close(workspace);
    workspace_say(workspace, TONE_PLAIN, "No input or row fits here yet; a adds an operator");
}

EDIT_COMMAND(unwire)
{
    const struct line *line = workspace_line(workspace);
    const struct value_build *values = workspace_values(workspace);
    const struct reading *reading =
        values && values->build.order.version == workspace->project.version
            ? build_reading(values, line->key)
            : NULL;
    struct change change = change_begin(workspace);
    if (line->left_out)
        edit_refuse(&change.edit, "This is not wired: it has its default");
    else if (reading && reading->constant)
        line_set(&change.edit, line, reading->constant);
    else if (line->kind == LINE_PIN && line->pin && line->pin->fallback)
        edit_remove_argument(&change.edit, line->above->expr, line->operand);
    else
        line_set(&change.edit, line, edit_plain_value(line_type(line)));
    change_commit(workspace, &change);
}
