/* Saving, journalling and recovery, with what the user is asked and told about them. */
#ifndef CORBEL_TUI_EDITOR_SAVING_H
#define CORBEL_TUI_EDITOR_SAVING_H

#include "tui/editor/workspace.h"

/* Says if the file is open elsewhere, and asks about edits that an earlier run left unsaved. */
void saving_begin(struct workspace *workspace);

/* Asks first if the file has no name, or would be overwritten unseen. */
void saving_save(struct workspace *workspace, bool then_quit);
void saving_save_as(struct workspace *workspace, bool then_quit);

/* Brings the journal up to date at once. False if it could not. */
bool saving_journal(struct workspace *workspace);

/* The same when it is time. Returns when to call again. */
double saving_advance(struct workspace *workspace, double now);

#endif
