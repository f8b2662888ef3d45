/* The parts that panes and popups are drawn from. */
#ifndef CORBEL_TUI_EDITOR_PANES_WIDGETS_H
#define CORBEL_TUI_EDITOR_PANES_WIDGETS_H

#include "tui/term/screen.h"

/* Inside the border. */
struct rect rect_inside(struct rect box);

/* Draws a border, and blanks inside it. Returns a pen for the title. */
struct pen draw_box(struct rect box, bool focused);

/* The first line to show so that `selected` is in view. It jumps by half a page, since scrolling
 * sends every line again. */
size_t scroll_to_show(size_t top, size_t selected, size_t count, int height);

/* Writes at the end of the line, which then ends before it. */
void pen_put_right(struct pen *pen, enum tone tone, const char *text);

void draw_slider(struct pen *pen, double fraction, int width);

/* Lines of wrapped text. `line` is negative while they are scrolled off the top. */
struct flow {
    struct rect rect;
    int line;
};

struct pen flow_line(struct flow *flow);
void flow_text(struct flow *flow, enum tone tone, const char *text);

/* A shell's command, broken so that it means the same when the lines are copied. It may use single
 * quotes and backslashes. */
void flow_command(struct flow *flow, enum tone tone, const char *text);

#endif
