/* Drawing the editor's text. Each pane is given the parts that it shows. */
#ifndef CORBEL_TUI_EDITOR_PANES_PANES_H
#define CORBEL_TUI_EDITOR_PANES_PANES_H

#include "tui/editor/panes/widgets.h"
#include "tui/editor/situation.h"
#include "tui/editor/window.h"

/* These four take their box from the window's layout. */
void draw_procs(const struct workspace *workspace, struct window *window);
void draw_graph(const struct workspace *workspace, struct window *window);
void draw_objects(const struct workspace *workspace, struct window *window);
void draw_properties(const struct workspace *workspace, struct window *window);

void draw_threads(const struct preview *preview, struct rect box, bool focused);
void draw_diagnostics(const struct preview *preview, struct rect box);
void draw_whereabouts(const struct whereabouts *whereabouts, struct rect box);
void draw_preview_border(const struct workspace *workspace, const struct preview *preview,
                         const struct window *window, uint32_t situation);
/* `curve` is the selected one, or NULL. */
void draw_time_bar(const struct playhead *playhead, const struct line *curve, struct rect bar);
void draw_status(const struct workspace *workspace, const struct preview *preview,
                 const struct window *window, uint32_t situation);
/* `tried` is what its answer comes to, or NULL. */
void draw_popup(struct popup *popup, const struct reading *tried, struct rect box);
void draw_help(struct popup *popup, struct rect box);

/* Its matrix after each stage, the last first. */
void describe_object(struct flow *flow, const struct pose *pose);

/* Where things are drawn, for the mouse. */
enum { SLIDER_LINE = 1, MENU_FIRST_LINE = 1, COLOUR_FIRST_LINE = 2, COLOUR_LABEL_WIDTH = 13 };

/* On the picture's lower border; empty unless there is an animation. */
struct rect time_bar_rect(const struct layout *layout, uint32_t situation);

/* The part of a popup's box that the colour picker takes. */
struct rect colour_box(struct rect box);

#endif
