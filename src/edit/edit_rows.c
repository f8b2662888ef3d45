#include "src/edit/edit_rows.h"

#include "src/check/callee.h"
#include "src/check/load.h"
#include "src/check/query.h"
#include "src/ops/object.h"

#include <assert.h>

static void rename_labels(struct edit *edit, const struct proc *proc, const char *name,
                          const char *new_name)
{
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t c = 0; c < calls.count; c++) {
        const struct expr *call = calls.items[c].expr;
        for (size_t i = 0; i < call->operands.count; i++)
            if (call->operands.items[i].label &&
                strcmp(call->operands.items[i].label->text, name) == 0)
                edit_replace(edit, call->operands.items[i].label->at, new_name);
    }
}

bool edit_rename_value(struct edit *edit, const struct proc *proc, const char *name,
                       const char *new_name)
{
    const struct node *named = query_named(proc, name);
    if (!named)
        return edit_refuse(edit, "this has no name to change");
    if (strcmp(name, new_name) == 0 || !edit_check_name(edit, proc, new_name))
        return !edit->refusal;
    edit_replace(edit, named->at, new_name);
    const expr_uses wires = query_wires_from(&edit->arena, proc, name);
    for (size_t i = 0; i < wires.count; i++)
        edit_replace(edit, wires.items[i].expr->at, new_name);
    if (named->kind == NODE_INPUT)
        rename_labels(edit, proc, name, new_name);
    for (size_t i = 0; i < proc->decl->outputs.count; i++) {
        const struct pin_decl *output = &proc->decl->outputs.items[i];
        if (strcmp(output->row.text, name) == 0)
            edit_output_row(edit, output, new_name);
    }
    return true;
}

void edit_output_row(struct edit *edit, const struct pin_decl *output, const char *row)
{
    edit_replace(edit, (struct span){output->at.source, output->type_at.end, output->at.end},
                 strcmp(output->name.text, row) == 0 ? ""
                                                     : arena_format(&edit->arena, " = %s", row));
}

bool edit_is_output_row(const struct proc *proc, const char *name)
{
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        if (strcmp(proc->decl->outputs.items[i].row.text, name) == 0)
            return true;
    return false;
}

void edit_unwire_from(struct edit *edit, const struct proc *proc, const char *name,
                      const char *text)
{
    const expr_uses wires = query_wires_from(&edit->arena, proc, name);
    for (size_t i = 0; i < wires.count; i++)
        edit_set_expr(edit, wires.items[i].parent, wires.items[i].expr, text);
}

bool edit_is_placeholder(const struct expr *expr)
{
    return (expr->kind == EXPR_OPERATOR && strcmp(expr->name.text, "?") == 0) ||
           (expr->call && expr->call->entry && strcmp(expr->name.text, "empty") == 0);
}

bool edit_is_list(const struct expr *expr)
{
    if (expr->call)
        return expr->call->pins->inputs.count > 0 && ARRAY_LAST(&expr->call->pins->inputs).repeats;
    return expr->kind == EXPR_OPERATOR && strcmp(expr->name.text, "[...]") == 0;
}

static bool is_wire_from(const struct expr *expr, const struct map *names)
{
    return query_is_wire(expr) && map_get(names, expr->name.text);
}

static bool is_model_in_list(const struct expr *parent, const struct expr *wire)
{
    return parent && edit_is_list(parent) && wire->node->type.base == TYPE_MODEL;
}

static void drop_models_from_list(struct edit *edit, const struct expr *list,
                                  const struct map *names)
{
    bool *gone = ARENA_ARRAY(&edit->arena, bool, list->operands.count);
    for (size_t i = 0; i < list->operands.count; i++) {
        const struct expr *item = list->operands.items[i].value;
        gone[i] = is_wire_from(item, names) && is_model_in_list(list, item);
    }
    const struct item_list items = edit_operand_list(edit, list);
    edit_remove_items(edit, &items, gone);
}

static void drop_wires(struct edit *edit, const struct proc *proc, const struct map *names)
{
    const expr_uses all = query_exprs(&edit->arena, proc);
    for (size_t i = 0; i < all.count; i++) {
        const struct expr_use use = all.items[i];
        if (edit_is_list(use.expr) && use.expr->operands.count > 0)
            drop_models_from_list(edit, use.expr, names);
        else if (is_wire_from(use.expr, names) && !is_model_in_list(use.parent, use.expr))
            edit_set_expr(edit, use.parent, use.expr, "?");
    }
}

