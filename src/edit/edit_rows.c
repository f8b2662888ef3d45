#include "src/edit/edit_rows.h"

#include "src/check/callee.h"
#include "src/check/load.h"
#include "src/check/query.h"

const char *edit_fresh_name(struct edit *edit, const struct proc *proc, const char *stem,
                            struct map *taken)
{
    int length = (int)strlen(stem);
    while (length > 1 && stem[length - 1] >= '0' && stem[length - 1] <= '9')
        length--;
    char *name = arena_format(&edit->arena, "%s", stem);
    for (int number = 2;
         !query_is_name(name) || query_name_is_taken(proc, name) || (taken && map_get(taken, name));
         number++)
        name = arena_format(&edit->arena, "%.*s%d", length, stem, number);
    if (taken)
        map_put(&edit->arena, taken, name, name);
    return name;
}

bool edit_check_name(struct edit *edit, const struct proc *proc, const char *name)
{
    if (!query_is_name(name))
        return edit_refuse(edit, "a name is letters, digits and _, and no reserved word");
    return !proc || !query_name_is_taken(proc, name) ||
           edit_refuse(edit, "'%s' is already used here", name);
}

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

/* A model leaves the list that it is in. Two such removals from one list could overlap. */
static void drop_wires(struct edit *edit, const struct proc *proc, const char *name,
                       struct map *shortened)
{
    const expr_uses wires = query_wires_from(&edit->arena, proc, name);
    for (const struct expr_use *wire = wires.items; wire < wires.items + wires.count; wire++) {
        const bool is_item =
            wire->parent && edit_is_list(wire->parent) && wire->expr->node->type.base == TYPE_MODEL;
        char *list_key = is_item ? arena_format(&edit->arena, "%u", wire->parent->at.end) : NULL;
        if (!is_item || map_get(shortened, list_key)) {
            edit_set_expr(edit, wire->parent, wire->expr, is_item ? "empty()" : "?");
            continue;
        }
        map_put(&edit->arena, shortened, list_key, list_key);
        const struct item_list list = edit_operand_list(edit, wire->parent);
        for (size_t i = 0; i < list.items.count; i++)
            if (wire->parent->operands.items[i].value == wire->expr)
                edit_remove_item(edit, &list, i);
    }
}

void edit_delete_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count)
{
    struct map shortened = {0};
    for (const struct row *row = &proc->decl->rows.items[first]; count > 0; count--, row++) {
        bool needed = false;
        for (size_t i = 0; i < row->names.count; i++)
            needed = needed || edit_is_output_row(proc, row->names.items[i].text);
        for (size_t i = 0; i < row->names.count && !needed; i++)
            drop_wires(edit, proc, row->names.items[i].text, &shortened);
        edit_replace(edit, needed ? row->value_at : edit_lines(edit, row->at), needed ? "?" : "");
    }
}

/* Takes the first line's indentation off every line. */
static const char *outdented(struct edit *edit, const char *lines)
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
    return outdented(edit, edit_text(edit, span_join(edit_lines(edit, rows[0].at),
                                                     edit_lines(edit, rows[count - 1].at))));
}

const char *edit_renamed_text(struct edit *edit, const struct proc *proc, struct span at,
                              const struct map *names)
{
    struct edit part = {.document = proc->module->document};
    const expr_uses all = query_exprs(&part.arena, proc);
    for (size_t i = 0; i < all.count; i++) {
        const struct expr *expr = all.items[i].expr;
        if (query_is_wire(expr) && map_get(names, expr->name.text))
            edit_replace(&part, expr->at, map_get(names, expr->name.text));
    }
    for (size_t r = 0; r < proc->decl->rows.count; r++) {
        const struct row *row = &proc->decl->rows.items[r];
        for (size_t i = 0; i < row->names.count; i++)
            if (map_get(names, row->names.items[i].text))
                edit_replace(&part, row->names.items[i].at,
                             map_get(names, row->names.items[i].text));
    }
    const char *result = outdented(edit, edit_excerpt(edit, &part, at));
    edit_free(&part);
    return result;
}

const char *edit_paste_rows(struct edit *edit, const struct proc *proc, size_t index,
                            const char *rows)
{
    /* The rows are read as a procedure of their own, to learn which names are theirs. */
    static const char head[] = "proc pasted() -> (_: Int) {\n";
    const char *text = arena_format(&edit->arena, "%s%s\n}", head, rows);
    struct program *pasted = program_load("", text, strlen(text), &(struct search_path){0});
    const struct proc *holder = pasted->procs.count ? pasted->procs.items[0] : NULL;
    const char *first = NULL;
    struct map names = {0};
    struct map taken = {0};
    for (size_t i = 0; holder && i < holder->nodes.count; i++) {
        const struct node *node = holder->nodes.items[i];
        if (!node->name || node->loop)
            continue;
        const char *name = node->name;
        if (query_named(proc, name))
            do
                name = edit_fresh_name(edit, proc, node->name, &taken);
            while (query_name_is_taken(holder, name));
        map_put(&edit->arena, &names, node->name, arena_format(&edit->arena, "%s", name));
        first = first ? first : map_get(&names, node->name);
    }
    if (first && !holder->decl->broken && pasted->procs.count == 1) {
        const struct span body = {holder->decl->at.source, sizeof head - 1,
                                  (uint32_t)(sizeof head - 1 + strlen(rows))};
        edit_insert_rows(edit, proc->decl, index, edit_renamed_text(edit, holder, body, &names));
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
            edit_insert(edit, edit_grouped(edit, call->operands.items[i].value->at).begin,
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
                                                        [TYPE_OBJECT] = "world()",
                                                        [TYPE_CONSTRAINT] = "limit_location()",
                                                        [TYPE_BODY] = "no_body()"};
    if (type.depth > 0)
        return type.depth == 1 && type.base == TYPE_LENGTH ? "[1fr, 1fr]" : "[]";
    return values[type.base] ? values[type.base] : "?";
}
