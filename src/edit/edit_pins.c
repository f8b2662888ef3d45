#include "src/edit/edit_pins.h"

#include "src/check/callee.h"
#include "src/edit/edit_rows.h"

#define NO_OUTPUT SIZE_MAX

static bool check_room(struct edit *edit, const struct proc *proc, const pin_decls *pins)
{
    if (proc->decl->broken_header)
        return edit_refuse(edit, "mend the procedure's first line first");
    return pins->count < MAX_PINS ||
           edit_refuse(edit, "a procedure has at most %d of these", MAX_PINS);
}

static void append_declaration(struct edit *edit, const struct proc *proc, const char *input)
{
    const struct item_list list = edit_pin_list(edit, proc->decl, true);
    if (list.items.count == 0)
        input = arena_format(&edit->arena, "\n    %s,\n", input);
    edit_insert_item(edit, &list, list.items.count, input);
}

static void append_input(struct edit *edit, const struct proc *proc, const char *comments,
                         const char *name, struct type type, const char *fallback)
{
    append_declaration(edit, proc,
                       arena_format(&edit->arena, "%s%s: %s = %s", comments, name,
                                    type_name(type).text, fallback));
}

bool edit_add_input(struct edit *edit, const struct proc *proc, const char *name, struct type type,
                    const char *fallback)
{
    if (!check_room(edit, proc, &proc->decl->inputs) || !edit_check_name(edit, proc, name))
        return false;
    append_input(edit, proc, "", name, type, fallback);
    return true;
}

/* TYPE_INVALID unless it is a literal. */
static enum type_base type_of_literal(const struct expr *expr)
{
    static const enum type_base bases[] = {
        [EXPR_INT] = TYPE_INT,       [EXPR_FLOAT] = TYPE_FLOAT, [EXPR_PERCENT] = TYPE_LENGTH,
        [EXPR_SHARES] = TYPE_LENGTH, [EXPR_BOOL] = TYPE_BOOL,   [EXPR_STRING] = TYPE_STRING,
        [EXPR_COLOUR] = TYPE_COLOUR, [EXPR_AXIS] = TYPE_AXIS};
    if (expr && expr->kind == EXPR_OPERATOR && strcmp(expr->name.text, "(x, y, z)") == 0)
        return TYPE_VECTOR;
    return expr && expr->kind < COUNT_OF(bases) ? bases[expr->kind] : TYPE_INVALID;
}

/* The base type of its default if that is a literal. It refuses what is not one input. */
static enum type_base check_declaration(struct edit *edit, const char *text)
{
    const char *header = arena_format(&edit->arena, "proc p(%s) -> (r: Int) {}", text);
    struct document *document = document_parse("", header, strlen(header));
    enum type_base base = TYPE_INVALID;
    if (document->errors.error_count > 0)
        edit_refuse(edit, "%s", document->errors.all.items[0].message);
    else if (document->procs.count != 1 || document->procs.items[0].inputs.count != 1 ||
             ARRAY_LAST(&document->procs.items[0].inputs).at.end < strlen("proc p(") + strlen(text))
        edit_refuse(edit, "one input at a time, as in width: Float = 6.5 in 4..12");
    else
        base = type_of_literal(document->procs.items[0].inputs.items[0].fallback);
    document_free(document);
    return base;
}

const char *edit_declare_input(struct edit *edit, const struct proc *proc, const char *text)
{
    text += strspn(text, " ");
    size_t length = strlen(text);
    while (length > 0 && strchr(" ,", text[length - 1]))
        length--;
    text = arena_string(&edit->arena, text, length);
    const char *name = arena_string(&edit->arena, text, strcspn(text, " :="));
    const char *rest = text + strlen(name) + strspn(text + strlen(name), " ");
    if (!check_room(edit, proc, &proc->decl->inputs) ||
        !edit_check_name(edit, query_named(proc, name) ? proc : NULL, name))
        return NULL;
    if (*rest == '=') {
        const enum type_base base =
            check_declaration(edit, arena_format(&edit->arena, "%s: Any %s", name, rest));
        if (base == TYPE_INVALID && !edit->refusal)
            edit_refuse(edit, "say its type, as in %s: Float %s", name, rest);
        text = arena_format(&edit->arena, "%s: %s = %s", name, type_name(type_of(base)).text,
                            rest + 1 + strspn(rest + 1, " "));
    } else {
        check_declaration(edit, text);
    }
    if (edit->refusal)
        return NULL;
    append_declaration(edit, proc, text);
    return name;
}

static bool is_inside(struct span inner, struct span outer)
{
    return inner.begin >= outer.begin && inner.end <= outer.end;
}

