/* The open procedure: a line for each input, row, pin and output, with its wires and its value. */
#include "src/edit/nudge.h"
#include "tui/editor/panes/panes.h"

#include <stdlib.h>

enum { TYPE_WIDTH = 9, WIDTH_FOR_TYPES = 62, LONGEST_WORD = 40 };

/* A line may take this many rows while all fit the pane. */
enum { MOST_ROWS_EACH = 6 };

/* A line is measured by drawing it here. */
enum { ABOVE_THE_SCREEN = -MAX_SCREEN_ROWS };

struct extent {
    int lines;
    bool is_cut;
};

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

static bool hugs(const struct token *token)
{
    return token[-1].end == token->begin || token[-1].kind == TOKEN_OPEN_ROUND ||
           token[-1].kind == TOKEN_OPEN_SQUARE || token->kind == TOKEN_CLOSE_ROUND ||
           token->kind == TOKEN_CLOSE_SQUARE;
}

/* Of the tokens from this one that have no space between them. */
static int width_of_word(const struct token *token, struct span at)
{
    const struct token *last = token;
    while (last[1].kind != TOKEN_END && last[1].begin < at.end && last[1].begin == last->end &&
           last - token < LONGEST_WORD)
        last++;
    return width_of(at.source->text + token->begin, last->end - token->begin);
}

/* Without comments. It starts with the pen, and goes on in the lines of `more`. */
static struct extent draw_tokens(struct pen pen, struct rect more, const struct document *document,
                                 struct span at)
{
    const struct token *first = &document->tokens.items[token_search(&document->tokens, at.begin)];
    struct extent extent = {.lines = 1};
    for (const struct token *token = first; token->kind != TOKEN_END && token->begin < at.end;
         token++) {
        const char *text = document->source.text + token->begin;
        const size_t length = token->end - token->begin;
        const bool is_last = token[1].kind == TOKEN_END || token[1].begin >= at.end;
        const bool is_spaced = token > first && !hugs(token);
        const int word = is_spaced ? width_of_word(token, at) : 0;
        const int width =
            is_spaced + (word > 0 && word <= more.width ? word : width_of(text, length));
        if (pen.x + width > pen.end && token > first && extent.lines <= more.height) {
            pen = (struct pen){more.x, more.y + extent.lines++ - 1, more.x + more.width, pen.over};
        } else if (pen.x + is_spaced + width_of(text, length) + !is_last > pen.end &&
                   extent.lines > more.height) {
            pen_format(&pen, tone_of_token(token), "%s%.*s  ", is_spaced ? " " : "",
                       (int)MIN(length, 1000), text);
            extent.is_cut = true;
            break;
        } else if (is_spaced) {
            pen_put(&pen, TONE_PLAIN, " ");
        }
        pen_write(&pen, tone_of_token(token), text, length);
    }
    return extent;
}

static struct extent draw_expression(struct pen *pen, struct rect more,
                                     const struct graph_view *view, const struct line *line)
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
        return draw_tokens(*pen, more, view->workspace->outline.proc->module->document, at);
    }
    return (struct extent){.lines = 1};
}

