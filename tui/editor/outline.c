#include "tui/editor/outline.h"

#include "src/edit/edit_pins.h"
#include "src/edit/edit_rows.h"
#include "src/edit/nudge.h"

enum { MAX_FAULT_LINES = 20 };

struct outlining {
    struct outline *outline;
    const struct map *unfolded;
};

static const struct type any_type = {TYPE_GENERIC, 0};

const char *line_key(struct arena *arena, enum line_kind kind, const char *name)
{
    return arena_format(arena, "%c:%s", "firpo"[kind], name);
}

const char *line_fold_key(struct arena *arena, const struct proc *proc, const char *key)
{
    return arena_format(arena, "%s %s", proc->decl->name.text, key);
}

static struct line *add_line(struct outlining *outlining, struct line line)
{
    struct outline *outline = outlining->outline;
    struct line *added = arena_copy(&outline->arena, &line, sizeof line);
    ARRAY_PUSH(&outline->arena, &outline->lines, added);
    return added;
}

/* A default that names other inputs means nothing where the call stands. */
static bool names_anything(struct arena *arena, const struct expr *expr)
{
    expr_uses inside = {0};
    query_inside(arena, (struct expr_use){.expr = expr}, &inside);
    for (size_t i = 0; i < inside.count; i++)
        if (inside.items[i].expr->kind == EXPR_NAME || inside.items[i].expr->kind == EXPR_CALL)
            return true;
    return false;
}

static void add_pins(struct outlining *outlining, const struct line *above);

static void make_foldable(struct outlining *outlining, struct line *line)
{
    struct outline *outline = outlining->outline;
    const struct expr *expr = line->expr;
    const bool has_pins =
        expr && (expr->call ? expr->call->pins->inputs.count : expr->operands.count);
    const bool is_axis = has_pins && expr->kind == EXPR_OPERATOR && expr->operands.count == 1 &&
                         expr->operands.items[0].value->kind == EXPR_AXIS && !edit_is_list(expr);
    if (!has_pins || is_axis || (line->left_out && names_anything(&outline->arena, expr)))
        return;
    line->fold_key = line_fold_key(&outline->arena, outline->proc, line->key);
    line->unfolded = map_get(outlining->unfolded, line->fold_key);
}

/* `pin` has its label, expression, wanted type and indices. */
static void add_pin(struct outlining *outlining, const struct line *above, struct line pin)
{
    const bool is_default = pin.pin && pin.expr == pin.pin->fallback;
    pin.kind = LINE_PIN;
    pin.key = arena_format(&outlining->outline->arena, "%s/%zu", above->key, pin.index);
    pin.depth = above->depth + 1;
    pin.row = above->row;
    pin.above = above;
    pin.left_out = above->left_out;
    if (!is_default && !pin.left_out) {
        pin.at = pin.expr->at;
        pin.node = pin.expr->node;
    }
    struct line *line = add_line(outlining, pin);
    line->left_out = is_default ? line : line->left_out;
    make_foldable(outlining, line);
    add_pins(outlining, line);
}

static struct type wanted_by(const struct resolved_call *call, size_t input)
{
    const struct type type = call->pins->inputs.items[input].type;
    for (size_t i = 1; call->entry && i < call->entry->overloads.count; i++)
        if (!type_same(type, call->entry->signatures[i]->inputs.items[input].type))
            return any_type;
    return type;
}

static void add_arguments(struct outlining *outlining, const struct line *above)
{
    const struct expr *call = above->expr;
    const pin_decls *inputs = &call->call->pins->inputs;
    const size_t count =
        ARRAY_LAST(inputs).repeats ? MAX(call->operands.count, inputs->count - 1) : inputs->count;
    for (size_t i = 0; i < count; i++) {
        const size_t input = MIN(i, inputs->count - 1);
        const struct pin_decl *pin = &inputs->items[input];
        const size_t operand = pin->repeats ? i : edit_argument_of(call, i);
        const bool given = operand < call->operands.count;
        add_pin(outlining, above,
                (struct line){.label = pin->name.text,
                              .expr = given ? call->operands.items[operand].value : pin->fallback,
                              .wanted = wanted_by(call->call, input),
                              .pin = pin,
                              .index = i,
                              .operand = operand});
    }
}

