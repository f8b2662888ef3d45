#include "src/edit/edit_procs.h"

#include "src/check/callee.h"
#include "src/check/load.h"
#include "src/edit/edit_rows.h"
#include "src/edit/edit_uses.h"

static bool is_taken_in(const struct module *module, const char *name)
{
    bool taken = map_get(&module->procs, name);
    for (size_t i = 0; i < module->unaliased.count; i++)
        taken = taken || map_get(&module->unaliased.items[i]->procs, name);
    return taken;
}

/* A procedure would hide an operator or a used procedure of its name from the whole file, and from
 * any that uses the file without a name. */
static bool check_proc_name(struct edit *edit, const char *name)
{
    bool taken = is_taken_in(edit->module, name) || op_find(name).count;
    for (size_t i = 0; i < edit->program->modules.count; i++) {
        const struct module *user = edit->program->modules.items[i];
        taken = taken || (module_uses_plainly(user, edit->module) && is_taken_in(user, name));
    }
    return edit_check_name(edit, NULL, name) &&
           (!taken || edit_refuse(edit, "there is already an operator or procedure '%s'", name));
}

static void append_proc(struct edit *edit, const struct module *module, const struct proc *after,
                        const char *text)
{
    const struct source *source = &module->document->source;
    const struct span before =
        after ? edit_lines(after->decl->at) : (struct span){source, 0, source->length};
    const bool ends_line = before.end == 0 || strchr("\r\n", source->text[before.end - 1]);
    edit_insert_after(edit, before,
                      arena_format(&edit->arena, "%s\n%s", ends_line ? "" : "\n", text));
}

bool edit_create_proc(struct edit *edit, const char *name)
{
    if (!check_proc_name(edit, name))
        return false;
    append_proc(
        edit, edit->module, NULL,
        arena_format(
            &edit->arena,
            "proc %s(frame: Frame = frame()) -> (model: Model) {\n    model = cube(frame)\n}\n",
            name));
    return true;
}

const char *edit_create_first_proc(struct edit *edit)
{
    const char *name = module_free_alias(&edit->arena, edit->module, edit->module);
    if (op_find(name).count)
        name = arena_format(&edit->arena, "my_%s", name);
    edit_create_proc(edit, name);
    return name;
}

bool edit_duplicate_proc(struct edit *edit, const struct proc *proc, const char *name)
{
    if (!check_proc_name(edit, name))
        return false;
    struct edit copy = edit_begin(edit->program, edit->module);
    edit_rename_proc(&copy, proc, name);
    append_proc(edit, edit->module, proc, edit_excerpt(edit, &copy, edit_lines(proc->decl->at)));
    edit_free(&copy);
    return true;
}

bool edit_rename_proc(struct edit *edit, const struct proc *proc, const char *name)
{
    if (strcmp(proc->decl->name.text, name) == 0 || !check_proc_name(edit, name))
        return !edit->refusal;
    edit_replace(edit, proc->decl->name.at, name);
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++)
        edit_replace(edit, calls.items[i].expr->name.at, name);
    return true;
}

static void remove_proc(struct edit *edit, const struct proc *proc)
{
    struct span lines = edit_lines(proc->decl->at);
    const char *text = lines.source->text;
    if (lines.begin >= 2 && strncmp(text + lines.begin - 2, "\n\n", 2) == 0)
        lines.begin--;
    else if (lines.begin >= 3 && strncmp(text + lines.begin - 3, "\n\r\n", 3) == 0)
        lines.begin -= 2;
    edit->deletes = true;
    edit_replace(edit, lines, "");
}

bool edit_delete_proc(struct edit *edit, const struct proc *proc)
{
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; i < calls.count; i++)
        if (calls.items[i].proc != proc)
            return edit_refuse(edit, "'%s' still calls it", calls.items[i].proc->decl->name.text);
    remove_proc(edit, proc);
    return true;
}

/* Makes a call name its callee with another prefix. */
static void set_prefix(struct edit *edit, const struct expr *call, const char *prefix)
{
    const struct span first = call->alias ? call->alias->at : call->name.at;
    edit_replace(edit, span_join(first, call->name.at),
                 arena_format(&edit->arena, "%s%s", prefix, call->name.text));
}

static bool names_a_file(const struct resolved_call *call)
{
    const pin_decls *inputs = &call->pins->inputs;
    return call->entry && (pin_named(inputs, "cache") < inputs->count ||
                           (pin_named(inputs, "path") < inputs->count &&
                            inputs->items[pin_named(inputs, "path")].type.base == TYPE_STRING));
}

