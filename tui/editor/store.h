/* A file that the editor has open: its text, what it held when last seen, and the journal of what
 * it lacks. It asks and says nothing; saving.h and reload.h do. Failures are those of file.h. */
#ifndef CORBEL_TUI_EDITOR_STORE_H
#define CORBEL_TUI_EDITOR_STORE_H

#include "src/base/diagnostic.h"
#include "tui/editor/journal.h"

struct store {
    const char *path; /* only a suggestion unless it is named */
    bool named;
    bool is_main; /* and so gets a procedure to start from, if it has none */
    bool has_existed;
    int lost;          /* why it cannot be read any more, or 0 */
    struct text text;  /* as edited; only the history changes it */
    struct text saved; /* what the file held when it was last read or written */
    struct text clean; /* the text that counts as unedited: that, or a start for an empty file */
    struct journal journal;
    uint64_t journalled; /* the editor's version of the text; 0 to have it written again */
    double journalled_at;
    bool journal_failed; /* and the user has been told */
    struct leftover leftover;
};

/* Reads the file, which need not exist. Paths are not copied. Close it even after a failure. */
int store_open(struct store *store, struct journal_locks *locks, const char *path);
/* For a file besides the main one, which has been read already. */
void store_open_read(struct store *store, struct journal_locks *locks, const char *path,
                     const struct source *source);

/* For a file that has no name yet. Both may be NULL; a suggestion is a mesh's path and ".corbel".
 */
void store_open_unnamed(struct store *store, struct journal_locks *locks, const char *suggestion,
                        const char *text);
void store_close(struct store *store);

/* Whether the text would be lost if the editor ended. */
bool store_lacks(const struct store *store);

/* Reads the file again, and notes whether it is lost. True if it holds something else than it did.
 */
bool store_has_changed(struct store *store, struct text *on_disk);

/* Takes the text for what the file holds. */
void store_accept(struct store *store, const struct text *on_disk);

/* Writes a file, which becomes the store's. The journal goes once the file is on the disk. */
int store_write(struct store *store, const char *path);

/* Writes the journal, or removes it if the file lacks nothing. */
int store_write_journal(struct store *store);

/* When the editor is cut off: keeps the text wherever it can. If there was anything to keep, it
 * appends to `report` what became of it. */
void store_leave(struct store *store, struct text *report);

#endif
