#include "tui/editor/store.h"

#include "src/os/output_file.h"
#include "tui/editor/change.h"

#include <errno.h>
#include <sys/inotify.h>
#include <unistd.h>

#define UNNAMED "untitled.corbel"
#define FIRST_PROC "proc main() -> (model: Model) {\n    model = empty()\n}\n"

#define JOURNAL_SECONDS 0.15

/* Other editors save in several steps. */
#define SETTLE_SECONDS 0.03

static void copy_text(struct text *to, const struct text *from)
{
    text_set_length(to, 0);
    text_append(to, text_string(from), from->length);
}

/* A file with nothing to edit gets a procedure to start from. */
static void find_clean_text(struct store *store)
{
    copy_text(&store->clean, &store->saved);
    struct document *document = document_parse("", text_string(&store->saved), store->saved.length);
    if (document->procs.count == 0 && document->errors.error_count == 0)
        text_add(&store->clean, store->clean.length ? "\n" FIRST_PROC : "corbel 1\n\n" FIRST_PROC);
    document_free(document);
}

int store_open(struct editor *editor)
{
    const char *path = editor->settings->path;
    const char *suggested = editor->settings->suggested_path;
    struct store *store = &editor->store;
    *store =
        (struct store){editor_keep(editor, path        ? path
                                           : suggested ? suggested
                                                       : UNNAMED),
                       .named = path, .journal = journal_for(path),
                       .watcher = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .check_at = INFINITY};
    const int error = path ? file_read(path, true, &store->saved) : 0;
    if (error && error != ENOENT)
        return error;
    if (editor->settings->first_text)
        text_add(&store->saved, editor->settings->first_text);
    find_clean_text(store);
    copy_text(&editor->history.text, &store->clean);
    if (!same_text(&store->clean, &store->saved))
        editor_say(editor, TONE_PLAIN,
                   "A new model: a adds an operator. Try a frame, then a cube to fill it");
    return 0;
}

void store_close(struct store *store)
{
    text_free(&store->saved);
    text_free(&store->clean);
    journal_free(&store->journal);
    leftover_free(&store->leftover);
    if (store->watcher >= 0)
        close(store->watcher);
}

bool store_is_edited(const struct editor *editor)
{
    return !same_text(&editor->history.text, &editor->store.clean);
}

void store_write_journal(struct editor *editor)
{
    struct store *store = &editor->store;
    store->journalled = editor->version;
    if (!store_is_edited(editor)) {
        journal_remove(&store->journal);
        return;
    }
    const int error = journal_write(&store->journal, &store->saved, &editor->history.text);
    if (error && editor->message.length > 0 && editor->message_tone == TONE_ERROR)
        return; /* that the save failed as well matters more; the next edit will tell */
    if (error && !store->journal_failed)
        editor_say(editor, TONE_ERROR, "Save often: cannot keep a journal (%s) in %s",
                   file_error(error), store->journal.own.bytes);
    store->journal_failed = error;
    store->journalled_at = clock_seconds();
}

static void recover(struct editor *editor, const char *text, const void *data)
{
    (void)text;
    (void)data;
    change_text(editor, &editor->store.leftover.text);
    editor_say(editor, TONE_PLAIN, "The edits are back: Ctrl-S saves them, u undoes them");
    store_write_journal(editor);
    if (!editor->store.journal_failed)
        unlink(editor->store.leftover.path.bytes);
}

static void discard_leftover(struct editor *editor, const char *text, const void *data)
{
    recover(editor, text, data);
    history_undo(&editor->history);
    editor_adopt(editor, editor_load(editor, &editor->history.text), editor->place);
    editor_say(editor, TONE_PLAIN, "Discarded; until you edit, Ctrl-R brings them back");
}