/* The procedure's text as it has to be in another file. NULL after a refusal. */
static const char *text_for(struct edit *edit, struct new_uses *uses, const struct proc *proc,
                            const struct module *to)
{
    struct edit changes = edit_begin(edit->program, proc->module);
    const expr_uses all = query_exprs(&edit->arena, proc);
    for (size_t i = 0; i < all.count && !edit->refusal; i++) {
        const struct expr *expr = all.items[i].expr;
        const struct proc *callee = expr->call ? expr->call->proc : NULL;
        if (callee)
            set_prefix(&changes, expr,
                       callee == proc
                           ? ""
                           : edit_prefix_for(edit, uses, to, callee->module, expr->name.text));
        else if (expr->call && is_taken_in(to, expr->name.text))
            edit_refuse(edit, "that file hides the operator '%s'", expr->name.text);
        else if (expr->call && names_a_file(expr->call) &&
                 !modules_share_folder(&edit->arena, proc->module, to))
            edit_refuse(edit, "'%s' would look for its file in another folder", expr->name.text);
    }
    const char *text = edit_excerpt(edit, &changes, edit_lines(proc->decl->at));
    edit_free(&changes);
    return edit->refusal ? NULL : text;
}

bool edit_transfer_proc(struct edit *edit, const struct proc *proc, const struct module *to,
                        bool moves, const char *library)
{
    const char *name = proc->decl->name.text;
    if (proc->broken)
        return edit_refuse(edit, "mend the procedure's errors first");
    if (map_get(&to->procs, name))
        return edit_refuse(edit, "that file already has a procedure '%s'", name);
    if (!(moves && module_uses_plainly(to, proc->module)) && is_taken_in(to, name))
        return edit_refuse(edit, "there it would hide another '%s'", name);
    struct new_uses uses = {.library = library};
    const char *text = text_for(edit, &uses, proc, to);
    if (!text)
        return false;
    const expr_uses calls = query_calls_of(&edit->arena, edit->program, proc);
    for (size_t i = 0; moves && i < calls.count; i++) {
        const struct expr_use call = calls.items[i];
        if (call.proc != proc)
            set_prefix(edit, call.expr, edit_prefix_for(edit, &uses, call.proc->module, to, name));
    }
    append_proc(edit, to, NULL, text);
    if (moves)
        remove_proc(edit, proc);
    return true;
}

static void paste_uses(struct edit *edit, const struct document *pasted)
{
    for (size_t i = 0; i < pasted->uses.count; i++) {
        const struct use_decl *use = &pasted->uses.items[i];
        bool is_present = false;
        for (size_t k = 0; !use->alias.text && k < edit->document->uses.count; k++)
            is_present = is_present ||
                         (!edit->document->uses.items[k].alias.text &&
                          strcmp(edit->document->uses.items[k].path.text, use->path.text) == 0);
        if (!is_present)
            edit_add_use(edit, edit->module, use->path.text, use->alias.text);
    }
}

static const char *rename_pasted_procs(struct edit *edit, struct edit *renaming)
{
    const struct program *pasted = renaming->program;
    struct taken_names taken = {0};
    for (size_t i = 0; i < pasted->procs.count; i++)
        edit_take_name(edit, &taken, pasted->procs.items[i]->decl->name.text);
    const char *first = NULL;
    for (size_t i = 0; i < pasted->procs.count; i++) {
        const struct proc *proc = pasted->procs.items[i];
        if (proc->role != PROC_WRITTEN || proc->module != renaming->module)
            continue;
        const char *name = proc->decl->name.text;
        while (is_taken_in(edit->module, name))
            name = edit_take_numbered(edit, &taken, name);
        edit_rename_proc(renaming, proc, name);
        first = first ? first : arena_format(&edit->arena, "%s", name);
    }
    return first;
}

const char *edit_paste_procs(struct edit *edit, const struct proc *after, const char *text)
{
    struct program *pasted = program_load("", text, strlen(text), &(struct search_path){0});
    struct edit renaming = edit_begin(pasted, program_main(pasted));
    const struct document *document = renaming.document;
    const char *first = NULL;
    if (document->procs.count > 0 && document->errors.error_count > 0) {
        const struct diagnostic *error = &document->errors.all.items[0];
        edit_refuse(edit, "line %u of what is pasted: %s", span_position(error->at).line,
                    error->message);
    } else if (document->procs.count > 0) {
        first = rename_pasted_procs(edit, &renaming);
        paste_uses(edit, document);
        for (size_t i = 0; i < document->uses.count; i++)
            if (document->uses.items[i].at.begin > document->procs.items[0].at.begin)
                edit_replace(&renaming, edit_lines(document->uses.items[i].at), "");
        struct span all = edit_lines(document->procs.items[0].at);
        all.end = document->source.length;
        append_proc(edit, edit->module, after,
                    edit_indented(edit, edit_excerpt(edit, &renaming, all), ""));
    }
    edit_free(&renaming);
    program_free(pasted);
    return first;
}

