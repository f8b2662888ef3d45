/* Following what others do to the file, to the files that it uses, and to what its builds load. */
#ifndef CORBEL_TUI_EDITOR_RELOAD_H
#define CORBEL_TUI_EDITOR_RELOAD_H

#include "tui/editor/workspace.h"

/* Watches the files that have been read since the last call. */
void reload_watch(struct workspace *workspace);

/* Looks at them if the watch's time has come, and acts on any change that need not wait for a popup
 * to close. False if the screen can stay as it is. */
bool reload_advance(struct workspace *workspace, double now);

#endif