bool edit_promote(struct edit *edit, struct expr_use use, const char *name, struct type type)
{
    if (!use.expr->node)
        return edit_refuse(edit, "an input cannot stand for a call with several outputs");
    expr_uses inside = {0};
    query_inside(&edit->arena, use, &inside);
    bool follows_inputs = false;
    for (size_t i = 0; i < inside.count; i++) {
        const struct expr *expr = inside.items[i].expr;
        const struct node *named =
            expr->kind == EXPR_NAME && expr->node->operand_count ? expr->node->operands[0] : NULL;
        if (named && named->kind != NODE_INPUT && !is_inside(named->at, use.expr->at))
            return edit_refuse(edit, "a default cannot use '%s', which is not an input",
                               expr->name.text);
        follows_inputs = follows_inputs || (named && named->kind == NODE_INPUT);
    }
    const bool replaces_row =
        !use.parent && use.row->names.count == 1 && strcmp(use.row->names.items[0].text, name) == 0;
    if (!check_room(edit, use.proc, &use.proc->decl->inputs) ||
        (!replaces_row && !edit_check_name(edit, use.proc, name)))
        return false;
    const char *comments = "";
    if (replaces_row)
        comments = edit_comments(edit, edit_lines(use.row->at), use.expr->at, "\n    ");
    struct edit changes = edit_begin(edit->program, edit->module);
    edit_keep_object_names(&changes, use.expr, NULL);
    append_input(edit, use.proc, comments, name, type, edit_excerpt(edit, &changes, use.expr->at));
    edit_free(&changes);
    if (replaces_row)
        edit_replace(edit, edit_lines(use.row->at), "");
    else
        edit_set_expr(edit, use.parent, use.expr, name);
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, use.proc);
    for (size_t i = 0; i < calls.count && !follows_inputs; i++) {
        const struct item_list list = edit_operand_list(edit, calls.items[i].expr);
        if (calls.items[i].proc == use.proc && calls.items[i].row)
            edit_insert_item(edit, &list, list.items.count,
                             arena_format(&edit->arena, "%s: %s", name, name));
    }
    return true;
}

bool edit_remove_input(struct edit *edit, const struct proc *proc, size_t input)
{
    const struct pin_decl *pin = &proc->decl->inputs.items[input];
    if (proc->decl->broken_header)
        return check_room(edit, proc, &proc->decl->inputs);
    if (edit_is_output_row(proc, pin->name.text))
        return edit_refuse(edit, "an output gives '%s'; wire that to something else first",
                           pin->name.text);
    const struct item_list list = edit_pin_list(edit, proc->decl, true);
    edit_remove_item(edit, &list, input);
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++) {
        const struct expr *call = calls.items[i].expr;
        if (edit_argument_of(call, input) < call->operands.count)
            edit_remove_argument(edit, call, edit_argument_of(call, input));
    }
    edit_unwire_from(edit, proc, pin->name.text,
                     pin->fallback ? edit_text(edit, pin->fallback->at) : "?");
    return true;
}

bool edit_swap_inputs(struct edit *edit, const struct proc *proc, size_t input)
{
    const struct pin_decl *pins = &proc->decl->inputs.items[input];
    const expr_uses wires = query_wires_from(&edit->arena, proc, pins[0].name.text);
    for (size_t i = 0; i < wires.count; i++)
        if (is_inside(wires.items[i].expr->at, pins[1].at))
            return edit_refuse(edit, "'%s' uses '%s', so has to come after it", pins[1].name.text,
                               pins[0].name.text);
    edit_swap(edit, pins[0].at, pins[1].at);
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++)
        edit_name_arguments(edit, calls.items[i].expr, input);
    return true;
}

static uint32_t end_of_default(const struct pin_decl *input)
{
    return input->fallback ? input->fallback_at.end : input->type_at.end;
}

void edit_set_default(struct edit *edit, const struct pin_decl *input, const char *text)
{
    if (input->fallback && *text)
        edit_replace(edit, input->fallback_at, text);
    else
        edit_replace(edit,
                     (struct span){input->at.source, input->type_at.end, end_of_default(input)},
                     *text ? arena_format(&edit->arena, " = %s", text) : "");
}

void edit_set_range(struct edit *edit, const struct pin_decl *input, const char *text)
{
    edit_replace(edit, (struct span){input->at.source, end_of_default(input), input->at.end},
                 *text ? arena_format(&edit->arena, " in %s", text) : "");
}

void edit_retype(struct edit *edit, const struct pin_decl *pin, struct type type)
{
    edit_replace(edit, pin->type_at, type_name(type).text);
    const bool loses_default = pin->fallback && !type_fits(pin->fallback->node->type, type);
    if (loses_default)
        edit_set_default(edit, pin, edit_plain_value(type));
    if (loses_default || (pin->choices && !type_is(type, TYPE_STRING)))
        edit_set_range(edit, pin, "");
}

static bool is_picked(struct expr_use call, const struct proc_decl *callee)
{
    return call.parent && call.parent->kind == EXPR_MEMBER &&
           pin_named(&callee->outputs, call.parent->name.text) < callee->outputs.count;
}

static bool is_unpacked(struct expr_use call, const struct proc_decl *callee)
{
    return !call.parent && call.row && callee->outputs.count > 1 &&
           call.row->names.count == callee->outputs.count;
}

/* The output that a call stands for, or NO_OUTPUT if its row takes them all. */
static size_t output_taken(struct expr_use call, const struct proc_decl *callee)
{
    if (is_picked(call, callee))
        return pin_named(&callee->outputs, call.parent->name.text);
    return is_unpacked(call, callee) ? NO_OUTPUT : 0;
}