/* Names with commas between them, with and without their types. */
struct pin_names {
    struct map seen;
    const char *names;
    const char *typed;
    size_t count;
};

static void add_pin(struct edit *edit, struct pin_names *pins, const struct node *named)
{
    if (map_get(&pins->seen, named->name) || pins->count > MAX_PINS)
        return;
    map_put(&edit->arena, &pins->seen, named->name, pins);
    struct type type = named->type;
    if (type.base < TYPE_FIRST_WRITTEN)
        type.base = TYPE_ANY;
    const char *comma = pins->count++ ? ", " : "";
    pins->names = arena_format(&edit->arena, "%s%s%s", pins->names, comma, named->name);
    pins->typed = arena_format(&edit->arena, "%s%s%s: %s", pins->typed, comma, named->name,
                               type_name(type).text);
}

static bool holds(struct span outer, uint32_t offset)
{
    return offset >= outer.begin && offset < outer.end;
}

/* The wires that cross the edge of the rows at `inside`. */
static void find_crossings(struct edit *edit, const struct proc *proc, struct span inside,
                           struct pin_names *inputs, struct pin_names *outputs)
{
    const expr_uses all = query_exprs(&edit->arena, proc);
    for (size_t i = 0; i < all.count; i++) {
        const struct expr *wire = all.items[i].expr;
        const struct node *named = query_is_wire(wire) ? wire->node->operands[0] : NULL;
        if (named && holds(inside, wire->at.begin) != holds(inside, named->at.begin))
            add_pin(edit, holds(inside, wire->at.begin) ? inputs : outputs, named);
    }
    const struct node *last = NULL;
    for (size_t i = 0; i < proc->nodes.count; i++) {
        const struct node *node = proc->nodes.items[i];
        if (!node->name || node->loop || !holds(inside, node->at.begin))
            continue;
        last = node;
        if (edit_is_output_row(proc, node->name))
            add_pin(edit, outputs, node);
    }
    if (outputs->count == 0 && last)
        add_pin(edit, outputs, last);
}

bool edit_extract_rows(struct edit *edit, const struct proc *proc, size_t first, size_t count,
                       const char *name)
{
    if (proc->broken)
        return edit_refuse(edit, "mend the procedure's errors first");
    if (!check_proc_name(edit, name))
        return false;
    const struct row *rows = &proc->decl->rows.items[first];
    const struct span inside = span_join(rows[0].at, rows[count - 1].at);
    struct pin_names inputs = {.names = "", .typed = ""};
    struct pin_names outputs = inputs;
    find_crossings(edit, proc, inside, &inputs, &outputs);
    if (outputs.count == 0 || MAX(inputs.count, outputs.count) > MAX_PINS)
        return edit_refuse(edit, "these rows make nothing, or have too many wires");
    append_proc(edit, edit->module, proc,
                arena_format(&edit->arena, "proc %s(%s) -> (%s) {\n%s}\n", name, inputs.typed,
                             outputs.typed,
                             edit_indented(edit, edit_copy_rows(edit, proc, first, count), NULL)));
    edit_insert_rows(edit, proc->decl, first,
                     arena_format(&edit->arena, "%s = %s(%s)", outputs.names, name, inputs.names));
    edit_replace(edit, span_join(edit_lines(rows[0].at), edit_lines(rows[count - 1].at)), "");
    return true;
}

struct inlining {
    struct edit *edit;
    const struct proc *callee;
    struct map names; /* the callee's, to what they become */
    struct taken_names in_caller;
    struct taken_names in_either;
    const char *rows;
};

/* A new name must be free in the callee too, or a loop's item there could capture it. */
static const char *rename_for_caller(struct inlining *inlining, const char *name)
{
    const char *fresh = name;
    if (map_get(&inlining->in_caller.names, name))
        fresh = edit_take_numbered(inlining->edit, &inlining->in_either, name);
    map_put(&inlining->edit->arena, &inlining->names, name,
            arena_format(&inlining->edit->arena, "%s", fresh));
    return fresh;
}

/* Without its pin, nothing would convert a value. Adding a zero does for numbers. */
static const char *converted(struct edit *edit, const char *text, struct type from, struct type to)
{
    if (type_same(from, to) || !type_fits(from, to) || to.depth > 0)
        return text;
    if (to.base == TYPE_MODEL)
        return arena_format(&edit->arena, "combine(%s)", text);
    if (to.base == TYPE_FLOAT && strspn(text, "-0123456789") == strlen(text))
        return arena_format(&edit->arena, "%s.0", text);
    return text;
}

