/* Where the panes go, and a whole frame of them. */
#ifndef CORBEL_TUI_EDITOR_PANES_LAYOUT_H
#define CORBEL_TUI_EDITOR_PANES_LAYOUT_H

#include "tui/editor/editor.h"

struct layout layout_of(const struct editor *editor);
/* By the window's layout. */
void draw_editor(struct editor *editor);

#endif