static bool repeats_expression(const struct line *line, const char *brief)
{
    const struct span at = line_value_at(line);
    double number;
    if (literal_number(line->expr, &number) && line->expr->kind <= EXPR_FLOAT)
        return fabs(strtod(brief, NULL) - number) <= 1e-5 * fabs(number);
    return strlen(brief) == span_length(at) && strncmp(brief, span_text(at), span_length(at)) == 0;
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
        (is_literal && line->kind != LINE_INPUT) || !*brief || repeats_expression(line, brief);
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

/* False unless it is a `for` whose length is known. */
static bool draw_turn(struct pen *pen, const struct graph_view *view, const struct line *line)
{
    if (!line->row || !line->clause || line->clause->kind != CLAUSE_FOR)
        return false;
    uint32_t count;
    const uint32_t turn = workspace_turn(view->workspace, line, &count);
    struct text words = {0};
    text_format(&words, "[%u] of %u", turn, count);
    if (count > 0)
        pen_put_right(pen, TONE_KEY, words.bytes);
    text_free(&words);
    return count > 0;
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

/* In at most so many rows from the pen's. */
static struct extent draw_line(struct pen pen, int rows, const struct graph_view *view,
                               const struct line *line)
{
    const struct type type = line_type(line);
    for (int row = 0; row < rows && pen.y >= 0; row++)
        pen_fill(&(struct pen){pen.x, pen.y + row, pen.end, pen.over}, TONE_PLAIN, " ", pen.end);
    const int end = pen.end;
    draw_gutter(&pen, view, line);
    pen.x += 2 * MIN(line->depth, view->inside.width / 6);
    pen_put(&pen, TONE_DIM,
            !line->fold_key || line->name_index > 0 ? " "
            : line->unfolded                        ? "▾"
                                                    : "▸");
    const struct rect more = {pen.x + 2, pen.y + 1, end - pen.x - 2, rows - 1};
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
    if (line->kind != LINE_FAULT && !draw_turn(&pen, view, line))
        draw_value(&pen, view, line);
    return draw_expression(&pen, more, view, line);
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

static struct extent measure(const struct graph_view *view, size_t line, int rows)
{
    struct pen pen = pen_on(view->inside, 0);
    pen.y = ABOVE_THE_SCREEN;
    return draw_line(pen, rows, view, view->workspace->outline.lines.items[line]);
}

/* The most that lets every line be seen. It does not depend on the selection, as lines that moved
 * with that would all be sent again. */
static int rows_for_each(const struct graph_view *view)
{
    const size_t count = view->workspace->outline.lines.count;
    if (count >= (size_t)view->inside.height)
        return 1;
    int totals[MOST_ROWS_EACH + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        const int wanted = measure(view, i, MOST_ROWS_EACH).lines;
        for (int rows = 1; rows <= MOST_ROWS_EACH; rows++)
            totals[rows] += MIN(wanted, rows);
    }
    int rows = MOST_ROWS_EACH;
    while (totals[rows] > view->inside.height)
        rows--;
    return rows;
}

/* A selection that is cut is shown whole across the top or the bottom, whichever is farther from
 * it. Returns the rows that this covers. */
static struct rect draw_whole_selection(const struct graph_view *view, int selected_row)
{
    const struct workspace *workspace = view->workspace;
    const struct document *document = workspace->outline.proc->module->document;
    const struct span at = line_value_at(workspace_line(workspace));
    struct rect strip = view->inside;
    const int most = strip.height / 2 - 2;
    if (most < 1)
        return (struct rect){0};
    const int rows =
        draw_tokens((struct pen){strip.x, ABOVE_THE_SCREEN, strip.x + strip.width, TONE_PLAIN},
                    (struct rect){strip.x, ABOVE_THE_SCREEN, strip.width, most - 1}, document, at)
            .lines;
    const bool is_below = selected_row + 1 < strip.height - rows - 1;
    strip.y += is_below ? strip.height - rows - 1 : 0;
    strip.height = rows + 1;
    for (int row = 0; row < strip.height; row++) {
        struct pen pen = pen_on(strip, row);
        const bool is_rule = row == (is_below ? 0 : rows);
        pen_fill(&pen, is_rule ? TONE_DIM : TONE_PLAIN, is_rule ? "─" : " ", pen.end);
    }
    struct pen pen = pen_on(strip, is_below);
    pen.over = TONE_BOLD; /* each change of colour would be some twenty bytes */
    draw_tokens(pen, (struct rect){strip.x, strip.y + is_below + 1, strip.width, rows - 1},
                document, at);
    return strip;
}

static void draw_lines(const struct graph_view *view, struct window *window)
{
    const struct workspace *workspace = view->workspace;
    const int most = rows_for_each(view);
    int cut_at = -1;
    size_t index = window->scroll[PANE_GRAPH];
    for (int y = 0; y < view->inside.height && index < workspace->outline.lines.count; index++) {
        struct pen pen = pen_on(view->inside, y);
        if (index == workspace->selected && window->focus != PANE_PROCS)
            pen.over = window->focus == PANE_GRAPH ? TONE_SELECTED : TONE_RESTING;
        const int rows = most > 1 ? measure(view, index, most).lines : 1;
        if (draw_line(pen, rows, view, workspace->outline.lines.items[index]).is_cut &&
            pen.over == TONE_SELECTED)
            cut_at = y + rows - 1;
        for (const int end = y + rows; y < end; y++)
            window->graph_lines[y] = (uint32_t)index + 1;
    }
    const struct rect covered = cut_at >= 0 ? draw_whole_selection(view, cut_at) : (struct rect){0};
    for (int row = 0; row < covered.height; row++)
        window->graph_lines[covered.y - view->inside.y + row] = 0;
}

/* On the lower border. What does not fit goes from its start. */
static void draw_path(struct pen pen, const struct workspace *workspace)
{
    const char *above = text_string(&workspace->path_above);
    const char *below = text_string(&workspace->path_below);
    if (!workspace->place.proc || (!*above && !*below))
        return;
    const int room =
        pen.end - pen.x - width_of(workspace->place.proc, strlen(workspace->place.proc)) - 4;
    const bool is_cut = width_of(above, strlen(above)) > room;
    while (*above && width_of(above, strlen(above)) > room)
        above += shown_length(above, strlen(above));
    pen_format(&pen, TONE_WIRE, " %s%s", is_cut ? "…" : "", above);
    pen_put(&pen, TONE_BOLD, workspace->place.proc);
    pen_format(&pen, TONE_DIM, "%s ", below);
}

void draw_graph(const struct workspace *workspace, struct window *window)
{
    const struct rect box = window->layout.panes[PANE_GRAPH];
    const struct outline *outline = &workspace->outline;
    struct graph_view view = {workspace, workspace_values(workspace), .inside = rect_inside(box)};
    view.value_width = MIN(view.inside.width * 3 / 8, 22);
    draw_title(draw_box(box, window->focus == PANE_GRAPH), &view);
    memset(window->graph_lines, 0, sizeof window->graph_lines);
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
    draw_lines(&view, window);
    struct pen border = {view.inside.x, box.y + box.height - 1, box.x + box.width - 2, TONE_PLAIN};
    if (*top + (size_t)view.inside.height < outline->lines.count)
        pen_put_right(&border, TONE_DIM, " more ▾ ");
    draw_path(border, workspace);
    arena_free(&view.arena);
}
