#include "tui/editor/saving.h"

#include "src/os/file.h"
#include "tui/editor/change.h"
#include "tui/editor/dialog.h"

#include <errno.h>
#include <unistd.h>

#define JOURNAL_SECONDS 0.15

static bool journal_file(struct workspace *workspace, struct store *store)
{
    store->journalled = workspace->project.version;
    const int error = store_write_journal(store);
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

bool saving_journal(struct workspace *workspace)
{
    bool is_kept = true;
    for (size_t i = 0; i < workspace->project.files.count; i++)
        is_kept = journal_file(workspace, workspace->project.files.items[i]) && is_kept;
    return is_kept;
}

/* All are written together, so that an edit of several files comes back whole. */
double saving_advance(struct workspace *workspace, double now)
{
    const struct project *project = &workspace->project;
    bool is_behind = false;
    double due = 0;
    for (size_t i = 0; i < project->files.count; i++) {
        is_behind = is_behind || project->files.items[i]->journalled != project->version;
        due = fmax(due, project->files.items[i]->journalled_at + JOURNAL_SECONDS);
    }
    if (is_behind && now < due)
        return due;
    if (is_behind)
        saving_journal(workspace);
    return INFINITY;
}

/* The texts of the leftovers that have been found. */
static source_list leftover_sources(const struct project *project, struct arena *arena)
{
    source_list sources = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        const struct store *store = project->files.items[i];
        const struct text *text = &store->leftover.text;
        if (store->leftover.path.length > 0)
            ARRAY_PUSH(arena, &sources,
                       (struct source){store->path, text_string(text), (uint32_t)text->length});
    }
    return sources;
}

static void apply_leftovers(struct workspace *workspace)
{
    struct arena arena = {0};
    change_texts(workspace, leftover_sources(&workspace->project, &arena));
    arena_free(&arena);
}

static void drop_leftovers(struct project *project, bool from_disk)
{
    for (size_t i = 0; i < project->files.count; i++) {
        struct leftover *leftover = &project->files.items[i]->leftover;
        if (from_disk && leftover->path.length > 0)
            unlink(leftover->path.bytes);
        leftover_free(leftover);
    }
}

static void recover(struct workspace *workspace, const char *text UNUSED, const void *data UNUSED)
{
    apply_leftovers(workspace);
    workspace_say(workspace, TONE_PLAIN, "The edits are back: Ctrl-S saves them, u undoes them");
    drop_leftovers(&workspace->project, saving_journal(workspace));
}

static void discard(struct workspace *workspace, const char *text UNUSED, const void *data UNUSED)
{
    apply_leftovers(workspace);
    drop_leftovers(&workspace->project, true);
    history_undo(&workspace->project.history);
    workspace_reload(workspace, workspace->place);
    workspace_say(workspace, TONE_PLAIN, "Discarded; until you edit, Ctrl-R brings them back");
}

/* A file is opened only if it has one, and is looked at once. */
static bool find_leftover(struct project *project, const struct source *source)
{
    const char *path = project_keep(project, source->path);
    if (map_get(&project->searched, path))
        return false;
    map_put(&project->arena, &project->searched, path, project);
    struct store *store = project_file(project, path);
    if (store)
        return !store->journal.written &&
               journal_find(&store->journal, &store->saved, &store->leftover);
    struct store unopened;
    struct leftover leftover = {0};
    store_open_read(&unopened, &project->locks, path, source);
    const bool is_found = journal_find(&unopened.journal, &unopened.saved, &leftover);
    store_close(&unopened);
    if (is_found)
        project_open(project, source)->leftover = leftover;
    return is_found;
}

/* Also of the files that only the leftovers use. */
static bool find_leftovers(struct project *project)
{
    bool has_any = false;
    struct program *program = program_hold(project->program);
    for (bool has_more = true; has_more;) {
        has_more = false;
        for (size_t i = 0; i < program->modules.count; i++)
            if (project_owns(project, program->modules.items[i]))
                has_more = find_leftover(project, &program->modules.items[i]->document->source) ||
                           has_more;
        program_free(program);
        struct arena arena = {0};
        program = has_more ? project_load(project, leftover_sources(project, &arena)) : NULL;
        arena_free(&arena);
        has_any = has_any || has_more;
    }
    return has_any;
}

void saving_offer_leftovers(struct workspace *workspace)
{
    struct project *project = &workspace->project;
    drop_leftovers(project, false);
    if (!find_leftovers(project))
        return;
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Unsaved edits");
    popup->words = "An earlier editor left edits that were not saved.";
    for (size_t i = 0; i < project->files.count; i++) {
        const struct store *store = project->files.items[i];
        const bool has_changed = store->leftover.file_changed;
        if (store->leftover.path.length > 0 && project->files.count > 1)
            popup->words = arena_format(&popup->arena, "%s\n  %s%s", popup->words, store->path,
                                        has_changed ? ", which has changed since" : "");
        else if (has_changed)
            popup->words =
                arena_format(&popup->arena, "%s The file has changed since.", popup->words);
    }
    popup_add(popup, (struct item){"recover them", .key = KEY_RETURN, .action = recover});
    popup_add(popup, (struct item){"discard them", .key = 'd', .action = discard});
}

