/* Between the editor's state and the background: what to build and show, and what came of it. */
#ifndef CORBEL_TUI_EDITOR_ORDERS_H
#define CORBEL_TUI_EDITOR_ORDERS_H

#include "tui/editor/editor.h"

/* Takes in finished work. */
void orders_collect(struct editor *editor);

/* Asks for whatever is out of date. Returns when to call again. */
double orders_place(struct editor *editor, double now);

/* Offers the open procedure's calls in which an expression is true, once they are found. */
void orders_list_calls(struct editor *editor, const char *filter);

/* Bakes the root that is shown or, given a path that is kept, saves its outlines. No errand may be
 * under way. */
void orders_run_errand(struct editor *editor, struct frame_range frames, const char *outline_path);

/* Asks about a point of the picture, given in fractions of its size. The path is for Graphviz. */
void orders_pick(struct editor *editor, enum pick_purpose purpose, const double at[2],
                 const char *path);

#endif
