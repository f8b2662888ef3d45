/* A procedure's inputs and outputs. */
#include "src/edit/edit_pins.h"
#include "src/edit/edit_rows.h"
#include "tui/editor/commands/editing.h"

struct typed_pin {
    enum line_kind kind;
    const char *name; /* of a new one */
    struct type type;
};

static void choose_type(struct workspace *workspace, struct typed_pin pin, change_maker *make)
{
    struct popup *popup = popup_open(workspace, POPUP_MENU, "The type of %s", pin.name);
    const struct type usual = pin.type;
    pin.name = arena_format(&popup->arena, "%s", pin.name);
    popup->make = make;
    for (uint8_t depth = 0; depth < 2; depth++) {
        for (uint8_t base = TYPE_FIRST_WRITTEN; base < (uint8_t)TYPE_ANY; base++) {
            pin.type = (struct type){base, depth};
            popup_add(popup,
                      (struct item){arena_format(&popup->arena, "%s", type_name(pin.type).text),
                                    depth ? "a list" : edit_plain_value(pin.type),
                                    .data = arena_copy(&popup->arena, &pin, sizeof pin),
                                    .rank = !type_same(pin.type, usual)});
        }
    }
    popup_refresh(workspace);
}

static void make_pin(const struct workspace *workspace, struct change *change,
                     const char *text UNUSED, const void *data)
{
    const struct typed_pin *pin = data;
    if (pin->kind == LINE_INPUT)
        edit_add_input(&change->edit, workspace->outline.proc, pin->name, pin->type,
                       edit_plain_value(pin->type));
    else
        edit_add_output(&change->edit, workspace->outline.proc, pin->name, pin->type);
    change->key = line_key(&change->edit.arena, pin->kind, pin->name);
}

static void name_pin(struct workspace *workspace, const char *name, const void *data)
{
    struct typed_pin pin = {*(const enum line_kind *)data, name, type_of(TYPE_FLOAT)};
    const struct node *row = query_named(workspace->outline.proc, name);
    pin.type = row ? row->type : pin.type;
    struct change change = change_begin(workspace);
    make_pin(workspace, &change, NULL, &pin);
    if (change.edit.refusal)
        workspace_say(workspace, TONE_ERROR, "%s", change.edit.refusal);
    else
        choose_type(workspace, pin, make_pin);
    edit_free(&change.edit);
}

/* A name alone goes on to the choice of its type. */
static void make_declared_input(const struct workspace *workspace, struct change *change,
                                const char *text, const void *data UNUSED)
{
    if (!strpbrk(text, ":=")) {
        change->instead = name_pin;
        return;
    }
    const char *name = edit_declare_input(&change->edit, workspace->outline.proc, text);
    change->key = name ? line_key(&change->edit.arena, LINE_INPUT, name) : NULL;
}

EDIT_COMMAND(add_pin)
{
    const enum line_kind kind = (enum line_kind)argument;
    const struct line *line = workspace_line(workspace);
    const bool offers_row = kind == LINE_OUTPUT && line && line->row;
    popup_prompt(workspace,
                 kind == LINE_INPUT ? "New input: name, or name: Type = 1 in 0..9"
                                    : "Name the new output",
                 offers_row ? line_top(line)->label : "",
                 kind == LINE_INPUT ? make_declared_input : NULL, name_pin);
    workspace->popup.data = arena_copy(&workspace->popup.arena, &kind, sizeof kind);
}

static void make_retype(const struct workspace *workspace, struct change *change,
                        const char *text UNUSED, const void *data)
{
    edit_retype(&change->edit, workspace_line(workspace)->pin,
                ((const struct typed_pin *)data)->type);
}

EDIT_COMMAND(retype)
{
    const struct line *line = workspace_line(workspace);
    choose_type(workspace, (struct typed_pin){line->kind, line->label, line->pin->type},
                make_retype);
}

/* The pin's own, but a plain number stays one where a Length is wanted. */
static struct type type_to_promote(const struct line *line)
{
    if (line->expr->kind <= EXPR_FLOAT && line->wanted.base == TYPE_LENGTH)
        return type_of(TYPE_FLOAT);
    return line->wanted.base >= TYPE_FIRST_WRITTEN ? line->wanted : line_type(line);
}

static void make_promotion(const struct workspace *workspace, struct change *change,
                           const char *name, const void *data UNUSED)
{
    const struct line *line = workspace_line(workspace);
    struct edit *edit = &change->edit;
    if (!line->expr || type_to_promote(line).base < TYPE_FIRST_WRITTEN)
        edit_refuse(edit, "this has no type yet");
    else if (!line->left_out)
        edit_promote(edit, line_use(&workspace->outline, line), name, type_to_promote(line));
    else if (edit_add_input(edit, workspace->outline.proc, name, type_to_promote(line),
                            edit_text(edit, line->expr->at)))
        line_set(edit, line, name);
    change->key = line->kind == LINE_ROW ? line_key(&edit->arena, LINE_INPUT, name) : NULL;
}

EDIT_COMMAND(promote)
{
    const struct line *line = workspace_line(workspace);
    struct edit edit = workspace_edit(workspace);
    const char *stem = query_is_name(line->label) ? line->label : "value";
    popup_prompt(workspace, "Name the new input",
                 line->kind == LINE_ROW ? stem
                                        : edit_fresh_name(&edit, workspace->outline.proc, stem),
                 make_promotion, NULL);
    edit_free(&edit);
}
