/* Unsaved edits, kept on disk in case the editor is killed. Failures are errno values.
 *
 * Each process writes a journal of its own, so two editors of one file lose nothing. While it runs
 * it holds a lock for the journal and one for the file, which the system drops when it dies. */
#ifndef CORBEL_TUI_EDITOR_JOURNAL_H
#define CORBEL_TUI_EDITOR_JOURNAL_H

#include "src/base/text.h"

/* Where a file's journals may be. */
enum journal_place {
    JOURNAL_IN_STATE,
    JOURNAL_BESIDE_FILE, /* these two are for journal_rescue */
    JOURNAL_IN_TEMPORARY,
    JOURNAL_OF_FIRST_RELEASE, /* which told no mesh from an unnamed file, nor a dangling link from
                                 its target, and took a relative XDG_STATE_HOME */
    JOURNAL_PLACES
};

/* All of a process's journals share one, as closing any descriptor of a file drops all its locks on
 * it. A zeroed one is closed. */
struct journal_locks {
    bool is_open;
    int descriptor;
};

struct journal {
    struct text stems[JOURNAL_PLACES]; /* what their paths begin with */
    struct text own;
    struct journal_locks *locks;
    bool written;
    bool is_of_mesh;
};

/* What an editor that is not running any more has left. */
struct leftover {
    struct text path;
    struct text text;
    bool file_changed; /* since the edits were made */
};

/* `path` is the file, or the mesh that an unnamed one shows, or else NULL.  */
void journal_open(struct journal *journal, struct journal_locks *locks, const char *path,
                  bool is_mesh);

/* Leaves what was written on the disk. */
void journal_close(struct journal *journal);
void journal_locks_close(struct journal_locks *locks);

/* Whether another editor that keeps its journals in the same folder has the file open. */
bool journal_is_open_elsewhere(const struct journal *journal);

/* `saved` is the file's text, which the edits started from. */
int journal_write(struct journal *journal, const struct text *saved, const struct text *edited);
void journal_remove(struct journal *journal);

/* For when that fails at the very end: writes a journal in another place, and appends its path. */
int journal_rescue(struct journal *journal, const struct text *saved, const struct text *edited,
                   struct text *path);

/* Finds the newest leftover that differs from the file, and removes those that do not. */
bool journal_find(const struct journal *journal, const struct text *saved,
                  struct leftover *leftover);
void leftover_free(struct leftover *leftover);

#endif
