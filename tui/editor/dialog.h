/* Answering the editor's popup: taking keys, trying the answer out, and accepting it. */
#ifndef CORBEL_TUI_EDITOR_DIALOG_H
#define CORBEL_TUI_EDITOR_DIALOG_H

#include "tui/editor/workspace.h"

/* Finds the matches, and what is wrong with the answer. */
void popup_refresh(struct workspace *workspace);

/* Typing leaves the refresh to this, so that a burst of keys costs one. Call it before the matches
 * or the complaint are used. */
void popup_settle(struct workspace *workspace);

/* A prompt, ready for use. Typing replaces the initial text. */
void popup_prompt(struct workspace *workspace, const char *title, const char *initial,
                  change_maker *make, popup_action *action);

/* If the user agrees, the action gets the path and `data`. `why` follows the path in a sentence. */
void popup_ask_to_overwrite(struct workspace *workspace, const char *path, const char *why,
                            popup_action *action, const void *data);

void popup_key(struct workspace *workspace, uint32_t key);
void popup_paste(struct workspace *workspace, const char *bytes, size_t length);

#endif