static void add_clauses(struct outlining *outlining, const struct line *above)
{
    struct arena *arena = &outlining->outline->arena;
    size_t index = 1;
    for (const struct clause *clause = above->expr->clauses; clause; clause = clause->next) {
        struct line pin = {.label = "if",
                           .expr = clause->value,
                           .wanted = type_of(TYPE_BOOL),
                           .index = index++,
                           .clause = clause};
        if (clause->start) {
            add_pin(outlining, above,
                    (struct line){.label = arena_format(arena, "let %s", clause->name.text),
                                  .expr = clause->start,
                                  .wanted = any_type,
                                  .index = pin.index,
                                  .clause = clause});
            pin.label = "then";
            pin.wanted = clause->start->node ? clause->start->node->type : any_type;
            pin.index = index++;
        } else if (clause->kind == CLAUSE_FOR) {
            pin.label = arena_format(arena, "for %s in", clause->name.text);
            pin.wanted = type_list_of(any_type);
        } else if (clause->kind == CLAUSE_LET) {
            pin.label = arena_format(arena, "let %s", clause->name.text);
            pin.wanted = any_type;
        }
        add_pin(outlining, above, pin);
    }
}

/* The label and the wanted type of an operand of something that is not called by name. */
static void describe_operand(struct arena *arena, const struct line *above, struct line *pin)
{
    static const char *const choice[] = {"if", "then", "else"};
    static const char *const vector[] = {"x", "y", "z"};
    const struct expr *expr = above->expr;
    const char *name = expr->kind == EXPR_OPERATOR ? expr->name.text : "";
    const bool is_logic =
        expr->kind == EXPR_AND || expr->kind == EXPR_OR || strcmp(name, "not") == 0;
    pin->wanted = is_logic ? type_of(TYPE_BOOL) : any_type;
    if (expr->kind == EXPR_IF) {
        pin->label = choice[pin->index];
        pin->wanted = pin->index == 0 ? type_of(TYPE_BOOL) : above->wanted;
    } else if (expr->kind == EXPR_COMPREHENSION || expr->kind == EXPR_CALL || edit_is_list(expr)) {
        const bool is_model = type_is(above->wanted, TYPE_MODEL) && expr->kind != EXPR_CALL;
        pin->label =
            expr->kind == EXPR_COMPREHENSION ? "each" : arena_format(arena, "%zu", pin->index);
        pin->wanted = above->wanted.depth > 0 && expr->kind != EXPR_CALL ? type_item(above->wanted)
                      : is_model                                         ? above->wanted
                                                                         : any_type;
    } else if (strcmp(name, "(x, y, z)") == 0) {
        pin->label = vector[pin->index];
        pin->wanted = type_of(TYPE_FLOAT);
    } else if (strcmp(name, "[]") == 0) {
        pin->label = pin->index == 0 ? "list" : "index";
        pin->wanted = pin->index == 0 ? type_list_of(any_type) : type_of(TYPE_INT);
    } else {
        pin->label = expr->operands.count == 1 ? "of" : pin->index == 0 ? "left" : "right";
    }
}

/* Recurses only as deep as the user has unfolded. */
static void add_pins(struct outlining *outlining, const struct line *above)
{
    const struct expr *expr = above->expr;
    if (!above->unfolded)
        return;
    if (expr->call) {
        add_arguments(outlining, above);
        return;
    }
    if (expr->kind == EXPR_COMPREHENSION)
        add_clauses(outlining, above);
    for (size_t i = 0; i < expr->operands.count; i++) {
        struct line pin = {.expr = expr->operands.items[i].value, .index = i, .operand = i};
        describe_operand(&outlining->outline->arena, above, &pin);
        add_pin(outlining, above, pin);
    }
}

