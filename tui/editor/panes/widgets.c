#include "tui/editor/panes/widgets.h"

#include <math.h>
#include <string.h>

struct rect rect_inside(struct rect box)
{
    return (struct rect){box.x + 1, box.y + 1, MAX(box.width - 2, 0), MAX(box.height - 2, 0)};
}

struct pen draw_box(struct rect box, bool focused)
{
    const enum tone tone = focused ? TONE_WIRE : TONE_DIM;
    for (int line = 0; line < box.height; line++) {
        const bool is_last = line == box.height - 1;
        struct pen pen = pen_on(box, line);
        pen_put(&pen, tone, line == 0 ? "╭" : is_last ? "╰" : "│");
        if (line == 0 || is_last)
            pen_fill(&pen, tone, "─", pen.end - 1);
        else
            pen_fill(&pen, TONE_PLAIN, " ", pen.end - 1);
        pen_put(&pen, tone, line == 0 ? "╮" : is_last ? "╯" : "│");
    }
    return (struct pen){box.x + 1, box.y, box.x + box.width - 1, TONE_PLAIN};
}

size_t scroll_to_show(size_t top, size_t selected, size_t count, int height)
{
    const size_t lines = (size_t)MAX(height, 1);
    if (selected < top || selected >= top + lines)
        top = selected - MIN(selected, lines / 2);
    return MIN(top, count - MIN(count, lines));
}

void pen_put_right(struct pen *pen, enum tone tone, const char *text)
{
    struct pen right = *pen;
    right.x = MAX(pen->end - width_of(text, strlen(text)), pen->x);
    pen->end = *text ? right.x - 1 : pen->end;
    pen_put(&right, tone, text);
}

void draw_slider(struct pen *pen, double fraction, int width)
{
    const int start = pen->x;
    pen_fill(pen, TONE_WIRE, "━", start + (int)round(fmax(fmin(fraction, 1), 0) * (width - 1)));
    pen_put(pen, TONE_WIRE, "●");
    pen_fill(pen, TONE_DIM, "─", start + width);
}

struct pen flow_line(struct flow *flow)
{
    const int line = flow->line++;
    return pen_on(flow->rect, line < 0 ? flow->rect.height : line);
}

/* How many bytes of the text go on one line. */
static size_t length_that_fits(const char *text, int width)
{
    const size_t length = strcspn(text, "\n");
    size_t word_end = 0;
    for (size_t at = 0; at < length;) {
        const size_t bytes = shown_length(text + at, length - at);
        word_end = text[at] == ' ' ? at : word_end;
        width -= width_of(text + at, bytes);
        if (width < 0 && at > 0)
            return word_end > 0 ? word_end : at;
        at += bytes;
    }
    return length;
}

void flow_text(struct flow *flow, enum tone tone, const char *text)
{
    while (text && *text) {
        const size_t length = length_that_fits(text, flow->rect.width);
        struct pen pen = flow_line(flow);
        pen_write(&pen, tone, text, length);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
}

/* The same for a command, leaving room for what continues it. `is_quoted` goes from the state at
 * the start to that at the end. */
static size_t command_length_that_fits(const char *text, int width, bool *is_quoted)
{
    const size_t length = strcspn(text, "\n");
    const bool fits = width_of(text, length) <= width;
    const size_t indent = strspn(text, " ");
    size_t word_start = 0;
    size_t at = 0;
    for (width -= (int)strlen("'\\"); at < length;) {
        const size_t escape = !*is_quoted && text[at] == '\\' && at + 1 < length;
        const size_t bytes = escape + shown_length(text + at + escape, length - at - escape);
        width -= width_of(text + at, bytes);
        if (!fits && width < 0 && at > 0)
            break;
        *is_quoted ^= text[at] == '\'';
        at += bytes;
        if (!*is_quoted && text[at - bytes] == ' ' && at > indent && at < length &&
            text[at] != '\\')
            word_start = at;
    }
    if (at == length || word_start == 0)
        return at;
    *is_quoted = false;
    return word_start;
}

void flow_command(struct flow *flow, enum tone tone, const char *text)
{
    bool is_quoted = false;
    for (bool reopens = false; *text;) {
        struct pen pen = flow_line(flow);
        const size_t length =
            command_length_that_fits(text, flow->rect.width - reopens, &is_quoted);
        pen_put(&pen, tone, reopens ? "'" : "");
        pen_write(&pen, tone, text, length);
        text += length;
        reopens = is_quoted && *text != '\n';
        if (*text == '\n')
            text++;
        else if (*text)
            pen_put(&pen, tone, is_quoted ? "'\\" : "\\");
    }
}
