#include "tui/editor/reload.h"

#include "src/os/file.h"
#include "tui/editor/change.h"

#include <errno.h>

/* A change to a procedure's file counts only if its text is different. */
enum { WATCHED_SOURCE = 1, WATCHED_DATA = 2 };

/* How much longer than a search for missing files takes, and at least how long, to wait after it.
 */
#define SEARCH_REST_FACTOR 50
#define SEARCH_REST_SECONDS 0.5

static void keep_own_edits(struct editor *editor, const char *text UNUSED, const void *data)
{
    store_accept(&editor->store, data);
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

static void say_whether_lost(struct editor *editor)
{
    const struct store *store = &editor->store;
    if (store->lost == ENOENT)
        editor_say(editor, TONE_ERROR, "%s has been deleted; Ctrl-S writes it again", store->path);
    else if (store->lost)
        editor_say(editor, TONE_ERROR, "Cannot read %s: %s", store->path, file_error(store->lost));
    else
        editor_say(editor, TONE_PLAIN, "%s is back", store->path);
}

static void check_own_file(struct editor *editor)
{
    struct store *store = &editor->store;
    const struct text *text = &editor->history.text;
    const int was_lost = store->lost;
    struct text on_disk = {0};
    if (store_has_changed(store, &on_disk)) {
        if (store_lacks(store, text) && !same_text(&on_disk, text))
            ask_which_to_keep(editor, &on_disk);
        else
            load_from_disk(editor, NULL, &on_disk);
    } else if (store->lost != was_lost) {
        say_whether_lost(editor);
    }
    text_free(&on_disk);
}

static bool uses_same_files(const struct program *a, const struct program *b)
{
    if (a->modules.count != b->modules.count)
        return false;
    for (size_t i = 1; i < a->modules.count; i++) {
        const struct source *first = &a->modules.items[i]->document->source;
        const struct source *second = &b->modules.items[i]->document->source;
        if (first->length != second->length ||
            memcmp(first->text, second->text, first->length) != 0)
            return false;
    }
    return true;
}

/* False if they are as they were. */
static bool reload_used_files(struct editor *editor)
{
    if (program_main(editor->program)->document->uses.count == 0)
        return false;
    struct program *program = editor_load(editor, &editor->history.text);
    const bool differs = !uses_same_files(program, editor->program);
    if (differs)
        editor_adopt(editor, program, editor->place);
    else
        program_free(program);
    return differs;
}

/* A file that was not found has no one path to watch, as it may turn up in any searched folder. */
static bool search_for_missing_files(struct editor *editor, double now)
{
    bool is_incomplete = false;
    for (size_t i = 0; i < editor->program->modules.count; i++)
        is_incomplete = is_incomplete || editor->program->modules.items[i]->incomplete;
    if (!is_incomplete || now < editor->search_at)
        return false;
    const bool found = reload_used_files(editor);
    const double end = clock_seconds();
    editor->search_at = end + fmax((end - now) * SEARCH_REST_FACTOR, SEARCH_REST_SECONDS);
    return found;
}

void reload_watch(struct editor *editor)
{
    const struct program *program = editor->program;
    for (size_t i = 0; i < program->modules.count; i++)
        watch_add(&editor->watch, program->modules.items[i]->document->source.path, WATCHED_SOURCE);
    const struct file_list *read = &editor->build_queue.files;
    for (size_t i = 0; i < read->paths.count; i++)
        watch_add(&editor->watch, read->paths.items[i], WATCHED_DATA);
}

bool reload_advance(struct editor *editor, double now)
{
    watch_look(&editor->watch, now);
    if (editor->popup.kind != POPUP_NONE) /* it refers to the program, so that has to stay */
        return false;
    const uint32_t changed = editor->watch.changed;
    editor->watch.changed = 0;
    if (changed & WATCHED_DATA) {
        editor->wants_model = true;
        editor->wants_values = true;
    }
    if (changed & WATCHED_SOURCE) {
        reload_used_files(editor);
        check_own_file(editor);
    }
    return changed || search_for_missing_files(editor, clock_seconds());
}