void edit_delete_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count)
{
    assert(first + count <= proc->decl->rows.count);
    struct map deleted = {0};
    edit->deletes = true;
    for (const struct row *row = &proc->decl->rows.items[first]; count > 0; count--, row++) {
        bool needed = false;
        for (size_t i = 0; i < row->names.count; i++)
            needed = needed || edit_is_output_row(proc, row->names.items[i].text);
        for (size_t i = 0; i < row->names.count && !needed; i++)
            map_put(&edit->arena, &deleted, row->names.items[i].text, edit);
        edit_replace(edit, needed ? row->value_at : edit_lines(row->at), needed ? "?" : "");
    }
    drop_wires(edit, proc, &deleted);
}

const char *edit_outdented(struct edit *edit, const char *lines)
{
    const size_t indent = strspn(lines, " \t");
    char *copy = arena_zeroed(&edit->arena, strlen(lines) + 2, 1);
    for (char *to = copy; *lines; lines += *lines == '\n') {
        lines += MIN(strspn(lines, " \t"), indent);
        while (*lines && *lines != '\n')
            *to++ = *lines++;
        *to++ = '\n';
    }
    return copy;
}

const char *edit_copy_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count)
{
    const struct row *rows = &proc->decl->rows.items[first];
    return edit_outdented(
        edit, edit_text(edit, span_join(edit_lines(rows[0].at), edit_lines(rows[count - 1].at))));
}

void edit_rename_all(struct edit *changes, const struct proc *proc, const struct map *names)
{
    assert(changes->document == proc->module->document);
    const expr_uses all = query_exprs(&changes->arena, proc);
    for (size_t i = 0; i < all.count; i++) {
        const struct expr *expr = all.items[i].expr;
        if (is_wire_from(expr, names))
            edit_replace(changes, expr->at, map_get(names, expr->name.text));
    }
    for (size_t r = 0; r < proc->decl->rows.count; r++) {
        const struct row *row = &proc->decl->rows.items[r];
        for (size_t i = 0; i < row->names.count; i++)
            if (map_get(names, row->names.items[i].text))
                edit_replace(changes, row->names.items[i].at,
                             map_get(names, row->names.items[i].text));
    }
}

void edit_keep_object_names(struct edit *changes, const struct expr *expr, const char *row)
{
    expr_uses inside = {0};
    query_inside(&changes->arena, (struct expr_use){.expr = expr}, &inside);
    for (size_t i = 0; i < inside.count; i++) {
        const struct expr *call = inside.items[i].expr;
        if (!call->call || !call->call->entry || !call->node || !node_is_of_scene(call->node))
            continue;
        const size_t input = pin_named(&call->call->pins->inputs, "name");
        const char *name = call->node->site->row;
        if (input < call->call->pins->inputs.count && (!row || strcmp(name, row) != 0) &&
            edit_argument_of(call, input) == call->operands.count)
            edit_add_argument(changes, call, input, arena_format(&changes->arena, "\"%s\"", name));
    }
}

/* Gives the pasted rows whose names the procedure has new ones. Returns the first row's. */
static const char *name_pasted_rows(struct edit *edit, const struct proc *proc,
                                    const struct proc *pasted, struct map *names)
{
    struct map present = {0};
    for (size_t i = 0; i < proc->nodes.count; i++)
        if (proc->nodes.items[i]->name && !proc->nodes.items[i]->loop)
            map_put(&edit->arena, &present, proc->nodes.items[i]->name, edit);
    struct taken_names taken = {0};
    edit_gather_names(edit, proc, &taken);
    edit_gather_names(edit, pasted, &taken);
    const char *first = NULL;
    for (size_t i = 0; i < pasted->nodes.count; i++) {
        const struct node *node = pasted->nodes.items[i];
        if (!node->name || node->loop)
            continue;
        const bool clashes = map_get(&present, node->name) && strcmp(node->name, "_") != 0;
        char *name =
            arena_format(&edit->arena, "%s",
                         clashes ? edit_take_numbered(edit, &taken, node->name) : node->name);
        map_put(&edit->arena, names, node->name, name);
        if (!first)
            first = name;
    }
    return first;
}

