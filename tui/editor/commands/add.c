/* Adding an operator or a procedure from the palette, with its pins filled in. */
#include "src/edit/edit_procs.h"
#include "src/edit/edit_rows.h"
#include "src/edit/edit_uses.h"
#include "tui/editor/commands/editing.h"

/* What the new operator is fed from. */
struct feed {
    const char *text; /* NULL for nothing */
    struct type type;
};

/* One way to add an entry. */
struct plan {
    const struct entry *entry;
    const struct proc_decl *pins;
    enum addition addition; /* ADD_NEW is a new row */
    struct feed feed;
    size_t fed;    /* the input that takes it, or the number of inputs */
    bool for_each; /* it is a list, and that input takes its items */
    int rank;
};

static bool is_bulky(struct type type)
{
    return type.base == TYPE_FRAME || type.base == TYPE_MODEL || type.depth > 0;
}

/* 0 for the same type, 1 for one that would do, 2 for a misfit. */
static int closeness(struct type given, struct type wanted)
{
    const bool are_models = given.base == TYPE_MODEL && type_is(wanted, TYPE_MODEL);
    return type_same(given, wanted) || are_models ? 0 : type_suits(given, wanted) ? 1 : 2;
}

/* Finds the input that takes the feed best, and returns how well. */
static int find_fed_input(struct plan *plan)
{
    const pin_decls *inputs = &plan->pins->inputs;
    const struct type type = plan->feed.type;
    int best = 2;
    plan->fed = inputs->count;
    for (size_t i = 0; plan->feed.text && i < inputs->count; i++) {
        const struct pin_decl *input = &inputs->items[i];
        if (input->fallback && !is_bulky(type) && plan->addition != ADD_AROUND)
            continue;
        const bool for_each = type.depth > 0 && closeness(type, input->type) == 2;
        const int rank = closeness(for_each ? type_item(type) : type, input->type);
        if (rank < best) {
            best = rank;
            plan->fed = i;
            plan->for_each = for_each;
        }
    }
    return best;
}

/* Lists made for each item are joined into one. */
static bool flattens(const struct plan *plan)
{
    return plan->for_each && plan->pins->outputs.items[0].type.depth > 0;
}

static struct type output_of(const struct plan *plan)
{
    struct type type = plan->pins->outputs.items[0].type;
    if (type.base == TYPE_GENERIC && plan->entry->pattern && plan->fed == 0 &&
        plan->feed.type.base == TYPE_MODEL)
        type.base = TYPE_MODEL; /* so that a loop over a model joins the output */
    return plan->for_each && type.depth == 0 ? type_list_of(type) : type;
}

static int closeness_to_line(const struct plan *plan, const struct line *line)
{
    if (line->wanted.base != TYPE_GENERIC || !type_suits(output_of(plan), line->wanted))
        return closeness(output_of(plan), line->wanted);
    return closeness(output_of(plan), line_type(line)) > 0;
}

/* The selected row or input by name, or for an operator that goes in its place, its text. */
static struct feed feed_of(struct arena *arena, const struct line *line, enum addition addition)
{
    if (!line || (addition == ADD_INSTEAD && line->expr && line->expr->kind != EXPR_NAME))
        return (struct feed){0};
    line = addition == ADD_NEW ? line_top(line) : line;
    const struct type type = line_type(line);
    if (type.base < TYPE_FIRST_WRITTEN ||
        ((!line->expr || edit_is_placeholder(line->expr)) && line->kind != LINE_INPUT))
        return (struct feed){0};
    if (addition == ADD_NEW)
        return (struct feed){query_is_name(line->label) ? line->label : NULL, type};
    const struct span at = line_value_at(line);
    return (struct feed){line->expr ? arena_string(arena, span_text(at), span_length(at)) : NULL,
                         type};
}

static struct plan plan_as(struct arena *arena, const struct line *line, const struct entry *entry,
                           enum addition addition)
{
    struct plan best = {.rank = 3};
    for (size_t i = 0; i < entry->signature_count; i++) {
        struct plan plan = {entry, entry->signatures[i], addition,
                            .feed = feed_of(arena, line, addition)};
        const int takes = find_fed_input(&plan);
        if (addition == ADD_NEW)
            plan.rank = plan.feed.text ? takes : 1;
        else
            plan.rank = MAX(closeness_to_line(&plan, line), addition == ADD_AROUND ? takes : 0);
        best = plan.rank < best.rank ? plan : best;
    }
    return best;
}

