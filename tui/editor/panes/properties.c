/* All that is known of the selection, or the help for what a popup offers. */
#include "src/edit/edit_rows.h"
#include "src/syntax/comments.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"
#include "tui/editor/panes/panes.h"

static void describe_heading(struct flow *flow, const struct line *line)
{
    static const char *const kinds[] = {"", "input", "row", "pin", "output"};
    const struct type type = line_type(line);
    struct pen pen = flow_line(flow);
    pen_put_right(&pen, TONE_DIM, line->left_out ? "default" : kinds[line->kind]);
    pen_put(&pen, TONE_BOLD, line->label);
    if (type.base >= TYPE_FIRST_WRITTEN)
        pen_format(&pen, TONE_TYPE, " %s", type_name(type).text);
    double number;
    double low;
    double high;
    if (!range_of(line, &number, &low, &high))
        return;
    pen_format(&pen, TONE_DIM, " in %g..%g", low, high);
    pen = flow_line(flow);
    draw_slider(&pen, (number - low) / (high - low), pen.end - pen.x);
}

static const char *help_of_call(struct arena *arena, const struct resolved_call *call)
{
    if (call->proc) {
        const struct entry entry = entry_of_proc(arena, call->proc, NULL);
        return entry_describe(arena, &entry);
    }
    const struct op *op = call->entry->overloads.ops;
    return arena_format(arena, "%s: %s", op->name, op->help);
}

static void describe_help(struct flow *flow, struct arena *arena, const struct editor *editor,
                          const struct line *line)
{
    const struct resolved_call *above = line->above ? line->above->expr->call : NULL;
    struct text comment = {0};
    if (line->kind == LINE_PIN && above && above->proc)
        comments_help(above->proc->module->document, line->pin->at, &comment);
    else if (line->kind != LINE_PIN && line->kind != LINE_FAULT)
        comments_help(editor->outline.proc->module->document, line->at, &comment);
    flow_text(flow, TONE_PLAIN, comment.bytes);
    text_free(&comment);
    const struct resolved_call *call =
        line->expr && line->expr->call && !line->left_out ? line->expr->call : above;
    if (call)
        flow_text(flow, TONE_DIM, help_of_call(arena, call));
}

static void describe_users(struct flow *flow, struct arena *arena, const struct editor *editor,
                           const struct line *line)
{
    const struct proc *proc = editor->outline.proc;
    const expr_uses wires = query_wires_from(arena, proc, line->label);
    struct text users = {0};
    for (size_t i = 0; i < wires.count; i++) {
        const struct row *row = wires.items[i].row;
        if (i == 0 || row != wires.items[i - 1].row)
            text_format(&users, "%s%s", i ? ", " : "used by ",
                        row ? row->names.items[0].text : "an input");
    }
    if (edit_is_output_row(proc, line->label))
        text_add(&users, users.length ? ", an output" : "used by an output");
    flow_text(flow, TONE_WIRE, users.length ? users.bytes : "not used");
    text_free(&users);
}

static void describe_line(struct flow *flow, struct arena *arena, const struct editor *editor,
                          const struct line *line)
{
    const struct diagnostic *fault = editor_fault_in(editor, line->at);
    const struct reading *reading = build_reading(orders_values(editor), line->key);
    describe_heading(flow, line);
    if (fault) {
        flow_text(flow, TONE_ERROR, fault->message);
        flow_text(flow, TONE_DIM, fault->notes);
    } else if (editor_object(editor)) {
        describe_object(flow, editor_object(editor));
    } else if (reading && reading->failure) {
        flow_text(flow, TONE_DIM,
                  arena_format(arena, "no value in this call: %s", reading->failure));
    } else if (reading) {
        /* A long value waits below the help. */
        flow_text(flow, TONE_LITERAL,
                  strlen(reading->full) <= 2 * (size_t)flow->rect.width ? reading->full
                                                                        : reading->brief);
    }
    if (line->kind == LINE_INPUT || line->kind == LINE_ROW)
        describe_users(flow, arena, editor, line);
    describe_help(flow, arena, editor, line);
    if (reading && reading->full && strlen(reading->full) > 2 * (size_t)flow->rect.width)
        flow_text(flow, TONE_LITERAL, reading->full);
}

static void describe(struct flow *flow, const struct editor *editor)
{
    struct arena arena = {0};
    if (popup_help(&editor->popup)) {
        flow_text(flow, TONE_PLAIN, popup_help(&editor->popup));
    } else if (editor->focus == PANE_PROCS && editor->outline.proc &&
               !editor->outline.proc->decl->broken_header) {
        const struct entry entry = entry_of_proc(&arena, editor->outline.proc, NULL);
        flow_text(flow, TONE_PLAIN, entry_describe(&arena, &entry));
    } else if (editor->focus == PANE_OBJECTS && editor_object(editor)) {
        describe_object(flow, editor_object(editor));
    } else if (editor_line(editor)) {
        describe_line(flow, &arena, editor, editor_line(editor));
    }
    arena_free(&arena);
}

void draw_properties(struct editor *editor, struct rect box)
{
    struct pen title = draw_box(box, editor->focus == PANE_PROPERTIES);
    pen_put(&title, TONE_BOLD, popup_help(&editor->popup) ? " Help " : " Properties ");
    struct flow measured = {rect_inside(box), 0};
    measured.rect.height = 0;
    describe(&measured, editor);
    size_t *top = &editor->scroll[PANE_PROPERTIES];
    *top = MIN(*top, (size_t)MAX(measured.line - rect_inside(box).height, 0));
    describe(&(struct flow){rect_inside(box), -(int)*top}, editor);
}