const char *edit_paste_rows(struct edit *edit, const struct proc *proc, size_t index,
                            const char *rows)
{
    /* The rows are read as a procedure of their own, to learn which names are theirs. */
    static const char head[] = "proc pasted() -> (_: Int) {\n";
    const char *text = arena_format(&edit->arena, "%s%s\n}", head, rows);
    struct program *pasted = program_load("", text, strlen(text), &(struct search_path){0});
    const struct proc *holder = pasted->procs.count == 1 ? pasted->procs.items[0] : NULL;
    struct map names = {0};
    const char *first = NULL;
    if (holder && !holder->decl->broken)
        first = name_pasted_rows(edit, proc, holder, &names);
    if (first) {
        const struct span body = {holder->decl->at.source, sizeof head - 1,
                                  (uint32_t)(sizeof head - 1 + strlen(rows))};
        struct edit renaming = edit_begin(pasted, program_main(pasted));
        edit_rename_all(&renaming, holder, &names);
        edit_insert_rows(edit, proc->decl, index,
                         edit_outdented(edit, edit_excerpt(edit, &renaming, body)));
        edit_free(&renaming);
    } else {
        edit_refuse(edit, "what is pasted is not rows");
    }
    program_free(pasted);
    return first;
}

size_t edit_argument_of(const struct expr *call, size_t input)
{
    for (size_t i = 0; i < call->operands.count; i++) {
        const struct name *label = call->operands.items[i].label;
        if (label ? pin_named(&call->call->pins->inputs, label->text) == input : i == input)
            return i;
    }
    return call->operands.count;
}

void edit_add_argument(struct edit *edit, const struct expr *call, size_t input, const char *text)
{
    const struct item_list list = edit_operand_list(edit, call);
    const size_t count = call->operands.count;
    if (input != count || (count > 0 && ARRAY_LAST(&call->operands).label))
        text = arena_format(&edit->arena, "%s: %s", call->call->pins->inputs.items[input].name.text,
                            text);
    edit_insert_item(edit, &list, count, text);
}

void edit_name_arguments(struct edit *edit, const struct expr *call, size_t first)
{
    const pin_decls *inputs = &call->call->pins->inputs;
    for (size_t i = first; i < MIN(call->operands.count, inputs->count); i++)
        if (!call->operands.items[i].label && !inputs->items[i].repeats)
            edit_insert_before(edit, edit_grouped(edit, call->operands.items[i].value->at),
                               arena_format(&edit->arena, "%s: ", inputs->items[i].name.text));
}

void edit_remove_argument(struct edit *edit, const struct expr *call, size_t operand)
{
    const struct item_list list = edit_operand_list(edit, call);
    edit_remove_item(edit, &list, operand);
    edit_name_arguments(edit, call, operand + 1);
}

const char *edit_plain_value(struct type type)
{
    static const char *const values[TYPE_BASE_COUNT] = {[TYPE_INT] = "1",
                                                        [TYPE_FLOAT] = "1.0",
                                                        [TYPE_BOOL] = "true",
                                                        [TYPE_STRING] = "\"\"",
                                                        [TYPE_COLOUR] = "#c08850",
                                                        [TYPE_VECTOR] = "(0.0, 0.0, 0.0)",
                                                        [TYPE_MATRIX] = "identity()",
                                                        [TYPE_FRAME] = "frame()",
                                                        [TYPE_MODEL] = "empty()",
                                                        [TYPE_AXIS] = "Z",
                                                        [TYPE_LENGTH] = "0.1",
                                                        [TYPE_ROTATION] = "(0.0, 0.0, 0.0)",
                                                        [TYPE_KEY] = "key(1, 0.0)",
                                                        [TYPE_VECTOR_KEY] =
                                                            "key(1, (0.0, 0.0, 0.0))",
                                                        [TYPE_COLOUR_KEY] = "key(1, #c08850)",
                                                        [TYPE_IMAGE] = "image([#c08850])",
                                                        [TYPE_OBJECT] = "world()",
                                                        [TYPE_CONSTRAINT] = "limit_location()",
                                                        [TYPE_BODY] = "no_body()"};
    if (type.depth > 0)
        return type.depth == 1 && type.base == TYPE_LENGTH ? "[1fr, 1fr]" : "[]";
    return values[type.base] ? values[type.base] : "?";
}