/* On a pin, what fits goes there. Anything else is a new row. */
static struct plan plan_for(struct arena *arena, const struct line *line, const struct entry *entry,
                            enum addition addition)
{
    if (addition != ADD_NEW || !line || line->kind != LINE_PIN)
        return plan_as(arena, line, entry, addition);
    const struct plan on_pin = plan_as(arena, line, entry, ADD_INSTEAD);
    const bool is_far_fetched = is_bulky(output_of(&on_pin)) && on_pin.rank > 0;
    if (on_pin.rank < 2 && !is_far_fetched)
        return on_pin;
    struct plan as_row = plan_as(arena, line, entry, ADD_NEW);
    as_row.rank = 2 + as_row.rank;
    return as_row;
}

/* For a Frame, a Model or a list, the nearest line above that has one. Otherwise a plain value. */
static const char *value_for(const struct workspace *workspace, const struct plan *plan,
                             struct type type)
{
    const struct line *top = workspace_line(workspace) ? line_top(workspace_line(workspace)) : NULL;
    const bool *dependants = NULL;
    struct arena arena = {0};
    if (top && top->row && plan->addition != ADD_NEW)
        dependants = query_dependants(&arena, workspace->outline.proc, top->row);
    const char *found = NULL;
    const bool may_wire =
        top && is_bulky(type) && (top->kind != LINE_INPUT || plan->addition == ADD_NEW);
    for (size_t i = workspace->selected + 1; may_wire && !found && i-- > 0;) {
        const struct line *line = workspace->outline.lines.items[i];
        if ((line->kind == LINE_INPUT || line->kind == LINE_ROW) && line->node &&
            query_is_name(line->label) && type_same(line->node->type, type) &&
            !(dependants && dependants[line->node->id]) &&
            !edit_is_output_row(workspace->outline.proc, line->label))
            found = line->label;
    }
    arena_free(&arena);
    return found ? found
                 : edit_plain_value(type.base == TYPE_GENERIC && !type.depth ? type_of(TYPE_FLOAT)
                                                                             : type);
}

static const char *call_text(const struct workspace *workspace, struct edit *edit,
                             const struct plan *plan)
{
    const pin_decls *inputs = &plan->pins->inputs;
    const char *item = edit_fresh_name(edit, workspace->outline.proc, "item");
    const char *pattern = plan->entry->pattern;
    const char *text = pattern ? "" : arena_format(&edit->arena, "%s(", plan->entry->name);
    size_t given = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const struct pin_decl *input = &inputs->items[i];
        const bool is_fed = i == plan->fed;
        if (!is_fed && (input->fallback || (input->repeats && input->type.base == TYPE_MODEL)))
            continue;
        const char *value = !is_fed          ? value_for(workspace, plan, input->type)
                            : plan->for_each ? item
                                             : plan->feed.text;
        if (pattern) {
            const int before = (int)strcspn(pattern, "$");
            text = arena_format(&edit->arena, "%s%.*s%s", text, before, pattern,
                                edit_atom(edit, value));
            pattern += before + 1;
        } else {
            text = arena_format(&edit->arena, "%s%s%s%s%s", text, given ? ", " : "",
                                given < i ? input->name.text : "", given < i ? ": " : "", value);
            given++;
        }
    }
    text = arena_format(&edit->arena, "%s%s", text, pattern ? pattern : ")");
    if (plan->for_each)
        text = arena_format(&edit->arena, "[%s for %s in %s]", text, item, plan->feed.text);
    return flattens(plan) ? arena_format(&edit->arena, "flatten(%s)", text) : text;
}

static void add_row(const struct workspace *workspace, struct change *change,
                    const struct plan *plan, const char *text)
{
    struct edit *edit = &change->edit;
    const struct proc *proc = workspace->outline.proc;
    const pin_decls *outputs = &plan->pins->outputs;
    const char *dot = strrchr(plan->entry->name, '.');
    const size_t count = plan->for_each ? 1 : outputs->count;
    struct taken_names taken = {0};
    edit_gather_names(edit, proc, &taken);
    const char *first = edit_take_name(edit, &taken,
                                       count > 1 ? outputs->items[0].name.text
                                       : dot     ? dot + 1
                                                 : plan->entry->name);
    const char *names = first;
    for (size_t i = 1; i < count; i++)
        names = arena_format(&edit->arena, "%s, %s", names,
                             edit_take_name(edit, &taken, outputs->items[i].name.text));
    edit_insert_rows(edit, proc->decl, place_for_row(workspace),
                     arena_format(&edit->arena, "%s = %s", names, text));
    change->key = line_key(&edit->arena, LINE_ROW, first);
    change->unfold = arena_format(&edit->arena, "%s%s", change->key,
                                  flattens(plan)   ? "/0/0"
                                  : plan->for_each ? "/0"
                                                   : "");
    change->fold = workspace_line(workspace) ? line_top(workspace_line(workspace))->key : NULL;
    struct map replaced = {0};
    if (plan->fed < plan->pins->inputs.count && plan->feed.type.base == TYPE_MODEL)
        map_put(&edit->arena, &replaced, plan->feed.text, edit);
    const struct type type = output_of(plan);
    const bool is_from_output =
        plan->fed < plan->pins->inputs.count && edit_is_output_row(proc, plan->feed.text);
    if (type.base != TYPE_MODEL && type.base != TYPE_OBJECT)
        return;
    if ((is_from_output && plan->feed.type.base == type.base) ||
        !feed_output(edit, proc, first, type, &replaced))
        change->said = "Nothing uses the new row yet: o adds it to the output";
}

