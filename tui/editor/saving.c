#include "tui/editor/saving.h"

#include "src/os/file.h"
#include "tui/editor/change.h"
#include "tui/editor/dialog.h"

#include <errno.h>
#include <unistd.h>

#define JOURNAL_SECONDS 0.15

bool saving_journal(struct editor *editor)
{
    struct store *store = &editor->store;
    store->journalled = editor->version;
    const int error = store_write_journal(store, &editor->history.text);
    if (error || store->journal.written)
        store->journalled_at = clock_seconds();
    if (error && editor->message.length > 0 && editor->message_tone == TONE_ERROR)
        return false; /* that the save failed as well matters more; the next edit will tell */
    if (error && !store->journal_failed)
        editor_say(editor, TONE_ERROR, "Save often: cannot keep a journal (%s) in %s",
                   file_error(error), store->journal.own.bytes);
    if (error || store->journal.written)
        store->journal_failed = error;
    return !error;
}

double saving_advance(struct editor *editor, double now)
{
    if (editor->store.journalled == editor->version)
        return INFINITY;
    const double due = editor->store.journalled_at + JOURNAL_SECONDS;
    if (now < due)
        return due;
    saving_journal(editor);
    return INFINITY;
}

static void recover(struct editor *editor, const char *text UNUSED, const void *data UNUSED)
{
    change_text(editor, &editor->store.leftover.text);
    editor_say(editor, TONE_PLAIN, "The edits are back: Ctrl-S saves them, u undoes them");
    if (saving_journal(editor))
        unlink(editor->store.leftover.path.bytes);
}

static void discard_leftover(struct editor *editor, const char *text UNUSED,
                             const void *data UNUSED)
{
    change_text(editor, &editor->store.leftover.text);
    unlink(editor->store.leftover.path.bytes);
    history_undo(&editor->history);
    editor_adopt(editor, editor_load(editor, &editor->history.text), editor->place);
    editor_say(editor, TONE_PLAIN, "Discarded; until you edit, Ctrl-R brings them back");
}

void saving_begin(struct editor *editor)
{
    struct store *store = &editor->store;
    if (store->named && journal_is_open_elsewhere(&store->journal))
        editor_say(editor, TONE_ERROR, "This file is open elsewhere, in another editor");
    else if (!same_text(&store->clean, &store->saved))
        editor_say(editor, TONE_PLAIN,
                   "A new model: a adds an operator. Try a frame, then a cube to fill it");
    if (!journal_find(&store->journal, &store->saved, &store->leftover))
        return;
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Unsaved edits");
    popup->words =
        store->leftover.file_changed
            ? "An earlier editor left edits that were not saved. The file has changed since."
            : "An earlier editor left edits that were not saved.";
    popup_add(popup, (struct item){"recover them", .key = KEY_RETURN, .action = recover});
    popup_add(popup, (struct item){"discard them", .key = 'd', .action = discard_leftover});
}

/* `data` is not NULL if the editor then quits. */
static void write_file(struct editor *editor, const char *path, const void *data)
{
    struct store *store = &editor->store;
    const bool is_renamed = !store->named || strcmp(path, store->path) != 0;
    const int error = store_write(store, editor_keep(editor, path), &editor->history.text);
    if (error) {
        editor_say(editor, TONE_ERROR,
                   "Not saved: %s: %s. The edits are kept; :save-as saves elsewhere", path,
                   file_error(error));
        return;
    }
    editor_say(editor, TONE_PLAIN, "Saved %s%s", path,
               journal_is_open_elsewhere(&store->journal) ? ", which is open elsewhere too" : "");
    editor->quitting = data;
    if (!is_renamed)
        return;
    struct place place = editor->place;
    place.path = store->path;
    editor_adopt(editor, editor_load(editor, &editor->history.text), place);
}

static void save_to(struct editor *editor, const char *typed, const void *data)
{
    struct text path = {0};
    text_format(&path, "%s%s", typed,
                strchr(typed + path_folder_length(typed), '.') ? "" : ".corbel");
    if (!*typed)
        editor_say(editor, TONE_ERROR, "Not saved: the file needs a name");
    else if (access(path.bytes, F_OK) == 0)
        popup_ask_to_overwrite(editor, path.bytes, "exists already", write_file, data);
    else
        write_file(editor, path.bytes, data);
    text_free(&path);
}

void saving_save_as(struct editor *editor, bool then_quit)
{
    popup_prompt(editor, "Save as", editor->store.path, NULL, save_to);
    editor->popup.data = then_quit ? editor : NULL;
}

void saving_save(struct editor *editor, bool then_quit)
{
    struct store *store = &editor->store;
    const void *data = then_quit ? editor : NULL;
    struct text on_disk = {0};
    if (!store->named)
        saving_save_as(editor, then_quit);
    else if (store_has_changed(store, &on_disk))
        popup_ask_to_overwrite(editor, store->path, "has changed on disk", write_file, data);
    else if (store->lost && store->lost != ENOENT)
        popup_ask_to_overwrite(editor, store->path, "cannot be read, so it may have changed",
                               write_file, data);
    else
        write_file(editor, store->path, data);
    text_free(&on_disk);
}
