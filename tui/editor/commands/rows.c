/* Deleting, moving, copying and renaming lines. */
#include "src/edit/edit_pins.h"
#include "src/edit/edit_procs.h"
#include "src/edit/edit_rows.h"
#include "tui/editor/commands/editing.h"
#include "tui/editor/situation.h"

/* After the selected row, but the row of an output stays last. */
size_t place_for_row(const struct workspace *workspace)
{
    const struct proc *proc = workspace->outline.proc;
    const struct line *line =
        workspace_line(workspace) ? line_top(workspace_line(workspace)) : NULL;
    const size_t count = proc->decl->rows.count;
    const size_t index = !line || line->kind == LINE_OUTPUT ? count
                         : line->row                        ? line->index + 1
                                                            : 0;
    const struct row *last = count > 0 ? &ARRAY_LAST(&proc->decl->rows) : NULL;
    const bool ends_in_output =
        last && last->names.count > 0 && edit_is_output_row(proc, last->names.items[0].text);
    return MIN(index, count - ends_in_output);
}

static void delete_pin(struct edit *edit, const struct line *line)
{
    const struct expr *parent = line->above->expr;
    if (line->left_out) {
        edit_refuse(edit, "This has its default already");
    } else if (situation_of_line(line) & AT_ITEM) {
        const struct item_list list = edit_operand_list(edit, parent);
        edit_remove_item(edit, &list, line->operand);
    } else if (line->pin && line->pin->fallback) {
        edit_remove_argument(edit, parent, line->operand);
    } else {
        line_set(edit, line, "?");
    }
}

EDIT_COMMAND(delete)
{
    const struct line *line = workspace_line(workspace);
    const struct proc *proc = workspace->outline.proc;
    struct change change = change_begin(workspace);
    change.edit.deletes = true;
    if (line->kind == LINE_FAULT) {
        edit_replace(&change.edit, line->at, "");
        change.is_typed_text = true;
    } else if (line->kind == LINE_INPUT) {
        edit_remove_input(&change.edit, proc, line->index);
    } else if (line->kind == LINE_OUTPUT) {
        edit_remove_output(&change.edit, proc, line->index);
    } else if (line->kind == LINE_PIN && !(workspace->marked && line->row)) {
        delete_pin(&change.edit, line);
    } else {
        size_t first;
        const size_t count = workspace_marked_rows(workspace, &first);
        edit_delete_rows(&change.edit, proc, first, count);
    }
    change_commit(workspace, &change);
}

EDIT_COMMAND(shift)
{
    const struct line *line = workspace_line(workspace);
    const struct proc *proc = workspace->outline.proc;
    const struct proc_decl *decl = proc->decl;
    const bool is_item = line->kind == LINE_PIN;
    const size_t count = is_item                    ? line->above->expr->operands.count
                         : line->kind == LINE_ROW   ? decl->rows.count
                         : line->kind == LINE_INPUT ? decl->inputs.count
                                                    : decl->outputs.count;
    const size_t fixed = is_item && line->pin ? line->above->expr->call->pins->inputs.count - 1 : 0;
    if (argument < 0 ? line->index <= fixed : line->index + 1 >= count)
        return;
    const size_t first = line->index - (argument < 0);
    struct change change = change_begin(workspace);
    struct edit *edit = &change.edit;
    if (is_item) {
        const struct item_list list = edit_operand_list(edit, line->above->expr);
        edit_swap(edit, list.items.items[first], list.items.items[first + 1]);
        change.key = arena_format(&edit->arena, "%s/%zu", line->above->key, first + (argument > 0));
    } else if (line->kind == LINE_ROW) {
        edit_swap(edit, decl->rows.items[first].at, decl->rows.items[first + 1].at);
    } else if (line->kind == LINE_INPUT) {
        edit_swap_inputs(edit, proc, first);
    } else {
        edit_swap_outputs(edit, proc, first);
    }
    change_commit(workspace, &change);
}

static bool is_nothing(const struct expr *expr)
{
    return edit_is_placeholder(expr) || (edit_is_list(expr) && expr->operands.count == 0);
}

