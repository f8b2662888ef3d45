#include "tui/editor/saving.h"

#include "src/os/file.h"
#include "tui/editor/change.h"
#include "tui/editor/dialog.h"

#include <errno.h>
#include <unistd.h>

#define JOURNAL_SECONDS 0.15

bool saving_journal(struct workspace *workspace)
{
    struct store *store = &workspace->project.store;
    store->journalled = workspace->project.version;
    const int error = store_write_journal(store, &workspace->project.history.text);
    if (error || store->journal.written)
        store->journalled_at = clock_seconds();
    if (error && workspace->message.length > 0 && workspace->message_tone == TONE_ERROR)
        return false; /* that the save failed as well matters more; the next edit will tell */
    if (error && !store->journal_failed)
        workspace_say(workspace, TONE_ERROR, "Save often: cannot keep a journal (%s) in %s",
                      file_error(error), store->journal.own.bytes);
    if (error || store->journal.written)
        store->journal_failed = error;
    return !error;
}

double saving_advance(struct workspace *workspace, double now)
{
    if (workspace->project.store.journalled == workspace->project.version)
        return INFINITY;
    const double due = workspace->project.store.journalled_at + JOURNAL_SECONDS;
    if (now < due)
        return due;
    saving_journal(workspace);
    return INFINITY;
}

static void recover(struct workspace *workspace, const char *text UNUSED, const void *data UNUSED)
{
    change_text(workspace, &workspace->project.store.leftover.text);
    workspace_say(workspace, TONE_PLAIN, "The edits are back: Ctrl-S saves them, u undoes them");
    if (saving_journal(workspace))
        unlink(workspace->project.store.leftover.path.bytes);
}

static void discard_leftover(struct workspace *workspace, const char *text UNUSED,
                             const void *data UNUSED)
{
    change_text(workspace, &workspace->project.store.leftover.text);
    unlink(workspace->project.store.leftover.path.bytes);
    history_undo(&workspace->project.history);
    workspace_adopt(workspace, project_load(&workspace->project, &workspace->project.history.text),
                    workspace->place);
    workspace_say(workspace, TONE_PLAIN, "Discarded; until you edit, Ctrl-R brings them back");
}

void saving_begin(struct workspace *workspace)
{
    struct store *store = &workspace->project.store;
    if (store->named && journal_is_open_elsewhere(&store->journal))
        workspace_say(workspace, TONE_ERROR, "This file is open elsewhere, in another editor");
    else if (!same_text(&store->clean, &store->saved))
        workspace_say(workspace, TONE_PLAIN,
                      "A new model: a adds an operator. Try a frame, then a cube to fill it");
    if (!journal_find(&store->journal, &store->saved, &store->leftover))
        return;
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Unsaved edits");
    popup->words =
        store->leftover.file_changed
            ? "An earlier editor left edits that were not saved. The file has changed since."
            : "An earlier editor left edits that were not saved.";
    popup_add(popup, (struct item){"recover them", .key = KEY_RETURN, .action = recover});
    popup_add(popup, (struct item){"discard them", .key = 'd', .action = discard_leftover});
}

/* `data` is not NULL if the editor then quits. */
static void write_file(struct workspace *workspace, const char *path, const void *data)
{
    struct store *store = &workspace->project.store;
    const bool is_renamed = !store->named || strcmp(path, store->path) != 0;
    const int error = store_write(store, project_keep(&workspace->project, path),
                                  &workspace->project.history.text);
    if (error) {
        workspace_say(workspace, TONE_ERROR,
                      "Not saved: %s: %s. The edits are kept; :save-as saves elsewhere", path,
                      file_error(error));
        return;
    }
    workspace_say(workspace, TONE_PLAIN, "Saved %s%s", path,
                  journal_is_open_elsewhere(&store->journal) ? ", which is open elsewhere too"
                                                             : "");
    workspace->quitting = data;
    if (!is_renamed)
        return;
    struct place place = workspace->place;
    place.path = store->path;
    workspace_adopt(workspace, project_load(&workspace->project, &workspace->project.history.text),
                    place);
}

static void save_to(struct workspace *workspace, const char *typed, const void *data)
{
    struct text path = {0};
    text_format(&path, "%s%s", typed,
                strchr(typed + path_folder_length(typed), '.') ? "" : ".corbel");
    if (!*typed)
        workspace_say(workspace, TONE_ERROR, "Not saved: the file needs a name");
    else if (access(path.bytes, F_OK) == 0)
        popup_ask_to_overwrite(workspace, path.bytes, "exists already", write_file, data);
    else
        write_file(workspace, path.bytes, data);
    text_free(&path);
}

void saving_save_as(struct workspace *workspace, bool then_quit)
{
    popup_prompt(workspace, "Save as", workspace->project.store.path, NULL, save_to);
    workspace->popup.data = then_quit ? workspace : NULL;
}

void saving_save(struct workspace *workspace, bool then_quit)
{
    struct store *store = &workspace->project.store;
    const void *data = then_quit ? workspace : NULL;
    struct text on_disk = {0};
    if (!store->named)
        saving_save_as(workspace, then_quit);
    else if (store_has_changed(store, &on_disk))
        popup_ask_to_overwrite(workspace, store->path, "has changed on disk", write_file, data);
    else if (store->lost && store->lost != ENOENT)
        popup_ask_to_overwrite(workspace, store->path, "cannot be read, so it may have changed",
                               write_file, data);
    else
        write_file(workspace, store->path, data);
    text_free(&on_disk);
}
