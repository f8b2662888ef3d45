/* The open procedure: a line for each input, row, pin and output, with its wires and its value. */
#include "src/edit/nudge.h"
#include "tui/editor/panes/panes.h"

enum { TYPE_WIDTH = 9, WIDTH_FOR_TYPES = 62 };

struct graph_view {
    const struct workspace *workspace;
    const struct value_build *values;
    struct rect inside;
    int label_width;
    int value_width;
    struct arena arena;
    struct map sources; /* the names wired to the selection */
    expr_uses users;    /* the wires from it */
    size_t first_marked;
    size_t marked_count;
};

static enum tone tone_of_token(const struct token *token)
{
    if (token->kind == TOKEN_NAME && token[1].kind == TOKEN_COLON)
        return TONE_DIM;
    if (token->kind == TOKEN_NAME)
        return token[1].kind == TOKEN_OPEN_ROUND || token[-1].kind == TOKEN_DOT ? TONE_PLAIN
                                                                                : TONE_WIRE;
    if (token->kind == TOKEN_UNWIRED || token->kind == TOKEN_STRAY)
        return TONE_ERROR;
    const bool is_literal = (token->kind >= TOKEN_NUMBER && token->kind <= TOKEN_COLOUR) ||
                            (token->kind >= TOKEN_TRUE && token->kind <= TOKEN_Z);
    return is_literal ? TONE_LITERAL : token_is_reserved(token->kind) ? TONE_TYPE : TONE_PLAIN;
}

/* On one line, without comments. */
static void draw_tokens(struct pen *pen, const struct document *document, struct span at)
{
    const struct token *first = &document->tokens.items[token_search(&document->tokens, at.begin)];
    const struct token *token = first;
    for (; token->kind != TOKEN_END && token->begin < at.end && pen->x < pen->end; token++) {
        const bool hugs = token == first || token[-1].end == token->begin ||
                          token[-1].kind == TOKEN_OPEN_ROUND || token[-1].kind == TOKEN_OPEN_SQUARE;
        pen_put(pen, TONE_PLAIN, hugs ? "" : " ");
        pen_write(pen, tone_of_token(token), document->source.text + token->begin,
                  token->end - token->begin);
    }
    if (token->kind != TOKEN_END && token->begin < at.end && token != first) {
        pen->x = pen->end - 1;
        pen_put(pen, TONE_PLAIN, "…");
    }
}

static void draw_expression(struct pen *pen, const struct graph_view *view, const struct line *line)
{
    const struct span at = line_value_at(line);
    const struct expr *expr = line->expr;
    if (line->kind == LINE_OUTPUT) {
        pen_put(pen, TONE_DIM, "output of ");
        pen_put(pen, TONE_WIRE, line->pin->row.text);
    } else if (line->left_out || !expr) {
        pen_write(pen, line->left_out ? TONE_DIM : TONE_ERROR, span_text(at), span_length(at));
    } else if (line->name_index > 0) {
        const bool has_outputs = expr->call && line->name_index < expr->call->pins->outputs.count;
        pen_format(pen, TONE_DIM, "╰ %s",
                   has_outputs ? expr->call->pins->outputs.items[line->name_index].name.text : "");
    } else if (line->unfolded && expr->kind == EXPR_CALL) {
        pen_put(pen, TONE_BOLD, expr->name.text);
    } else {
        draw_tokens(pen, view->workspace->outline.proc->module->document, at);
    }
}

/* A literal already shows its value, so it gets a slider or a swatch instead. */
static void draw_value(struct pen *pen, const struct graph_view *view, const struct line *line)
{
    const struct reading *reading = build_reading(view->values, line->key);
    const char *brief = reading && reading->brief ? reading->brief : "";
    const struct type type = line_type(line);
    const struct span at = line_value_at(line);
    const bool is_literal =
        line->expr && (nudge_applies(line->expr) || line->expr->kind == EXPR_COLOUR);
    const bool is_repeat =
        (is_literal && line->kind != LINE_INPUT) || !*brief ||
        (strlen(brief) == span_length(at) && strncmp(brief, span_text(at), span_length(at)) == 0);
    const char *text =
        is_repeat && line->expr && line->expr->kind == EXPR_COLOUR ? span_text(at) : brief;
    struct pen right = {MAX(pen->end - view->value_width, pen->x), pen->y, pen->end, pen->over};
    double number;
    double low;
    double high;
    uint32_t rgba;
    if (type_is(type, TYPE_COLOUR) && rgba_parse(text, MIN(strlen(text), 7), &rgba)) {
        right.end -= 3;
        pen_swatch(&(struct pen){right.end + 1, pen->y, pen->end, TONE_PLAIN}, rgba, 2);
    }
    if (reading && reading->failure) {
        pen_put_right(&right, TONE_DIM, "fails");
    } else if (!is_repeat) {
        pen_put_right(&right,
                      view->values->build.order.version == view->workspace->project.version
                          ? TONE_PLAIN
                          : TONE_DIM,
                      brief);
    } else if (line_range(line, &number, &low, &high)) {
        right.end = right.x - 1;
        draw_slider(&(struct pen){right.x, pen->y, pen->end, pen->over},
                    (number - low) / (high - low), pen->end - right.x);
    } else if (view->inside.width < WIDTH_FOR_TYPES && type.base >= TYPE_FIRST_WRITTEN) {
        pen_put_right(&right, TONE_DIM, type_name(type).text);
    }
    pen->end = right.end;
}