static void make_addition(const struct workspace *workspace, struct change *change,
                          const char *name UNUSED, const void *data)
{
    struct plan plan = *(const struct plan *)data;
    struct edit *edit = &change->edit;
    const struct line *line = workspace_line(workspace);
    if (plan.entry->use_path)
        edit_add_use(edit, edit->module, plan.entry->use_path, plan.entry->use_alias);
    /* A new row made from the output's model could not be seen, so it goes around it instead. */
    const bool extends_output =
        plan.addition == ADD_NEW && plan.fed < plan.pins->inputs.count &&
        plan.feed.type.base == TYPE_MODEL && output_of(&plan).base == TYPE_MODEL && line->row &&
        line->row->names.count == 1 && edit_is_output_row(workspace->outline.proc, plan.feed.text);
    if (extends_output) {
        line = line_top(line);
        plan = plan_as(&edit->arena, line, plan.entry, ADD_AROUND);
    }
    const char *text = call_text(workspace, edit, &plan);
    if (plan.addition == ADD_NEW) {
        add_row(workspace, change, &plan, text);
        return;
    }
    line_set(edit, line, text);
    change->is_typed_text = !line->expr;
    change->key = line->key;
    change->unfold = line->key;
}

EDIT_COMMAND(add)
{
    static const char *const titles[] = {"Add", "Replace by", "Insert"};
    const struct line *line = workspace_line(workspace);
    if (argument != ADD_NEW && line->kind == LINE_ROW && !line->expr) {
        command_type(workspace, 0);
        return;
    }
    struct popup *popup = popup_open(workspace, POPUP_MENU, "%s", titles[argument]);
    struct arena *arena = &popup->arena;
    popup->make = make_addition;
    const entries all = catalogue_list(arena, &workspace->project, workspace_module(workspace));
    for (const struct entry *entry = all.items; entry < all.items + all.count; entry++) {
        const struct plan plan = plan_for(arena, line, entry, (enum addition)argument);
        if (plan.rank >= 2 && argument != ADD_NEW)
            continue;
        const bool goes_on_pin = argument == ADD_NEW && plan.addition != ADD_NEW;
        popup_add(popup, (struct item){entry->name,
                                       arena_format(arena, "%s%s  %s", goes_on_pin ? "for " : "",
                                                    goes_on_pin ? line->label : entry->origin,
                                                    type_name(output_of(&plan)).text),
                                       entry_describe(arena, entry),
                                       .data = arena_copy(arena, &plan, sizeof plan),
                                       .words = entry->words,
                                       .rank = entry->use_path ? MAX(plan.rank, 1) : plan.rank});
    }
    popup_refresh(workspace);
}

EDIT_COMMAND(add_item)
{
    const struct line *line = workspace_line(workspace);
    const bool is_list = line->expr && !line->left_out && edit_is_list(line->expr);
    const struct line *whole = is_list ? line : line->above;
    struct change change = change_begin(workspace);
    struct edit *edit = &change.edit;
    const struct item_list list = edit_operand_list(edit, whole->expr);
    const size_t index = is_list ? list.items.count : line->operand + 1;
    struct type type = whole->expr->call         ? ARRAY_LAST(&whole->expr->call->pins->inputs).type
                       : whole->wanted.depth > 0 ? type_item(whole->wanted)
                                                 : type_of(TYPE_FLOAT);
    const struct expr *before = index > 0 ? whole->expr->operands.items[index - 1].value : NULL;
    const bool repeats = before &&
                         (!whole->expr->call || index >= whole->expr->call->pins->inputs.count) &&
                         before->node && before->node->type.base != TYPE_MODEL;
    if (before && before->node && before->node->type.base == TYPE_MODEL)
        type = type_of(TYPE_MODEL);
    edit_insert_item(edit, &list, index,
                     repeats ? edit_text(edit, before->at) : edit_plain_value(type));
    change.unfold = whole->key;
    change.key = arena_format(&edit->arena, "%s/%zu", whole->key, index);
    change_commit(workspace, &change);
}
