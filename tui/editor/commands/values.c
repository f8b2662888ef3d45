/* Changing a value: by nudging, by typing, or with the editor for its type. */
#include "src/edit/edit_pins.h"
#include "src/edit/edit_rows.h"
#include "src/edit/nudge.h"
#include "tui/editor/colour.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/situation.h"

#include <stdlib.h>

/* Nudges closer together than this are one step to undo. A held key pauses once before repeating.
 */
#define HELD_SECONDS 0.7
#define LIGHTNESS_STEP 0.03
#define ANGLE_STEP 5

/* A pin's range is its procedure's, and also guides each number of a Vector or a list. */
bool range_of(const struct line *line, double *number, double *low, double *high)
{
    const struct line *ranged = line;
    while (!ranged->pin && ranged->above && ranged->above->expr->kind == EXPR_OPERATOR &&
           strchr("[(", ranged->above->expr->name.text[0]))
        ranged = ranged->above;
    return ranged->pin && literal_number(line->expr, number) &&
           literal_number(ranged->pin->low, low) && literal_number(ranged->pin->high, high) &&
           *low < *high;
}

static struct nudge nudge_for(const struct line *line, bool finely)
{
    struct nudge nudge = {0};
    double number;
    nudge.has_range = range_of(line, &number, &nudge.low, &nudge.high);
    const enum type_base wanted = line->wanted.base;
    nudge.whole = line->expr->kind == EXPR_INT && wanted != TYPE_FLOAT && wanted != TYPE_LENGTH &&
                  (wanted == TYPE_INT || !finely);
    const bool is_angle = !nudge.has_range && strcmp(line->label, "degrees") == 0;
    nudge.step = is_angle ? ANGLE_STEP : nudge_usual_step(&nudge, line->expr);
    return nudge;
}

/* Goes on with the last run of nudges, or starts one. A run keeps its step, so that going back
 * retraces it. */
static struct nudge_run run_for(struct editor *editor, const struct line *line, double step)
{
    const struct nudge_run *last = &editor->nudges;
    if (last->version == editor->version && last->place.key == editor->place.key &&
        last->place.proc == editor->place.proc)
        return *last;
    struct text origin = {0};
    text_append(&origin, span_text(line->expr->at), span_length(line->expr->at));
    const struct nudge_run run = {editor->place, .step = step,
                                  .origin = editor_keep(editor, origin.bytes),
                                  .origin_rgba = (uint32_t)line->expr->integer};
    text_free(&origin);
    return run;
}