/* The text says that a row is muted, so every command sees it and the branch stays checked. */
EDIT_COMMAND(mute)
{
    const struct line *line = line_top(workspace_line(workspace));
    const struct expr *expr = line->expr;
    const struct type type = line_type(line);
    struct change change = change_begin(workspace);
    struct edit *edit = &change.edit;
    if (expr && expr->kind == EXPR_IF && expr->operands.items[0].value->kind == EXPR_BOOL &&
        expr->operands.items[0].value->integer && is_nothing(expr->operands.items[1].value)) {
        line_set(edit, line,
                 edit_text(edit, edit_grouped(edit, expr->operands.items[2].value->at)));
        change.said = "Shown again";
    } else if (expr && line->row->names.count == 1 &&
               (type.base == TYPE_MODEL || (type_is_scene(type) && type.depth == 1))) {
        line_set(edit, line,
                 arena_format(&edit->arena, "if true then %s else %s",
                              type.depth ? "[]" : "empty()", edit_text(edit, line_value_at(line))));
        change.said = "Muted; ~ shows it again";
    } else {
        edit_refuse(edit, "Only a row that makes models or a list of objects can be muted");
    }
    change_commit(workspace, &change);
}

EDIT_COMMAND(toggle_fold)
{
    const struct line *line = workspace_line(workspace);
    if (!line->fold_key)
        return;
    workspace_set_fold(workspace, line->fold_key, !line->unfolded);
    workspace_go(workspace, workspace->place);
}

EDIT_COMMAND(mark)
{
    workspace->marked = workspace->marked ? NULL
                                          : project_keep(&workspace->project,
                                                         line_top(workspace_line(workspace))->key);
    if (workspace->marked)
        workspace_say(workspace, TONE_PLAIN,
                      "Move to mark more rows; then y copies, d deletes, E extracts");
}

EDIT_COMMAND(copy)
{
    struct edit edit = workspace_edit(workspace);
    size_t first;
    const size_t count = workspace_marked_rows(workspace, &first);
    text_set_length(&workspace->clipboard, 0);
    text_add(&workspace->clipboard, edit_copy_rows(&edit, workspace->outline.proc, first, count));
    edit_free(&edit);
    workspace->marked = NULL;
    workspace_say(workspace, TONE_PLAIN, "Copied %zu row%s; p pastes", count, plural(count));
}

void paste_text(struct workspace *workspace, const char *text)
{
    if (!workspace->is_writable)
        return;
    struct change change = change_begin(workspace);
    struct edit *edit = &change.edit;
    const struct proc *proc = workspace->outline.proc;
    const struct source pasted = {"", text, (uint32_t)strlen(text)};
    text = edit_text(edit, (struct span){&pasted, 0, pasted.length});
    change.proc = edit_paste_procs(edit, proc, text);
    if (!change.proc && !edit->refusal && proc) {
        const char *first = edit_paste_rows(edit, proc, place_for_row(workspace), text);
        change.key = first ? line_key(&edit->arena, LINE_ROW, first) : NULL;
    }
    change_commit(workspace, &change);
}

EDIT_COMMAND(paste)
{
    if (workspace->clipboard.length > 0)
        paste_text(workspace, workspace->clipboard.bytes);
    else
        workspace_say(workspace, TONE_PLAIN, "Nothing has been copied; y copies a row");
}

static void make_rename(const struct workspace *workspace, struct change *change, const char *name,
                        const void *data UNUSED)
{
    const struct line *line = workspace_line(workspace);
    const struct proc *proc = workspace->outline.proc;
    if (line->kind == LINE_OUTPUT)
        edit_rename_output(&change->edit, proc, line->index, name);
    else if (strcmp(line->label, "_") != 0 || line->kind != LINE_ROW || line->row->names.count == 0)
        edit_rename_value(&change->edit, proc, line->label, name);
    else if (edit_check_name(&change->edit, proc, name))
        edit_replace(&change->edit, line->row->names.items[line->name_index].at, name);
    change->key = line_key(&change->edit.arena, line->kind, name);
    change->renames = true;
}

EDIT_COMMAND(rename)
{
    popup_prompt(workspace, "Rename", workspace_line(workspace)->label, make_rename, NULL);
}

static void make_extraction(const struct workspace *workspace, struct change *change,
                            const char *name, const void *data UNUSED)
{
    size_t first;
    const size_t count = workspace_marked_rows(workspace, &first);
    edit_extract_rows(&change->edit, workspace->outline.proc, first, count, name);
}

EDIT_COMMAND(extract)
{
    popup_prompt(workspace, "Name the new procedure", line_top(workspace_line(workspace))->label,
                 make_extraction, NULL);
}

EDIT_COMMAND(inline_call)
{
    struct change change = change_begin(workspace);
    edit_inline_call(&change.edit, line_use(&workspace->outline, workspace_line(workspace)));
    change_commit(workspace, &change);
}