void saving_begin(struct workspace *workspace)
{
    const struct store *store = project_main(&workspace->project);
    if (store->named && journal_is_open_elsewhere(&store->journal))
        workspace_say(workspace, TONE_ERROR, "This file is open elsewhere, in another editor");
    else if (!same_text(&store->clean, &store->saved))
        workspace_say(workspace, TONE_PLAIN,
                      "A new model: a adds an operator. Try a frame, then a cube to fill it");
    saving_offer_leftovers(workspace);
}

/* How far a save has come. It goes through the files from the last to the main one. */
struct save {
    size_t file;
    size_t written;
    enum after_saving then;
};

static void go_on_saving(struct workspace *workspace, struct save save);

static void write_file(struct workspace *workspace, const char *path, const void *data)
{
    struct save save = *(const struct save *)data;
    struct store *store = workspace->project.files.items[save.file];
    const char *old_path = store->path;
    const bool is_renamed = !store->named || strcmp(path, old_path) != 0;
    const int error = store_write(store, project_keep(&workspace->project, path));
    if (error) {
        workspace_say(workspace, TONE_ERROR, "Not saved: %s: %s. The edits are kept%s", path,
                      file_error(error), store->is_main ? "; :save-as saves elsewhere" : "");
        return;
    }
    if (++save.written > 1)
        workspace_say(workspace, TONE_PLAIN, "Saved %zu files", save.written);
    else
        workspace_say(workspace, TONE_PLAIN, "Saved %s%s", path,
                      journal_is_open_elsewhere(&store->journal) ? ", which is open elsewhere too"
                                                                 : "");
    if (is_renamed) {
        struct place place = workspace->place;
        if (!place.path || strcmp(place.path, old_path) == 0)
            place.path = store->path;
        workspace_reload(workspace, place);
    }
    go_on_saving(workspace, save);
}

static void ask_to_overwrite(struct workspace *workspace, const char *path, const char *why,
                             struct save save)
{
    popup_ask_to_overwrite(workspace, path, why, write_file, NULL);
    workspace->popup.data = arena_copy(&workspace->popup.arena, &save, sizeof save);
}

static bool is_another_of_the_files(const struct program *program, const char *path)
{
    char resolved[PATH_MAX];
    for (size_t i = 1; i < program->modules.count && path_resolve(path, resolved); i++)
        if (program->modules.items[i]->real_path &&
            strcmp(program->modules.items[i]->real_path, resolved) == 0)
            return true;
    return false;
}

static void save_to(struct workspace *workspace, const char *typed, const void *data)
{
    struct text path = {0};
    text_format(&path, "%s%s", typed,
                strchr(typed + path_folder_length(typed), '.') ? "" : ".corbel");
    if (!*typed)
        workspace_say(workspace, TONE_ERROR, "Not saved: the file needs a name");
    else if (is_another_of_the_files(workspace->project.program, path.bytes))
        workspace_say(workspace, TONE_ERROR, "Not saved: %s is another of this project's files",
                      path.bytes);
    else if (access(path.bytes, F_OK) == 0)
        ask_to_overwrite(workspace, path.bytes, "exists already", *(const struct save *)data);
    else
        write_file(workspace, path.bytes, data);
    text_free(&path);
}

static void ask_for_name(struct workspace *workspace, struct save save)
{
    popup_prompt(workspace, "Save as", project_main(&workspace->project)->path, NULL, save_to);
    workspace->popup.data = arena_copy(&workspace->popup.arena, &save, sizeof save);
}

void saving_save_as(struct workspace *workspace)
{
    ask_for_name(workspace, (struct save){0});
}

static void save_file(struct workspace *workspace, struct save save)
{
    struct store *store = workspace->project.files.items[save.file];
    struct text on_disk = {0};
    if (!store->named)
        ask_for_name(workspace, save);
    else if (store_has_changed(store, &on_disk))
        ask_to_overwrite(workspace, store->path, "has changed on disk", save);
    else if (store->lost && store->lost != ENOENT)
        ask_to_overwrite(workspace, store->path, "cannot be read, so it may have changed", save);
    else
        write_file(workspace, store->path, &save);
    text_free(&on_disk);
}

/* With the files before the one that it has come to. */
static void go_on_saving(struct workspace *workspace, struct save save)
{
    while (save.file-- > 0) {
        const struct store *store = workspace->project.files.items[save.file];
        if (store_lacks(store) || (store->is_main && (save.written == 0 || !store->has_existed))) {
            save_file(workspace, save);
            return;
        }
    }
    workspace->quitting = save.then == THEN_QUIT;
    workspace->wants_text_editor = save.then == THEN_TEXT_EDITOR;
}

void saving_save(struct workspace *workspace, enum after_saving then)
{
    /* A crash between two files must not lose what has moved from one to the other. */
    if (workspace->project.files.count > 1)
        saving_journal(workspace);
    go_on_saving(workspace, (struct save){workspace->project.files.count, .then = then});
}
