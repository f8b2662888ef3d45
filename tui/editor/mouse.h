/* The mouse: selecting, scrolling, sliding, and moving the camera. */
#ifndef CORBEL_TUI_EDITOR_MOUSE_H
#define CORBEL_TUI_EDITOR_MOUSE_H

#include "tui/editor/editor.h"

void mouse_handle(struct editor *editor, const struct event *event);

#endif
