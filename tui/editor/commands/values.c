/* Changing a value: by nudging, by typing, or with the editor for its type. */
#include "src/edit/edit_pins.h"
#include "src/edit/edit_rows.h"
#include "src/edit/nudge.h"
#include "tui/editor/colour.h"
#include "tui/editor/commands/editing.h"
#include "tui/editor/situation.h"

#include <stdlib.h>

/* Nudges closer together than this are one step to undo. A held key pauses once before repeating.
 */
#define HELD_SECONDS 0.7
#define LIGHTNESS_STEP 0.03
#define ANGLE_STEP 5

static struct nudge nudge_for(const struct line *line, bool finely)
{
    struct nudge nudge = {0};
    double number;
    nudge.has_range = line_range(line, &number, &nudge.low, &nudge.high);
    const enum type_base wanted = line->wanted.base;
    nudge.whole = line->expr->kind == EXPR_INT && wanted != TYPE_FLOAT && wanted != TYPE_LENGTH &&
                  (wanted == TYPE_INT || !finely);
    const bool is_angle = !nudge.has_range && strcmp(line->label, "degrees") == 0;
    nudge.step = is_angle ? ANGLE_STEP : nudge_usual_step(&nudge, line->expr);
    return nudge;
}

/* Goes on with the last run of nudges, or starts one. A run keeps its step, so that going back
 * retraces it. */
static struct nudge_run run_for(struct workspace *workspace, const struct line *line, double step)
{
    const struct nudge_run *last = &workspace->nudges;
    if (last->version == workspace->project.version && last->place.key == workspace->place.key &&
        last->place.proc == workspace->place.proc)
        return *last;
    struct text origin = {0};
    text_append(&origin, span_text(line->expr->at), span_length(line->expr->at));
    const struct nudge_run run = {workspace->place, .step = step,
                                  .origin = project_keep(&workspace->project, origin.bytes),
                                  .origin_rgba = (uint32_t)line->expr->integer};
    text_free(&origin);
    return run;
}

static void nudge_to(struct workspace *workspace, const struct line *line, struct nudge_run run,
                     const char *text)
{
    struct change change = change_begin(workspace);
    if (strcmp(text, edit_text(&change.edit, line->expr->at)) == 0) {
        workspace_say(workspace, TONE_PLAIN, "That is the end of its range; e types any value");
        edit_free(&change.edit);
        return;
    }
    change.merges = run.can_merge && clock_seconds() < run.at + HELD_SECONDS;
    if (line != workspace_line(workspace))
        change.said = arena_format(&change.edit.arena, "%s is now %s", line->label, text);
    line_set(&change.edit, line, text);
    const size_t steps_before = workspace->project.history.taken;
    change_commit(workspace, &change);
    /* Nudging back to the start leaves no step to extend. */
    run.can_merge = workspace->project.history.taken == steps_before + !change.merges;
    run.version = workspace->project.version;
    run.at = clock_seconds();
    workspace->nudges = run;
}

/* Back at its start, a literal is spelt as it was. A colour is always made from there, since
 * lightening it loses some of its hue. */
static const char *nudged_text(struct arena *arena, const struct expr *expr, struct nudge nudge,
                               const struct nudge_run *run, int tenths)
{
    if (expr->kind == EXPR_COLOUR && run->tenths == 0)
        return run->origin;
    if (expr->kind == EXPR_COLOUR)
        return colour_lightened(arena, run->origin_rgba, run->tenths / 10.0 * LIGHTNESS_STEP);
    nudge.step = run->step;
    const char *text = nudge_text(arena, &nudge, expr, tenths / 10.0);
    double number;
    const bool is_back = run->tenths == 0 && literal_number(expr, &number) &&
                         fabs(strtod(text, NULL) - strtod(run->origin, NULL)) < run->step * 1e-9;
    return is_back ? run->origin : text;
}

/* They go round. From a text that is none of them, the first is next. */
static const char *next_choice(struct arena *arena, const struct line *line, bool backwards)
{
    const struct expr *choices = line_choices(line);
    const size_t count = choices->operands.count;
    size_t next = 0;
    for (size_t i = 0; i < count; i++)
        if (strcmp(choices->operands.items[i].value->name.text, line->expr->name.text) == 0)
            next = (i + (backwards ? count - 1 : 1)) % count;
    const struct span at = choices->operands.items[next].value->at;
    return arena_string(arena, span_text(at), span_length(at));
}

/* The argument is in tenths of a step. */
EDIT_COMMAND(nudge)
{
    const struct line *line = situation_literal(workspace);
    struct arena arena = {0};
    if (line_choices(line)) {
        nudge_to(workspace, line, run_for(workspace, line, 1),
                 next_choice(&arena, line, argument < 0));
        arena_free(&arena);
        return;
    }
    const struct nudge nudge = nudge_for(line, argument == 1 || argument == -1);
    struct nudge_run run = run_for(workspace, line, nudge.step);
    run.tenths += argument;
    nudge_to(workspace, line, run, nudged_text(&arena, line->expr, nudge, &run, argument));
    arena_free(&arena);
}

