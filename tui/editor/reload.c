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

/* What one of the open files holds now. */
struct news {
    struct store *store;
    struct text on_disk;
};

static void keep_own_edits(struct workspace *workspace UNUSED, const char *text UNUSED,
                           const void *data)
{
    const struct news *news = data;
    store_accept(news->store, &news->on_disk);
}

static void load_from_disk(struct workspace *workspace, const char *text, const void *data)
{
    const struct store *store = ((const struct news *)data)->store;
    keep_own_edits(workspace, text, data);
    struct source source = {store->path, text_string(&store->clean), (uint32_t)store->clean.length};
    change_texts(workspace, (source_list){&source, 1, 1});
    workspace_say(workspace, TONE_PLAIN, "Reloaded %s; u undoes that", store->path);
}

static void ask_which_to_keep(struct workspace *workspace, struct news news)
{
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Changed on disk");
    news.on_disk.bytes =
        arena_string(&popup->arena, text_string(&news.on_disk), news.on_disk.length);
    popup->data = arena_copy(&popup->arena, &news, sizeof news);
    popup->words = arena_format(&popup->arena,
                                "%s has changed on disk, and you have edits that are not saved.",
                                news.store->is_main ? "The file" : news.store->path);
    popup_add(popup, (struct item){"reload it (u brings your edits back)", .key = 'r',
                                   .action = load_from_disk});
    popup_add(popup, (struct item){"keep my edits", .key = 'k', .action = keep_own_edits});
}

static void say_whether_lost(struct workspace *workspace, const struct store *store)
{
    if (store->lost == ENOENT)
        workspace_say(workspace, TONE_ERROR, "%s has been deleted; Ctrl-S writes it again",
                      store->path);
    else if (store->lost)
        workspace_say(workspace, TONE_ERROR, "Cannot read %s: %s", store->path,
                      file_error(store->lost));
    else
        workspace_say(workspace, TONE_PLAIN, "%s is back", store->path);
}

static void check_open_file(struct workspace *workspace, struct store *store)
{
    const int was_lost = store->lost;
    struct news news = {.store = store};
    if (store_has_changed(store, &news.on_disk)) {
        if (store_lacks(store) && !same_text(&news.on_disk, &store->text))
            ask_which_to_keep(workspace, news);
        else
            load_from_disk(workspace, NULL, &news);
    } else if (store->lost != was_lost) {
        say_whether_lost(workspace, store);
    }
    text_free(&news.on_disk);
}

/* One question is asked at a time, so the files after it are looked at again. */
static void check_open_files(struct workspace *workspace)
{
    const struct project *project = &workspace->project;
    size_t *next = &workspace->files_checked;
    while (*next < project->files.count && workspace->popup.kind == POPUP_NONE)
        check_open_file(workspace, project->files.items[(*next)++]);
    if (*next < project->files.count)
        workspace->watch.changed |= WATCHED_SOURCE;
    else
        *next = 0;
}

static bool uses_same_files(const struct program *a, const struct program *b)
{
    if (a->modules.count != b->modules.count || a->errors.error_count != b->errors.error_count)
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
static bool reload_used_files(struct workspace *workspace)
{
    if (program_main(workspace->project.program)->document->uses.count == 0 &&
        workspace->project.files.count == 1)
        return false;
    struct program *program = project_load(&workspace->project, (source_list){0});
    const bool differs = !uses_same_files(program, workspace->project.program);
    if (differs)
        workspace_adopt(workspace, program, workspace->place);
    else
        program_free(program);
    return differs;
}

/* A file that was not found has no one path to watch, as it may turn up in any searched folder. */
static bool search_for_missing_files(struct workspace *workspace, double now)
{
    bool is_incomplete = false;
    for (size_t i = 0; i < workspace->project.program->modules.count; i++)
        is_incomplete = is_incomplete || workspace->project.program->modules.items[i]->incomplete;
    if (!is_incomplete || now < workspace->search_at)
        return false;
    const bool found = reload_used_files(workspace);
    const double end = clock_seconds();
    workspace->search_at = end + fmax((end - now) * SEARCH_REST_FACTOR, SEARCH_REST_SECONDS);
    return found;
}

void reload_watch(struct workspace *workspace)
{
    const struct program *program = workspace->project.program;
    for (size_t i = 0; i < program->modules.count; i++)
        watch_add(&workspace->watch, program->modules.items[i]->document->source.path,
                  WATCHED_SOURCE);
    const struct file_list *read = &workspace->builds->files;
    for (size_t i = 0; i < read->paths.count; i++)
        watch_add(&workspace->watch, read->paths.items[i], WATCHED_DATA);
}

bool reload_advance(struct workspace *workspace, double now)
{
    watch_look(&workspace->watch, now);
    if (workspace->popup.kind != POPUP_NONE) /* it refers to the program, so that has to stay */
        return false;
    const uint32_t changed = workspace->watch.changed;
    workspace->watch.changed = 0;
    if (changed && workspace->tells_of_fault) /* which may be mended now */
        text_set_length(&workspace->message, 0);
    if (changed & WATCHED_DATA) {
        workspace->wants_model = true;
        workspace->wants_values = true;
    }
    if (changed & WATCHED_SOURCE) {
        reload_used_files(workspace);
        check_open_files(workspace);
    }
    return changed || search_for_missing_files(workspace, clock_seconds());
}
