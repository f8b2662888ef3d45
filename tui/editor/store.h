/* The file behind the editor: reading, saving, the journal, and changes made by others. */
#ifndef CORBEL_TUI_EDITOR_STORE_H
#define CORBEL_TUI_EDITOR_STORE_H

#include "tui/editor/editor.h"

/* Reads the file, which need not exist, into the history. Returns 0 or an errno value. */
int store_open(struct editor *editor);
void store_close(struct store *store);

/* Asks about edits that an earlier run left unsaved, if there are any. */
void store_offer_recovery(struct editor *editor);

bool store_is_edited(const struct editor *editor);

/* Asks first if the file has no name, or would be overwritten unseen. */
void store_save(struct editor *editor, bool then_quit);
void store_save_as(struct editor *editor, bool then_quit);

/* Brings the journal up to date at once. */
void store_write_journal(struct editor *editor);

/* When the watcher is readable. */
void store_note_activity(struct editor *editor, double now);

/* Journals and reloads, when it is time. Returns when to call again. */
double store_advance(struct editor *editor, double now);

#endif
