/* A row that is typed whole: `name = expression`. */
#include "src/edit/edit_rows.h"
#include "tui/editor/commands/editing.h"

struct typed_row {
    ARRAY(const char *) names; /* none if there is only an expression */
    const char *value;
};

static struct typed_row read_row(struct arena *arena, const char *text)
{
    token_list tokens = {0};
    tokenise(arena, &(struct source){"", text, (uint32_t)strlen(text)}, &tokens, &(token_list){0});
    struct typed_row row = {.value = text};
    for (const struct token *token = tokens.items; token->kind == TOKEN_NAME; token += 2) {
        ARRAY_PUSH(arena, &row.names,
                   arena_string(arena, text + token->begin, token->end - token->begin));
        if (token[1].kind == TOKEN_BIND) {
            row.value = text + token[2].begin;
            return row;
        }
        if (token[1].kind != TOKEN_COMMA)
            break;
    }
    row.names.count = 0;
    return row;
}

/* Its type is known only in the program that has it. The models that it is made of leave the
 * output. */
static void show_in_output(const struct workspace *workspace, struct change *change,
                           const char *name)
{
    struct edit *edit = &change->edit;
    struct program *program = change_result(workspace, change);
    const struct proc *after =
        program ? query_proc_named(program, workspace->place.path, workspace->place.proc) : NULL;
    const struct node *named = after ? query_named(after, name) : NULL;
    if (named && may_feed_output(&edit->arena, after, named) &&
        query_wires_from(&edit->arena, after, name).count == 0 &&
        !edit_is_output_row(after, name)) {
        struct map replaced = {0};
        const expr_uses all = query_exprs(&edit->arena, after);
        for (const struct expr_use *use = all.items; use < all.items + all.count; use++)
            if (use->row && use->row->at.begin == named->at.begin && query_is_wire(use->expr) &&
                use->expr->node->type.base == TYPE_MODEL)
                map_put(&edit->arena, &replaced, use->expr->name.text, edit);
        if (!feed_output(edit, workspace->outline.proc, name, named->type, &replaced) &&
            !feed_output(edit, workspace->outline.proc, name, named->type, &(struct map){0}))
            change->said = "Nothing uses the new row yet: o adds it to the output";
    }
    program_free(program);
}

static const struct row *row_named(const struct proc_decl *decl, const char *name)
{
    for (const struct row *row = decl->rows.items; row < decl->rows.items + decl->rows.count; row++)
        if (row->value && row->names.count == 1 && strcmp(row->names.items[0].text, name) == 0)
            return row;
    return NULL;
}

static void make_row(const struct workspace *workspace, struct change *change, const char *text,
                     const void *data UNUSED)
{
    struct edit *edit = &change->edit;
    const struct proc *proc = workspace->outline.proc;
    struct typed_row row = read_row(&edit->arena, text);
    if (!check_expression(edit, row.value))
        return;
    if (row.names.count == 0)
        ARRAY_PUSH(&edit->arena, &row.names, edit_fresh_name(edit, proc, "value"));
    const char *first = row.names.items[0];
    const struct row *old =
        row.names.count == 1 && query_is_name(first) ? row_named(proc->decl, first) : NULL;
    change->key = line_key(&edit->arena, LINE_ROW, first);
    if (old) {
        edit_replace(edit, old->value_at, row.value);
        change->said = arena_format(&edit->arena, "Replaced the row '%s'; u undoes that", first);
        return;
    }
    const char *names = "";
    for (size_t i = 0; i < row.names.count; i++) {
        const char *name = row.names.items[i];
        if (query_is_name(name) && query_named(proc, name))
            edit_refuse(edit, "'%s' is already used here", name);
        names = arena_format(&edit->arena, "%s%s%s", names, i ? ", " : "", name);
    }
    edit_insert_rows(edit, proc->decl, place_for_row(workspace),
                     arena_format(&edit->arena, "%s = %s", names, row.value));
    if (query_is_name(first))
        show_in_output(workspace, change, first);
}

EDIT_COMMAND(new_row)
{
    struct popup *popup = popup_open(workspace, POPUP_PROMPT, "New row: name = expression");
    popup->make = make_row;
    popup->previews = true;
    add_completions(workspace, popup, NULL);
    popup_refresh(workspace);
}