static void nudge_to(struct editor *editor, const struct line *line, struct nudge_run run,
                     const char *text)
{
    struct change change = change_begin(editor);
    if (strcmp(text, edit_text(&change.edit, line->expr->at)) == 0) {
        editor_say(editor, TONE_PLAIN, "That is the end of its range; e types any value");
        edit_free(&change.edit);
        return;
    }
    change.merges = run.can_merge && clock_seconds() < run.at + HELD_SECONDS;
    if (line != editor_line(editor))
        change.said = arena_format(&change.edit.arena, "%s is now %s", line->label, text);
    line_set(&change.edit, line, text);
    const size_t steps_before = editor->history.taken;
    change_commit(editor, &change);
    /* Nudging back to the start leaves no step to extend. */
    run.can_merge = editor->history.taken == steps_before + !change.merges;
    run.version = editor->version;
    run.at = clock_seconds();
    editor->nudges = run;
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

/* The argument is in tenths of a step. */
COMMAND(nudge)
{
    const struct line *line = situation_literal(editor);
    const struct nudge nudge = nudge_for(line, argument == 1 || argument == -1);
    struct nudge_run run = run_for(editor, line, nudge.step);
    struct arena arena = {0};
    run.tenths += argument;
    nudge_to(editor, line, run, nudged_text(&arena, line->expr, nudge, &run, argument));
    arena_free(&arena);
}

void slide_to(struct editor *editor, double fraction)
{
    const struct line *line = editor_line(editor);
    double number;
    double low;
    double high;
    if (!line || !editor_is_writable(editor) || !range_of(line, &number, &low, &high))
        return;
    const struct nudge nudge = nudge_for(line, false);
    const double grain = nudge.whole ? 1 : nudge.step / 10;
    const double to = round((low + (high - low) * CLAMP(fraction, 0, 1)) / grain) * grain;
    if (fabs(to - number) <= grain / 2)
        return;
    struct arena arena = {0};
    nudge_to(editor, line, run_for(editor, line, nudge.step),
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

static void make_value(const struct editor *editor, struct change *change, const char *text,
                       const void *data UNUSED)
{
    const struct line *line = editor_line(editor);
    change->is_typed_text = line->kind == LINE_FAULT || (line->kind == LINE_ROW && !line->expr);
    if (strcmp(text, edit_text(&change->edit, line_value_at(line))) == 0)
        return;
    change->edit.deletes = strstr(text, "//"); /* the user has the comments in hand */
    if (change->is_typed_text || (line->kind == LINE_INPUT && !*text) ||
        check_expression(&change->edit, text))
        line_set(&change->edit, line, text);
}

static struct popup *open_for_value(struct editor *editor, enum popup_kind kind)
{
    const struct line *line = editor_line(editor);
    const struct type type = line_type(line);
    struct popup *popup =
        type.base >= TYPE_FIRST_WRITTEN
            ? popup_open(editor, kind, "%s: %s", line->label, type_name(type).text)
            : popup_open(editor, kind, "%s", line->label);
    struct edit edit = edit_begin(editor->program);
    popup->make = make_value;
    popup->previews = true;
    if (kind != POPUP_MENU)
        field_set(&popup->field, edit_text(&edit, line_value_at(line)),
                  line->expr && line->expr->operands.count == 0);
    edit_free(&edit);
    return popup;
}

COMMAND(type)
{
    struct popup *popup = open_for_value(editor, POPUP_PROMPT);
    if (editor->outline.proc)
        add_names_in_reach(editor, popup, editor_line(editor));
    const entries all = catalogue_list(&popup->arena, editor->program, &editor->library);
    for (const struct entry *entry = all.items; entry < all.items + all.count; entry++)
        if (!entry->pattern && !entry->file)
            popup_add(popup, (struct item){entry->name, entry->origin,
                                           entry_describe(&popup->arena, entry),
                                           arena_format(&popup->arena, "%s(", entry->name),
                                           .rank = 3}); /* after names */
    popup_refresh(editor);
}

static void choose_axis(struct editor *editor)
{
    static const char *const axes[][2] = {{"X", "from the left"},   {"Y", "from the front"},
                                          {"Z", "from the bottom"}, {"-X", "from the right"},
                                          {"-Y", "from the back"},  {"-Z", "from the top"}};
    struct popup *popup = open_for_value(editor, POPUP_MENU);
    const struct span at = editor_line(editor)->expr->at;
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        popup_add(popup,
                  (struct item){axes[i][0], axes[i][1],
                                .rank = strlen(axes[i][0]) != span_length(at) ||
                                        strncmp(axes[i][0], span_text(at), span_length(at)) != 0});
    popup_refresh(editor);
}

COMMAND(edit)
{
    const struct line *line = editor_line(editor);
    const struct expr *expr = line->expr;
    const bool is_unwired = expr && edit_is_placeholder(expr);
    double number;
    if (line->fold_key) {
        command_toggle_fold(editor, 0);
    } else if (!editor_is_writable(editor)) {
        editor_say(editor, TONE_PLAIN, "This is in another file, so it cannot be changed here");
    } else if (is_unwired && line->kind == LINE_ROW) {
        command_add(editor, ADD_NEW);
    } else if (line->kind == LINE_OUTPUT || is_unwired || (expr && expr->kind == EXPR_NAME)) {
        command_wire(editor, 0);
    } else if (expr && edit_is_list(expr)) {
        command_add_item(editor, 0);
    } else if (expr && expr->kind == EXPR_COLOUR) {
        colour_read_field(open_for_value(editor, POPUP_COLOUR));
    } else if (expr && expr->kind == EXPR_BOOL) {
        command_nudge(editor, 10);
    } else if (nudge_applies(expr) && !literal_number(expr, &number)) {
        choose_axis(editor);
    } else {
        command_type(editor, 0);
    }
}

static void make_range(const struct editor *editor, struct change *change, const char *text,
                       const void *data UNUSED)
{
    edit_set_range(&change->edit, editor_line(editor)->pin, text);
}

COMMAND(range)
{
    const struct pin_decl *pin = editor_line(editor)->pin;
    struct edit edit = edit_begin(editor->program);
    popup_prompt(editor, "Range: LOW..HIGH, or nothing",
                 pin->low ? edit_text(&edit, span_join(pin->low->at, pin->high->at)) : "0..1",
                 make_range, NULL);
    edit_free(&edit);
}