void store_offer_recovery(struct editor *editor)
{
    struct store *store = &editor->store;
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
    const struct text *text = &editor->history.text;
    const int error = file_write(path, text_string(text), text->length);
    if (error) {
        editor_say(editor, TONE_ERROR,
                   "Not saved: %s: %s. The edits are kept; :save-as saves elsewhere", path,
                   file_error(error));
        return;
    }
    copy_text(&store->saved, text);
    copy_text(&store->clean, text);
    journal_remove(&store->journal);
    editor_say(editor, TONE_PLAIN, "Saved %s", path);
    editor->quitting = data;
    if (store->named && strcmp(path, store->path) == 0)
        return;
    journal_free(&store->journal);
    store->journal = journal_for(path);
    store->path = editor_keep(editor, path);
    store->named = true;
    struct place place = editor->place;
    place.path = store->path;
    editor_adopt(editor, editor_load(editor, text), place);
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

void store_save_as(struct editor *editor, bool then_quit)
{
    popup_prompt(editor, "Save as", editor->store.path, NULL, save_to);
    editor->popup.data = then_quit ? editor : NULL;
}

/* False if it cannot be read, or holds what it did. */
static bool read_if_changed(const char *path, const char *known, size_t length, struct text *now)
{
    text_set_length(now, 0);
    return file_read(path, true, now) == 0 &&
           (now->length != length || memcmp(text_string(now), known, length) != 0);
}

void store_save(struct editor *editor, bool then_quit)
{
    const struct store *store = &editor->store;
    struct text now = {0};
    if (!store->named)
        store_save_as(editor, then_quit);
    else if (read_if_changed(store->path, text_string(&store->saved), store->saved.length, &now))
        popup_ask_to_overwrite(editor, store->path, "has changed on disk", write_file,
                               then_quit ? editor : NULL);
    else
        write_file(editor, store->path, then_quit ? editor : NULL);
    text_free(&now);
}

static void keep_own_edits(struct editor *editor, const char *text, const void *data)
{
    (void)text;
    copy_text(&editor->store.saved, data);
    find_clean_text(&editor->store);
    editor->store.journalled = 0;
}

static void load_from_disk(struct editor *editor, const char *text, const void *data)
{
    keep_own_edits(editor, text, data);
    change_text(editor, &editor->store.clean);
    editor_say(editor, TONE_PLAIN, "Reloaded %s; u undoes that", editor->store.path);
}

static void ask_which_to_keep(struct editor *editor, const struct text *on_disk)
{
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Changed on disk");
    const struct text copy = {arena_string(&popup->arena, text_string(on_disk), on_disk->length),
                              .length = on_disk->length};
    popup->data = arena_copy(&popup->arena, &copy, sizeof copy);
    popup->words = "The file has changed on disk, and you have edits that are not saved.";
    popup_add(popup, (struct item){"reload it (u brings your edits back)", .key = 'r',
                                   .action = load_from_disk});
    popup_add(popup, (struct item){"keep my edits", .key = 'k', .action = keep_own_edits});
}

static void check_disk(struct editor *editor)
{
    const struct store *store = &editor->store;
    const struct program *program = editor->program;
    struct text now = {0};
    bool reloads = program_main(program)->incomplete; /* what was missing may be there now */
    for (size_t i = 1; i < program->modules.count; i++) {
        const struct source *used = &program->modules.items[i]->document->source;
        reloads = reloads || read_if_changed(used->path, used->text, used->length, &now);
    }
    if (reloads)
        editor_adopt(editor, editor_load(editor, &editor->history.text), editor->place);
    if (store->named &&
        read_if_changed(store->path, text_string(&store->saved), store->saved.length, &now)) {
        if (store_is_edited(editor) && !same_text(&now, &editor->history.text))
            ask_which_to_keep(editor, &now);
        else
            load_from_disk(editor, NULL, &now);
    }
    text_free(&now);
}

/* Folders are watched, because saving usually replaces the file. */
static void watch_folder_of(const struct store *store, const char *path)
{
    struct text folder = {0};
    text_format(&folder, "%.*s.", (int)path_folder_length(path), path);
    inotify_add_watch(store->watcher, folder.bytes, IN_CLOSE_WRITE | IN_MOVED_TO);
    text_free(&folder);
}

void store_note_activity(struct editor *editor, double now)
{
    char events[4096];
    while (read(editor->store.watcher, events, sizeof events) > 0)
        editor->store.check_at = fmin(editor->store.check_at, now + SETTLE_SECONDS);
}

double store_advance(struct editor *editor, double now)
{
    struct store *store = &editor->store;
    /* A popup refers to the program, so that has to stay. */
    const bool may_check = editor->popup.kind == POPUP_NONE;
    if (may_check && now >= store->check_at) {
        store->check_at = INFINITY;
        check_disk(editor);
    }
    const double journal_at = store->journalled_at + JOURNAL_SECONDS;
    if (store->journalled != editor->version && now >= journal_at) {
        store_write_journal(editor);
        for (size_t i = 0; i < editor->program->modules.count; i++) {
            const struct module *module = editor->program->modules.items[i];
            watch_folder_of(store, module->document->source.path);
            watch_folder_of(store, module->real_path ? module->real_path : store->path);
        }
    }
    return fmin(may_check ? store->check_at : INFINITY,
                store->journalled != editor->version ? journal_at : INFINITY);
}