/* Rewrites the calls for new outputs, of which each is `sources[i]` of the old or NO_OUTPUT. */
static void rearrange_calls(struct edit *edit, const struct proc *proc, const size_t *sources,
                            size_t count)
{
    const struct proc_decl *decl = proc->decl;
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t c = 0; c < calls.count; c++) {
        const struct expr_use call = calls.items[c];
        const bool unpacks_list = !call.parent && call.row && call.row->names.count > 1;
        if (is_unpacked(call, decl)) {
            const char *names = "";
            for (size_t i = 0; i < count; i++)
                names = arena_format(
                    &edit->arena, "%s%s%s", names, i ? ", " : "",
                    sources[i] == NO_OUTPUT ? "_" : call.row->names.items[sources[i]].text);
            edit_replace(edit,
                         span_join(call.row->names.items[0].at, ARRAY_LAST(&call.row->names).at),
                         names);
        } else if (!is_picked(call, decl) && (sources[0] != 0 || unpacks_list)) {
            edit_insert_after(edit, call.expr->at,
                              arena_format(&edit->arena, ".%s", decl->outputs.items[0].name.text));
        }
    }
}

static size_t *outputs_in_order(struct edit *edit, const struct proc *proc)
{
    size_t *sources = ARENA_ARRAY(&edit->arena, size_t, proc->decl->outputs.count + 1);
    for (size_t i = 0; i < proc->decl->outputs.count; i++)
        sources[i] = i;
    sources[proc->decl->outputs.count] = NO_OUTPUT;
    return sources;
}

static bool check_output_name(struct edit *edit, const struct proc *proc, const char *name)
{
    return edit_check_name(edit, NULL, name) &&
           (pin_named(&proc->decl->outputs, name) == proc->decl->outputs.count ||
            edit_refuse(edit, "there is already an output '%s'", name));
}

bool edit_add_output(struct edit *edit, const struct proc *proc, const char *name, struct type type)
{
    const struct proc_decl *decl = proc->decl;
    if (!check_room(edit, proc, &decl->outputs) || !check_output_name(edit, proc, name))
        return false;
    const struct item_list list = edit_pin_list(edit, decl, false);
    edit_insert_item(edit, &list, list.items.count,
                     arena_format(&edit->arena, "%s: %s", name, type_name(type).text));
    if (!query_named(proc, name))
        edit_insert_rows(edit, decl, decl->rows.count,
                         arena_format(&edit->arena, "%s = %s", name, edit_plain_value(type)));
    rearrange_calls(edit, proc, outputs_in_order(edit, proc), decl->outputs.count + 1);
    return true;
}

bool edit_rename_output(struct edit *edit, const struct proc *proc, size_t output,
                        const char *new_name)
{
    const struct pin_decl *pin = &proc->decl->outputs.items[output];
    if (strcmp(pin->name.text, new_name) == 0 || !check_output_name(edit, proc, new_name))
        return !edit->refusal;
    struct pin_decl renamed = *pin;
    renamed.name.text = new_name;
    edit_replace(edit, pin->name.at, new_name);
    edit_output_row(edit, &renamed, pin->row.text);
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++)
        if (is_picked(calls.items[i], proc->decl) &&
            output_taken(calls.items[i], proc->decl) == output)
            edit_replace(edit, calls.items[i].parent->name.at, new_name);
    return true;
}

static bool is_output_used(struct edit *edit, struct expr_use call, const struct proc_decl *callee,
                           size_t output)
{
    if (output_taken(call, callee) != NO_OUTPUT)
        return output_taken(call, callee) == output;
    const char *name = call.row->names.items[output].text;
    return edit_is_output_row(call.proc, name) ||
           query_wires_from(&edit->arena, call.proc, name).count > 0;
}

bool edit_remove_output(struct edit *edit, const struct proc *proc, size_t output)
{
    const size_t count = proc->decl->outputs.count;
    if (count == 1 || proc->decl->broken_header)
        return edit_refuse(edit, "a procedure needs an output");
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++)
        if (is_output_used(edit, calls.items[i], proc->decl, output))
            return edit_refuse(edit, "'%s' still uses this output",
                               calls.items[i].proc->decl->name.text);
    const struct item_list list = edit_pin_list(edit, proc->decl, false);
    edit_remove_item(edit, &list, output);
    size_t *sources = outputs_in_order(edit, proc);
    memmove(&sources[output], &sources[output + 1], (count - output) * sizeof *sources);
    rearrange_calls(edit, proc, sources, count - 1);
    return true;
}

bool edit_swap_outputs(struct edit *edit, const struct proc *proc, size_t output)
{
    const struct pin_decl *pins = &proc->decl->outputs.items[output];
    edit_swap(edit, pins[0].at, pins[1].at);
    size_t *sources = outputs_in_order(edit, proc);
    sources[output] = output + 1;
    sources[output + 1] = output;
    rearrange_calls(edit, proc, sources, proc->decl->outputs.count);
    return true;
}
