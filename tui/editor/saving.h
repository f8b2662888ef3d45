/* Saving, journalling and recovery, with what the user is asked and told about them. */
#ifndef CORBEL_TUI_EDITOR_SAVING_H
#define CORBEL_TUI_EDITOR_SAVING_H

#include "tui/editor/workspace.h"

enum after_saving { THEN_NOTHING, THEN_QUIT, THEN_TEXT_EDITOR };

/* Says if the file is open elsewhere, and asks about edits that an earlier run left unsaved. */
void saving_begin(struct workspace *workspace);

/* Asks about such edits of the files that are loaded now. */
void saving_offer_leftovers(struct workspace *workspace);

/* Saves every edited file. It asks first if one has no name, or would be overwritten unseen. */
void saving_save(struct workspace *workspace, enum after_saving then);
/* The main file. */
void saving_save_as(struct workspace *workspace);

/* Brings the journals up to date at once. False if it could not. */
bool saving_journal(struct workspace *workspace);

/* The same when it is time. Returns when to call again. */
double saving_advance(struct workspace *workspace, double now);

#endif