static void inline_input(struct inlining *inlining, const struct expr *call, size_t input)
{
    struct edit *edit = inlining->edit;
    const struct pin_decl *pin = &inlining->callee->decl->inputs.items[input];
    const size_t operand = edit_argument_of(call, input);
    const struct expr *given =
        operand < call->operands.count ? call->operands.items[operand].value : NULL;
    const struct expr *value = given ? given : pin->fallback;
    if (given && given->kind == EXPR_NAME && type_same(given->node->type, pin->type) &&
        (strcmp(given->name.text, pin->name.text) == 0 ||
         !query_name_is_taken(inlining->callee, given->name.text))) {
        map_put(&edit->arena, &inlining->names, pin->name.text,
                arena_format(&edit->arena, "%s", given->name.text));
        return;
    }
    struct edit changes = edit_begin(edit->program, edit->module);
    if (!given)
        edit_rename_all(&changes, inlining->callee, &inlining->names);
    const char *row = rename_for_caller(inlining, pin->name.text);
    edit_keep_object_names(&changes, value, row);
    const char *text = edit_excerpt(edit, &changes, value->at);
    edit_free(&changes);
    const bool spans_lines = strchr(text, '\n');
    inlining->rows =
        arena_format(&edit->arena, "%s%s = %s%s%s\n", inlining->rows, row, spans_lines ? "(" : "",
                     converted(edit, text, value->node->type, pin->type), spans_lines ? ")" : "");
}

static void inline_rows(struct inlining *inlining)
{
    struct edit *edit = inlining->edit;
    const struct proc_decl *decl = inlining->callee->decl;
    struct edit changes = edit_begin(edit->program, edit->module);
    for (const struct row *row = decl->rows.items; row < decl->rows.items + decl->rows.count;
         row++) {
        for (size_t i = 0; i < row->names.count; i++)
            if (strcmp(row->names.items[i].text, "_") != 0)
                rename_for_caller(inlining, row->names.items[i].text);
        const char *name = map_get(&inlining->names, row->names.items[0].text);
        if (name && strcmp(name, row->names.items[0].text) != 0)
            edit_keep_object_names(&changes, row->value, name);
    }
    edit_rename_all(&changes, inlining->callee, &inlining->names);
    const struct span body =
        span_join(edit_lines(decl->rows.items[0].at), edit_lines(ARRAY_LAST(&decl->rows).at));
    inlining->rows = arena_format(&edit->arena, "%s%s", inlining->rows,
                                  edit_outdented(edit, edit_excerpt(edit, &changes, body)));
    edit_free(&changes);
}

static const char *inlined_output(const struct inlining *inlining, size_t output)
{
    const struct pin_decl *pin = &inlining->callee->decl->outputs.items[output];
    return converted(inlining->edit, map_get(&inlining->names, pin->row.text),
                     query_named(inlining->callee, pin->row.text)->type, pin->type);
}

static void replace_call(const struct inlining *inlining, struct expr_use call)
{
    struct edit *edit = inlining->edit;
    const pin_decls *outputs = &inlining->callee->decl->outputs;
    const bool is_member = call.parent && call.parent->kind == EXPR_MEMBER;
    const size_t picked = is_member ? pin_named(outputs, call.parent->name.text) : outputs->count;
    if (picked < outputs->count) {
        edit_replace(edit, call.parent->at, inlined_output(inlining, picked));
    } else if (call.parent || call.row->names.count == 1 || outputs->count == 1) {
        edit_replace(edit, call.expr->at, inlined_output(inlining, 0));
    } else {
        const char *rows = "";
        for (size_t i = 0; i < outputs->count; i++)
            if (strcmp(call.row->names.items[i].text, "_") != 0)
                rows = arena_format(&edit->arena, "%s%s%s = %s", rows, *rows ? "\n    " : "",
                                    call.row->names.items[i].text, inlined_output(inlining, i));
        edit_replace(edit, call.row->at, rows);
    }
}

bool edit_inline_call(struct edit *edit, struct expr_use call)
{
    const struct proc *callee = call.expr->call ? call.expr->call->proc : NULL;
    if (!callee || !call.row || callee->module != call.proc->module)
        return edit_refuse(edit, "only a row's call of a procedure of this file can be inlined");
    if (callee->broken || call.proc->broken)
        return edit_refuse(edit, "mend the errors first");
    if (call.expr->call->in_loop)
        return edit_refuse(edit, "a call inside a 'for' cannot become rows");
    struct inlining inlining = {edit, callee, .rows = ""};
    edit_gather_names(edit, call.proc, &inlining.in_caller);
    edit_gather_names(edit, call.proc, &inlining.in_either);
    edit_gather_names(edit, callee, &inlining.in_either);
    const struct proc_decl *decl = callee->decl;
    for (size_t i = 0; i < decl->inputs.count; i++)
        inline_input(&inlining, call.expr, i);
    if (decl->rows.count > 0)
        inline_rows(&inlining);
    edit_insert_rows(edit, call.proc->decl, (size_t)(call.row - call.proc->decl->rows.items),
                     inlining.rows);
    replace_call(&inlining, call);
    return true;
}