void slide_to(struct workspace *workspace, double fraction)
{
    const struct line *line = workspace_line(workspace);
    double number;
    double low;
    double high;
    if (!line || !workspace->is_writable || !line_range(line, &number, &low, &high))
        return;
    const struct nudge nudge = nudge_for(line, false);
    const double grain = nudge.whole ? 1 : nudge.step / 10;
    const double to = round((low + (high - low) * CLAMP(fraction, 0, 1)) / grain) * grain;
    if (fabs(to - number) <= grain / 2)
        return;
    struct arena arena = {0};
    nudge_to(workspace, line, run_for(workspace, line, nudge.step),
             nudge.whole ? nudge_text(&arena, &nudge, line->expr, (to - number) / nudge.step)
                         : nudge_text_for(&arena, line->expr, CLAMP(to, low, high)));
    arena_free(&arena);
}

bool check_expression(struct edit *edit, const char *text)
{
    const struct source source = {"", text, (uint32_t)strlen(text)};
    struct diagnostics errors = {0};
    if (!parse_lone_expression(&edit->arena, &source, &errors))
        edit_refuse(edit, "%s", errors.all.items[0].message);
    diagnostics_free(&errors);
    return !edit->refusal;
}

static void make_value(const struct workspace *workspace, struct change *change, const char *text,
                       const void *data UNUSED)
{
    const struct line *line = workspace_line(workspace);
    change->is_typed_text = line->kind == LINE_FAULT || (line->kind == LINE_ROW && !line->expr);
    if (strcmp(text, edit_text(&change->edit, line_value_at(line))) == 0)
        return;
    change->edit.deletes = strstr(text, "//"); /* the user has the comments in hand */
    if (change->is_typed_text || (line->kind == LINE_INPUT && !*text) ||
        check_expression(&change->edit, text))
        line_set(&change->edit, line, text);
}

static struct popup *open_for_value(struct workspace *workspace, enum popup_kind kind)
{
    const struct line *line = workspace_line(workspace);
    const struct type type = line_type(line);
    struct popup *popup =
        type.base >= TYPE_FIRST_WRITTEN
            ? popup_open(workspace, kind, "%s: %s", line->label, type_name(type).text)
            : popup_open(workspace, kind, "%s", line->label);
    struct edit edit = workspace_edit(workspace);
    popup->make = make_value;
    popup->previews = true;
    if (kind != POPUP_MENU)
        field_set(&popup->field, edit_text(&edit, line_value_at(line)),
                  line->expr && line->expr->operands.count == 0);
    edit_free(&edit);
    return popup;
}

EDIT_COMMAND(type)
{
    struct popup *popup = open_for_value(workspace, POPUP_PROMPT);
    add_completions(workspace, popup, workspace_line(workspace));
    popup_refresh(workspace);
}

static void choose_axis(struct workspace *workspace)
{
    static const char *const axes[][2] = {{"X", "from the left"},   {"Y", "from the front"},
                                          {"Z", "from the bottom"}, {"-X", "from the right"},
                                          {"-Y", "from the back"},  {"-Z", "from the top"}};
    struct popup *popup = open_for_value(workspace, POPUP_MENU);
    const struct span at = workspace_line(workspace)->expr->at;
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        popup_add(popup,
                  (struct item){axes[i][0], axes[i][1],
                                .rank = strlen(axes[i][0]) != span_length(at) ||
                                        strncmp(axes[i][0], span_text(at), span_length(at)) != 0});
    popup_refresh(workspace);
}

EDIT_COMMAND(edit)
{
    const struct line *line = workspace_line(workspace);
    const struct expr *expr = line->expr;
    const bool is_unwired = expr && edit_is_placeholder(expr);
    double number;
    if (line->fold_key) {
        command_toggle_fold(workspace, 0);
    } else if (!workspace->is_writable) {
        workspace_say(workspace, TONE_PLAIN,
                      "This file is installed or read-only, so it cannot be changed");
    } else if (is_unwired && line->kind == LINE_ROW) {
        command_add(workspace, ADD_NEW);
    } else if (line->kind == LINE_OUTPUT || is_unwired || (expr && expr->kind == EXPR_NAME)) {
        command_wire(workspace, 0);
    } else if (expr && edit_is_list(expr)) {
        command_add_item(workspace, 0);
    } else if (expr && expr->kind == EXPR_COLOUR) {
        colour_read_field(open_for_value(workspace, POPUP_COLOUR));
    } else if (expr && expr->kind == EXPR_BOOL) {
        command_nudge(workspace, 10);
    } else if (nudge_applies(expr) && !literal_number(expr, &number)) {
        choose_axis(workspace);
    } else {
        command_type(workspace, 0);
    }
}

static void make_range(const struct workspace *workspace, struct change *change, const char *text,
                       const void *data UNUSED)
{
    edit_set_range(&change->edit, workspace_line(workspace)->pin, text);
}

EDIT_COMMAND(range)
{
    const struct pin_decl *pin = workspace_line(workspace)->pin;
    struct edit edit = workspace_edit(workspace);
    if (type_is(pin->type, TYPE_STRING))
        popup_prompt(workspace, "Choices: [\"one\", \"another\"], or nothing",
                     pin->choices ? edit_text(&edit, pin->choices->at) : "[]", make_range, NULL);
    else
        popup_prompt(workspace, "Range: LOW..HIGH, or nothing",
                     pin->low ? edit_text(&edit, span_join(pin->low->at, pin->high->at)) : "0..1",
                     make_range, NULL);
    edit_free(&edit);
}
