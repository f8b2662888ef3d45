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
            if (clause->index.text)
                add_name(workspace, popup, line, clause->index.text, type_of(TYPE_INT), NULL);
        }
    }
}

void add_names_in_reach(const struct workspace *workspace, struct popup *popup,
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

static const struct row *row_of_model_output(const struct proc *proc)
{
    const struct proc_decl *decl = proc->decl;
    for (size_t i = 0; i < decl->outputs.count; i++)
        for (const struct row *row = decl->rows.items;
             type_is(decl->outputs.items[i].type, TYPE_MODEL) &&
             row < decl->rows.items + decl->rows.count;
             row++)
            if (row->value && row->names.count == 1 &&
                strcmp(row->names.items[0].text, decl->outputs.items[i].row.text) == 0)
                return row;
    return NULL;
}

static bool is_named(const struct expr *expr, enum expr_kind kind, const char *name)
{
    return expr->kind == kind && strcmp(expr->name.text, name) == 0;
}

bool feed_output(struct edit *edit, const struct proc *proc, const char *name, const char *replaced)
{
    const struct row *row = row_of_model_output(proc);
    if (!row)
        return false;
    const struct expr *value = row->value;
    const bool combines = is_named(value, EXPR_CALL, "combine") && value->call;
    for (size_t i = 0; replaced && combines && i < value->operands.count; i++) {
        if (is_named(value->operands.items[i].value, EXPR_NAME, replaced)) {
            edit_replace(edit, value->operands.items[i].value->at, name);
            return true;
        }
    }
    if (replaced ? is_named(value, EXPR_NAME, replaced) : edit_is_placeholder(value)) {
        edit_replace(edit, value->at, name);
    } else if (!replaced && combines) {
        const struct item_list list = edit_operand_list(edit, value);
        edit_insert_item(edit, &list, list.items.count, name);
    } else if (!replaced && value->kind == EXPR_NAME) {
        edit_replace(edit, value->at,
                     arena_format(&edit->arena, "combine(%s, %s)", value->name.text, name));
    } else {
        return false;
    }
    return true;
}

EDIT_COMMAND(to_output)
{
    const struct line *line = line_top(workspace_line(workspace));
    const struct proc *proc = workspace->outline.proc;
    const struct pin_decl *output = NULL;
    for (size_t i = proc->decl->outputs.count; line->node && i-- > 0;)
        if (type_fits(line->node->type, proc->decl->outputs.items[i].type))
            output = &proc->decl->outputs.items[i];
    struct change change = change_begin(workspace);
    struct edit *edit = &change.edit;
    const struct row *row =
        output && type_is(output->type, TYPE_MODEL) ? row_of_model_output(proc) : NULL;
    change.said = arena_format(&edit->arena, "'%s' now goes to the output", line->label);
    if (!output || !query_is_name(line->label)) {
        edit_refuse(edit, "No output takes this type; O adds one");
    } else if (!row || query_dependants(&edit->arena, proc, row)[line->node->id]) {
        edit_output_row(edit, output, line->label);
    } else if (!feed_output(edit, proc, line->label, NULL)) {
        edit_insert_before(edit, row->value_at, "combine(");
        edit_insert_after(edit, row->value_at, arena_format(&edit->arena, ", %s)", line->label));
    }
    change_commit(workspace, &change);
}
