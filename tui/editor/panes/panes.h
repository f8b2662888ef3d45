/* Drawing the editor's text. Each pane is given the box that it fills. */
#ifndef CORBEL_TUI_EDITOR_PANES_PANES_H
#define CORBEL_TUI_EDITOR_PANES_PANES_H

#include "tui/editor/editor.h"
#include "tui/editor/panes/widgets.h"

struct layout layout_of(const struct editor *editor);

/* A whole frame, by the editor's layout. */
void draw_editor(struct editor *editor);

void draw_procs(struct editor *editor, struct rect box);
void draw_graph(struct editor *editor, struct rect box);
void draw_objects(struct editor *editor, struct rect box);
void draw_threads(const struct editor *editor, struct rect box);
void draw_time_bar(const struct editor *editor);
void draw_properties(struct editor *editor, struct rect box);
void draw_diagnostics(const struct editor *editor, struct rect box);
void draw_preview_border(const struct editor *editor, struct rect box);
void draw_status(const struct editor *editor, struct rect rect);
void draw_popup(struct editor *editor, struct rect box);
void draw_help(struct editor *editor, struct rect box);

/* Its matrix after each stage, the last first. */
void describe_object(struct flow *flow, const struct pose *pose);

/* Where things are drawn, for the mouse. */
enum { SLIDER_LINE = 1, MENU_FIRST_LINE = 1, COLOUR_FIRST_LINE = 2, COLOUR_LABEL_WIDTH = 13 };

/* On the picture's lower border; empty unless there is an animation. */
struct rect time_bar_rect(const struct editor *editor);

/* The part of a popup's box that the colour picker takes. */
struct rect colour_box(struct rect box);

#endif