static void add_inputs_or_outputs(struct outlining *outlining, enum line_kind kind)
{
    const struct proc *proc = outlining->outline->proc;
    const pin_decls *pins = kind == LINE_INPUT ? &proc->decl->inputs : &proc->decl->outputs;
    for (size_t i = 0; i < pins->count; i++) {
        const struct pin_decl *pin = &pins->items[i];
        struct line *line =
            add_line(outlining,
                     (struct line){kind, line_key(&outlining->outline->arena, kind, pin->name.text),
                                   .label = pin->name.text, .at = pin->at, .expr = pin->fallback,
                                   .node = (kind == LINE_INPUT ? proc->inputs : proc->outputs)[i],
                                   .wanted = pin->type, .pin = pin, .index = i});
        make_foldable(outlining, line);
        add_pins(outlining, line);
    }
}

static struct type wanted_of_row(const struct proc *proc, const struct row *row)
{
    const pin_decls *outputs = &proc->decl->outputs;
    for (size_t i = 0; row->names.count == 1 && i < outputs->count; i++)
        if (strcmp(outputs->items[i].row.text, row->names.items[0].text) == 0)
            return outputs->items[i].type;
    return any_type;
}

static void add_row(struct outlining *outlining, size_t index, struct node *const *named)
{
    struct outline *outline = outlining->outline;
    const struct row *row = &outline->proc->decl->rows.items[index];
    const struct line *first = NULL;
    for (size_t i = 0; i < MAX(row->names.count, 1); i++) {
        const char *name = row->names.count ? row->names.items[i].text : "_";
        const bool unique = row->names.count && query_is_name(name);
        struct line *line = add_line(
            outlining,
            (struct line){
                LINE_ROW,
                line_key(&outline->arena, LINE_ROW,
                         unique ? name : arena_format(&outline->arena, "%zu.%zu", index, i)),
                .label = name, .at = row->at, .expr = row->value,
                .node = row->names.count ? named[i] : NULL,
                .wanted = wanted_of_row(outline->proc, row), .row = row, .index = index,
                .name_index = i});
        if (!first) {
            make_foldable(outlining, line);
            first = line;
        }
        line->fold_key = first->fold_key;
        line->unfolded = first->unfolded;
    }
    add_pins(outlining, first);
}

static bool holds(struct span span, uint32_t offset)
{
    return span.source && offset >= span.begin && offset <= span.end;
}

static bool is_in_a_line(const struct proc_decl *decl, uint32_t offset)
{
    bool found = false;
    for (size_t i = 0; i < decl->inputs.count; i++)
        found = found || holds(decl->inputs.items[i].at, offset);
    for (size_t i = 0; i < decl->outputs.count; i++)
        found = found || holds(decl->outputs.items[i].at, offset);
    for (size_t i = 0; i < decl->rows.count; i++)
        found = found || holds(decl->rows.items[i].at, offset);
    return found &&
           (!decl->broken_header || (decl->rows.count && offset >= decl->rows.items[0].at.begin));
}

static void add_faults(struct outlining *outlining, const struct program *program)
{
    struct outline *outline = outlining->outline;
    const struct module *module = outline->proc ? outline->proc->module : program_main(program);
    for (size_t i = 0; i < program->errors.all.count && outline->lines.count < MAX_FAULT_LINES;
         i++) {
        const struct span at = program->errors.all.items[i].at;
        if (at.source != &module->document->source)
            continue;
        const struct proc *holder = query_proc_at(program, at.source->path, at.begin);
        if (holder && (holder != outline->proc || is_in_a_line(holder->decl, at.begin)))
            continue;
        const struct position position = span_position(at);
        const char *label = arena_format(&outline->arena, "line %u", position.line);
        if (outline->lines.count == 0 || strcmp(ARRAY_LAST(&outline->lines)->label, label) != 0)
            add_line(outlining,
                     (struct line){LINE_FAULT, line_key(&outline->arena, LINE_FAULT, label),
                                   .label = label, .at = position.whole_line});
    }
}