static void draw_gutter(struct pen *pen, const struct graph_view *view, const struct line *line)
{
    const struct workspace *workspace = view->workspace;
    const bool is_named = line->kind == LINE_INPUT || line->kind == LINE_ROW;
    bool is_user = false;
    for (size_t i = 0; i < view->users.count && line->kind == LINE_ROW; i++)
        is_user = is_user || view->users.items[i].row == line->row;
    if (workspace_fault_in(workspace, line->at))
        pen_put(pen, TONE_ERROR, "!");
    else if (line->row && line_top(line)->index - view->first_marked < view->marked_count)
        pen_put(pen, TONE_KEY, "█");
    else if (workspace->solo && strcmp(workspace->solo, line->key) == 0)
        pen_put(pen, TONE_KEY, "●");
    else
        pen_put(pen, TONE_WIRE,
                is_named && map_get(&view->sources, line->label) ? "→"
                : is_user                                        ? "←"
                                                                 : " ");
}

static void draw_line(struct pen pen, const struct graph_view *view, const struct line *line)
{
    const struct type type = line_type(line);
    pen_fill(&(struct pen){pen.x, pen.y, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
    draw_gutter(&pen, view, line);
    pen.x += 2 * MIN(line->depth, view->inside.width / 6);
    pen_put(&pen, TONE_DIM,
            !line->fold_key || line->name_index > 0 ? " "
            : line->unfolded                        ? "▾"
                                                    : "▸");
    struct pen label = {pen.x, pen.y, pen.x + view->inside.width / 3, pen.over};
    pen_put(&label,
            line->kind == LINE_ROW   ? TONE_BOLD
            : line->kind == LINE_PIN ? TONE_PLAIN
                                     : TONE_TYPE,
            line->label);
    pen.x = MAX(label.x, pen.x + (line->kind == LINE_PIN ? 7 : view->label_width));
    pen_put(&pen, TONE_DIM,
            line->kind == LINE_PIN   ? " "
            : line->name_index > 0   ? "   "
            : line->kind == LINE_ROW ? " = "
                                     : " : ");
    if (view->inside.width >= WIDTH_FOR_TYPES) {
        pen.end -= TYPE_WIDTH;
        pen_put(&(struct pen){pen.end + 1, pen.y, pen.end + TYPE_WIDTH, pen.over}, TONE_DIM,
                type.base >= TYPE_FIRST_WRITTEN ? type_name(type).text : "");
    }
    if (line->kind != LINE_FAULT)
        draw_value(&pen, view, line);
    draw_expression(&pen, view, line);
}

static void find_wires(struct graph_view *view, const struct line *line)
{
    expr_uses inside = {0};
    query_inside(&view->arena, (struct expr_use){.expr = line->left_out ? NULL : line->expr},
                 &inside);
    for (size_t i = 0; i < inside.count; i++)
        if (query_is_wire(inside.items[i].expr))
            map_put(&view->arena, &view->sources, inside.items[i].expr->name.text, view);
    if (line->kind == LINE_OUTPUT)
        map_put(&view->arena, &view->sources, line->pin->row.text, view);
    if (line->kind == LINE_INPUT || line->kind == LINE_ROW)
        view->users = query_wires_from(&view->arena, view->workspace->outline.proc, line->label);
    if (view->workspace->marked && line->row)
        view->marked_count = workspace_marked_rows(view->workspace, &view->first_marked);
}

static void draw_title(struct pen title, const struct graph_view *view)
{
    const struct workspace *workspace = view->workspace;
    pen_format(&title, TONE_BOLD, " %s ",
               workspace->place.proc ? workspace->place.proc : "No procedure");
    if (!workspace->is_writable)
        pen_put(&title, TONE_DIM, "read-only ");
    if (view->values && view->values->calls > 1)
        pen_format(&title, TONE_KEY, "call %u of %u%s ", workspace->place.call, view->values->calls,
                   view->values->has_more_calls ? "+" : "");
    else if (view->values && view->values->build.succeeded && view->values->calls == 0)
        pen_put(&title, TONE_DIM, "never called ");
}

void draw_graph(const struct workspace *workspace, struct window *window)
{
    const struct rect box = window->layout.panes[PANE_GRAPH];
    const struct outline *outline = &workspace->outline;
    struct graph_view view = {workspace, workspace_values(workspace), .inside = rect_inside(box)};
    view.value_width = MIN(view.inside.width * 3 / 8, 22);
    draw_title(draw_box(box, window->focus == PANE_GRAPH), &view);
    if (!workspace_line(workspace))
        return;
    find_wires(&view, workspace_line(workspace));
    for (size_t i = 0; i < outline->lines.count; i++) {
        const struct line *line = outline->lines.items[i];
        if (line->kind == LINE_INPUT || line->kind == LINE_ROW)
            view.label_width = MAX(view.label_width, width_of(line->label, strlen(line->label)));
    }
    view.label_width = MIN(view.label_width, view.inside.width / 5);
    size_t *top = &window->scroll[PANE_GRAPH];
    *top = scroll_to_show(*top, workspace->selected, outline->lines.count, view.inside.height);
    for (int y = 0; y < view.inside.height && *top + (size_t)y < outline->lines.count; y++) {
        struct pen pen = pen_on(view.inside, y);
        if (*top + (size_t)y == workspace->selected && window->focus != PANE_PROCS)
            pen.over = window->focus == PANE_GRAPH ? TONE_SELECTED : TONE_RESTING;
        draw_line(pen, &view, outline->lines.items[*top + (size_t)y]);
    }
    if (*top + (size_t)view.inside.height < outline->lines.count)
        pen_put_right(
            &(struct pen){view.inside.x, box.y + box.height - 1, box.x + box.width - 2, TONE_PLAIN},
            TONE_DIM, " more ▾ ");
    arena_free(&view.arena);
}
