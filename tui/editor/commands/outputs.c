/* Sending rows to a procedure's outputs. */
#include "src/edit/edit_pins.h"
#include "src/edit/edit_rows.h"
#include "tui/editor/commands/editing.h"

/* That of the first output that gathers models, or objects. NULL if there is none. */
static const struct row *gathering_row(const struct proc *proc, struct type given)
{
    const struct proc_decl *decl = proc->decl;
    const struct type type =
        type_is_scene(given) ? type_list_of(type_of(TYPE_OBJECT)) : type_of(TYPE_MODEL);
    for (size_t i = 0; i < decl->outputs.count; i++)
        for (const struct row *row = decl->rows.items;
             type_same(decl->outputs.items[i].type, type) &&
             row < decl->rows.items + decl->rows.count;
             row++)
            if (row->value && row->names.count == 1 &&
                strcmp(row->names.items[0].text, decl->outputs.items[i].row.text) == 0)
                return row;
    return NULL;
}

static bool is_among(const struct expr *expr, const struct map *names)
{
    return expr->kind == EXPR_NAME && map_get(names, expr->name.text);
}

static void append_item(struct edit *edit, const struct expr *list, const char *name)
{
    const struct item_list items = edit_operand_list(edit, list);
    edit_insert_item(edit, &items, items.items.count, name);
}

/* The first of them gives way to the name, and the others go. False if it has none of them. */
static bool replace_items(struct edit *edit, const struct expr *list, const char *name,
                          const struct map *replaced)
{
    bool *gone = ARENA_ARRAY(&edit->arena, bool, list->operands.count + 1);
    bool has_any = false;
    for (size_t i = 0; i < list->operands.count; i++) {
        const struct expr *item = list->operands.items[i].value;
        gone[i] = has_any && is_among(item, replaced);
        if (!has_any && is_among(item, replaced))
            edit_replace(edit, item->at, name);
        has_any = has_any || is_among(item, replaced);
    }
    const struct item_list items = edit_operand_list(edit, list);
    edit_remove_items(edit, &items, gone);
    return has_any;
}

static bool feed_model(struct edit *edit, const struct row *row, const char *name,
                       const struct map *replaced)
{
    const struct expr *value = row->value;
    const bool gathers =
        edit_is_list(value) && (!value->call || strcmp(value->name.text, "combine") == 0);
    if (gathers && replaced->count > 0)
        return replace_items(edit, value, name, replaced);
    if (replaced->count > 0 ? is_among(value, replaced) : edit_is_placeholder(value))
        edit_replace(edit, value->at, name);
    else if (gathers)
        append_item(edit, value, name);
    else if (replaced->count == 0 && value->kind == EXPR_NAME)
        edit_replace(edit, value->at,
                     arena_format(&edit->arena, "combine(%s, %s)", value->name.text, name));
    else
        return false;
    return true;
}

static void feed_objects(struct edit *edit, const struct row *row, const char *name, bool is_list)
{
    const struct expr *value = row->value;
    const char *list = is_list ? name : arena_format(&edit->arena, "[%s]", name);
    const bool is_literal = edit_is_list(value) && !value->call;
    if (edit_is_placeholder(value) || (is_literal && value->operands.count == 0)) {
        edit_replace(edit, value->at, list);
    } else if (is_literal ? !is_list : edit_is_list(value)) {
        append_item(edit, value, is_literal ? name : list);
    } else {
        edit_insert_before(edit, row->value_at, "concat(");
        edit_insert_after(edit, row->value_at, arena_format(&edit->arena, ", %s)", list));
    }
}

/* A root is a scene if its first output is. What others call has to keep its first. */
static bool start_scene(struct edit *edit, const struct proc *proc, const char *name, bool is_list)
{
    const struct proc_decl *decl = proc->decl;
    if (proc->callers.count > 0 || decl->broken_header || decl->outputs.count == MAX_PINS)
        return false;
    const bool is_own_row = is_list && strcmp(name, "objects") == 0;
    const char *row =
        is_own_row
            ? name
            : edit_fresh_name(edit, proc, strcmp(name, "objects") == 0 ? "scene" : "objects");
    const struct item_list outputs = edit_pin_list(edit, decl, false);
    edit_insert_item(edit, &outputs, 0, arena_format(&edit->arena, "%s: [Object]", row));
    if (!is_own_row)
        edit_insert_rows(edit, decl, decl->rows.count,
                         arena_format(&edit->arena, is_list ? "%s = %s" : "%s = [%s]", row, name));
    return true;
}

bool feed_output(struct edit *edit, const struct proc *proc, const char *name, struct type type,
                 const struct map *replaced)
{
    const struct row *row = gathering_row(proc, type);
    if (!type_is_scene(type))
        return row && feed_model(edit, row, name, replaced);
    if (!row)
        return start_scene(edit, proc, name, type.depth > 0);
    feed_objects(edit, row, name, type.depth > 0);
    return true;
}

bool may_feed_output(struct arena *arena, const struct proc *proc, const struct node *named)
{
    if (named->type.base != TYPE_MODEL && !type_is_scene(named->type))
        return false;
    const struct row *row = gathering_row(proc, named->type);
    return !row || !query_dependants(arena, proc, row)[named->id];
}

/* NULL if there is none. */
static const struct pin_decl *output_that_takes(const struct proc *proc, struct type type)
{
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        if (type_fits(type, proc->decl->outputs.items[i].type))
            return &proc->decl->outputs.items[i];
    return NULL;
}

static bool send_to_output(struct edit *edit, const struct proc *proc, const struct line *line)
{
    const struct type type = line->node->type;
    const struct pin_decl *output = output_that_takes(proc, type);
    const bool is_gathered = (type_is_scene(type) ? !output || output->type.depth > 0
                                                  : output && type_is(output->type, TYPE_MODEL)) &&
                             may_feed_output(&edit->arena, proc, line->node);
    const struct row *row = is_gathered ? gathering_row(proc, type) : NULL;
    if (is_gathered && (row || !output) &&
        feed_output(edit, proc, line->label, type, &(struct map){0}))
        return true;
    if (row) {
        edit_insert_before(edit, row->value_at, "combine(");
        edit_insert_after(edit, row->value_at, arena_format(&edit->arena, ", %s)", line->label));
    } else if (output) {
        edit_output_row(edit, output, line->label);
    }
    return output;
}

EDIT_COMMAND(to_output)
{
    const struct line *line = line_top(workspace_line(workspace));
    struct change change = change_begin(workspace);
    change.said = arena_format(&change.edit.arena, "'%s' now goes to the output", line->label);
    if (!line->node || !query_is_name(line->label) ||
        !send_to_output(&change.edit, workspace->outline.proc, line))
        edit_refuse(&change.edit, "No output takes this type; O adds one");
    change_commit(workspace, &change);
}
