/* Unsaved edits, kept on disk in case the editor is killed. Failures are errno values. */
#ifndef CORBEL_TUI_EDITOR_JOURNAL_H
#define CORBEL_TUI_EDITOR_JOURNAL_H

#include "src/base/text.h"

/* Each process writes a journal of its own, so two editors of one file lose nothing. */
struct journal {
    struct text stem; /* the path that all journals of the file begin with */
    struct text own;
    bool written;
};

/* What another run left. */
struct leftover {
    struct text path;
    struct text text;
    bool file_changed; /* since the edits were made */
};

/* `path` is NULL for a file without a name. */
struct journal journal_for(const char *path);

/* `saved` is the file's text, which the edits started from. */
int journal_write(struct journal *journal, const struct text *saved, const struct text *edited);
void journal_remove(struct journal *journal);

/* Finds the newest journal that differs from the file, and removes those that do not. */
bool journal_find(const struct journal *journal, const struct text *saved,
                  struct leftover *leftover);
void journal_free(struct journal *journal);
void leftover_free(struct leftover *leftover);

#endif