void outline_build(struct outline *outline, const struct program *program, const struct proc *proc,
                   const struct map *unfolded)
{
    arena_free(&outline->arena);
    *outline = (struct outline){.proc = proc};
    struct outlining outlining = {outline, unfolded};
    add_faults(&outlining, program);
    if (!proc)
        return;
    add_inputs_or_outputs(&outlining, LINE_INPUT);
    for (size_t i = 0, first = 0; i < proc->decl->rows.count; i++) {
        add_row(&outlining, i, proc->rows ? &proc->rows[first] : NULL);
        first += proc->decl->rows.items[i].names.count;
    }
    add_inputs_or_outputs(&outlining, LINE_OUTPUT);
}

size_t outline_find(const struct outline *outline, const char *key)
{
    size_t index = 0;
    while (index < outline->lines.count && strcmp(outline->lines.items[index]->key, key) != 0)
        index++;
    return index;
}

size_t outline_at(const struct outline *outline, uint32_t offset)
{
    size_t found = outline->lines.count;
    for (size_t i = 0; i < outline->lines.count; i++) {
        const struct line *line = outline->lines.items[i];
        if (holds(line->at, offset) &&
            (found == outline->lines.count || line->depth > outline->lines.items[found]->depth))
            found = i;
    }
    return found;
}

const struct line *line_top(const struct line *line)
{
    while (line->above)
        line = line->above;
    return line;
}

struct type line_type(const struct line *line)
{
    const bool is_number =
        line->expr && line->expr->kind <= EXPR_FLOAT && line->wanted.base >= TYPE_FIRST_WRITTEN;
    const bool declared = line->kind == LINE_INPUT || line->kind == LINE_OUTPUT || is_number;
    const bool known = line->node && line->node->type.base >= TYPE_FIRST_WRITTEN;
    return known && !declared ? line->node->type : line->wanted;
}

/* A pin's range is its procedure's, and also guides each number of a Vector or a list. */
const struct expr *line_choices(const struct line *line)
{
    return line->pin && line->expr && line->expr->kind == EXPR_STRING ? line->pin->choices : NULL;
}

bool line_range(const struct line *line, double *number, double *low, double *high)
{
    const struct line *ranged = line;
    while (!ranged->pin && ranged->above && ranged->above->expr->kind == EXPR_OPERATOR &&
           strchr("[(", ranged->above->expr->name.text[0]))
        ranged = ranged->above;
    return ranged->pin && literal_number(line->expr, number) &&
           literal_number(ranged->pin->low, low) && literal_number(ranged->pin->high, high) &&
           *low < *high;
}

struct expr_use line_use(const struct outline *outline, const struct line *line)
{
    return (struct expr_use){line->expr, line->above ? line->above->expr : NULL, line->row,
                             outline->proc};
}

struct span line_value_at(const struct line *line)
{
    if (line->kind == LINE_OUTPUT)
        return line->pin->row.at;
    if (line->kind == LINE_INPUT && !line->expr)
        return (struct span){line->at.source, line->at.end, line->at.end};
    if (line->kind == LINE_INPUT)
        return line->pin->fallback_at;
    if (!line->expr)
        return line->at;
    return line->kind == LINE_ROW ? line->row->value_at : line->expr->at;
}

void line_set(struct edit *edit, const struct line *line, const char *text)
{
    if (line->left_out) {
        const struct span whole = line->left_out->expr->at;
        const struct span part = line->expr->at;
        const char *argument =
            arena_format(&edit->arena, "%s%s%s",
                         edit_text(edit, (struct span){whole.source, whole.begin, part.begin}),
                         text, edit_text(edit, (struct span){whole.source, part.end, whole.end}));
        edit_add_argument(edit, line->left_out->above->expr, line->left_out->index, argument);
    } else if (line->kind == LINE_INPUT) {
        edit_set_default(edit, line->pin, text);
    } else if (line->kind == LINE_OUTPUT) {
        edit_output_row(edit, line->pin, text);
    } else if (line->kind == LINE_PIN) {
        edit_set_expr(edit, line->above->expr, line->expr, text);
    } else {
        edit_replace(edit, line_value_at(line), text);
    }
}
