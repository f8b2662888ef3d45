/* What is known of the selection, in full once the pane has the focus; or the help for what a popup
 * offers. */
#include "src/edit/edit_rows.h"
#include "src/syntax/comments.h"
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
    if (!line_range(line, &number, &low, &high))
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

static const char *first_sentence(struct arena *arena, const char *text)
{
    const char *stop = strstr(text, ". ");
    const size_t line = strcspn(text, "\n");
    return arena_string(arena, text, stop ? MIN((size_t)(stop + 1 - text), line) : line);
}

static void describe_help(struct flow *flow, struct arena *arena, const struct workspace *workspace,
                          const struct line *line, bool in_full)
{
    const struct resolved_call *above = line->above ? line->above->expr->call : NULL;
    struct text comment = {0};
    if (line->kind == LINE_PIN && above && above->proc)
        comments_help(above->proc->module->document, line->pin->at, &comment);
    else if (line->kind != LINE_PIN && line->kind != LINE_FAULT)
        comments_help(workspace->outline.proc->module->document, line->at, &comment);
    flow_text(flow, TONE_PLAIN, comment.bytes);
    text_free(&comment);
    const struct resolved_call *call =
        line->expr && line->expr->call && !line->left_out ? line->expr->call : above;
    if (call)
        flow_text(flow, TONE_DIM,
                  in_full ? help_of_call(arena, call)
                          : first_sentence(arena, help_of_call(arena, call)));
}

static void describe_users(struct flow *flow, struct arena *arena,
                           const struct workspace *workspace, const struct line *line)
{
    const struct proc *proc = workspace->outline.proc;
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

/* With a swatch if it is a colour. */
static void describe_value(struct flow *flow, const char *label, const char *value, size_t length)
{
    struct pen pen = flow_line(flow);
    uint32_t rgba;
    pen_put(&pen, TONE_DIM, label);
    pen_write(&pen, TONE_LITERAL, value, length);
    pen.x++;
    if (*value == '#' && rgba_parse(value, length, &rgba))
        pen_swatch(&pen, rgba, 4);
}

/* Up to the comma or the bracket that ends an item of a printed list. */
static size_t item_length(const char *item)
{
    bool is_quoted = false;
    int depth = 0;
    size_t length = 0;
    for (; item[length] && (is_quoted || depth > 0 || !strchr(",]", item[length])); length++) {
        const char byte = item[length];
        if (byte == '\\' && item[length + 1])
            length++;
        is_quoted ^= byte == '"';
        depth += is_quoted ? 0 : (byte == '[' || byte == '(') - (byte == ']' || byte == ')');
    }
    return length;
}

static void describe_items(struct flow *flow, struct arena *arena, const char *list)
{
    for (size_t index = 0; *list == '[' || *list == ','; index++) {
        list += 1 + strspn(list + 1, " ");
        const size_t length = item_length(list);
        const char *label = arena_format(arena, "%2zu  ", index);
        if (!list[length])
            flow_text(flow, TONE_DIM, "    and more, which a slice() can show");
        else if (length > 0 && width_of(list, length) + 4 <= flow->rect.width)
            describe_value(flow, label, list, length);
        else if (length > 0)
            flow_text(flow, TONE_LITERAL, arena_format(arena, "%s%.*s", label, (int)length, list));
        list += length;
    }
}

static void describe_turn(struct flow *flow, struct arena *arena, const struct workspace *workspace,
                          const struct line *line)
{
    const struct line *loop = loop_line_of(&workspace->outline, line);
    const struct reading *item = loop ? workspace_loop_reading(workspace, loop, TURN_ITEM) : NULL;
    uint32_t count;
    if (item)
        describe_value(flow,
                       arena_format(arena,
                                    "in turn %u, %s = ", workspace_turn(workspace, loop, &count),
                                    loop->clause->name.text),
                       item->brief, strlen(item->brief));
}

static void describe_line(struct flow *flow, struct arena *arena, const struct workspace *workspace,
                          const struct window *window, const struct line *line)
{
    const struct diagnostic *fault = workspace_fault_in(workspace, line->at);
    const struct reading *reading = build_reading(workspace_values(workspace), line->key);
    describe_heading(flow, line);
    if (fault) {
        flow_text(flow, TONE_ERROR, fault->message);
        flow_text(flow, TONE_DIM, fault->notes);
    } else if (window_object(window, workspace)) {
        describe_object(flow, window_object(window, workspace));
    } else if (reading && reading->failure) {
        flow_text(flow, TONE_DIM,
                  arena_format(arena, "no value in this call: %s", reading->failure));
    } else if (reading && *reading->full == '#') {
        describe_value(flow, "", reading->full, strlen(reading->full));
    } else if (reading) {
        /* A long value waits below the help. */
        flow_text(flow, TONE_LITERAL,
                  strlen(reading->full) <= 2 * (size_t)flow->rect.width ? reading->full
                                                                        : reading->brief);
    }
    describe_turn(flow, arena, workspace, line);
    if (line->kind == LINE_INPUT || line->kind == LINE_ROW)
        describe_users(flow, arena, workspace, line);
    const bool in_full = window->focus == PANE_PROPERTIES;
    describe_help(flow, arena, workspace, line, in_full);
    if (in_full && reading && reading->full && *reading->full == '[')
        describe_items(flow, arena, reading->full);
    else if (in_full && reading && reading->full &&
             strlen(reading->full) > 2 * (size_t)flow->rect.width)
        flow_text(flow, TONE_LITERAL, reading->full);
}

static void describe(struct flow *flow, const struct workspace *workspace,
                     const struct window *window)
{
    struct arena arena = {0};
    if (popup_help(&workspace->popup)) {
        flow_text(flow, TONE_PLAIN, popup_help(&workspace->popup));
    } else if (window->focus == PANE_PROCS && workspace->outline.proc &&
               !workspace->outline.proc->decl->broken_header) {
        const struct entry entry = entry_of_proc(&arena, workspace->outline.proc, NULL);
        flow_text(flow, TONE_PLAIN, entry_describe(&arena, &entry));
    } else if (window->focus == PANE_OBJECTS && window_object(window, workspace)) {
        describe_object(flow, window_object(window, workspace));
    } else if (workspace_line(workspace)) {
        describe_line(flow, &arena, workspace, window, workspace_line(workspace));
    }
    arena_free(&arena);
}

void draw_properties(const struct workspace *workspace, struct window *window)
{
    const struct rect box = window->layout.panes[PANE_PROPERTIES];
    struct pen title = draw_box(box, window->focus == PANE_PROPERTIES);
    pen_put(&title, TONE_BOLD, popup_help(&workspace->popup) ? " Help " : " Properties ");
    struct flow measured = {rect_inside(box), 0};
    measured.rect.height = 0;
    describe(&measured, workspace, window);
    size_t *top = &window->scroll[PANE_PROPERTIES];
    if (window->described != workspace->place.key)
        *top = 0;
    window->described = workspace->place.key;
    *top = MIN(*top, (size_t)MAX(measured.line - rect_inside(box).height, 0));
    describe(&(struct flow){rect_inside(box), -(int)*top}, workspace, window);
}
