/* Handing the terminal to the user's text editor. */
#ifndef CORBEL_TUI_EDITOR_TEXT_EDITOR_H
#define CORBEL_TUI_EDITOR_TEXT_EDITOR_H

#include "tui/editor/workspace.h"
#include "tui/term/terminal.h"

/* Opens the selected line's file at that line, and waits. The screen then needs a restart. */
void run_text_editor(struct workspace *workspace, struct terminal *terminal);

#endif
