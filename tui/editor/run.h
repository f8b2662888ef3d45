/* The editor's front door, and its loop. */
#ifndef CORBEL_TUI_EDITOR_RUN_H
#define CORBEL_TUI_EDITOR_RUN_H

#include "tui/editor/settings.h"

/* Runs on the terminal of standard input and output until the user quits. False after appending
 * what went wrong to `error`. */
bool editor_run(const struct editor_settings *settings, struct text *error);

#endif
