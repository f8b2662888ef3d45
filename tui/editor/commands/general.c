/* Undo, saving and leaving. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/saving.h"

COMMAND(undo)
{
    struct workspace *workspace = &editor->workspace;
    const struct place *place = argument ? history_redo(&workspace->project.history)
                                         : history_undo(&workspace->project.history);
    if (place)
        workspace_reload(workspace, *place);
    else
        workspace_say(workspace, TONE_PLAIN, "Nothing to %s", argument ? "redo" : "undo");
}

COMMAND(save)
{
    saving_save(&editor->workspace, THEN_NOTHING);
}

COMMAND(save_as)
{
    saving_save_as(&editor->workspace);
}

static void save_and_hand_over(struct workspace *workspace, const char *text UNUSED,
                               const void *data UNUSED)
{
    saving_save(workspace, THEN_TEXT_EDITOR);
}

COMMAND(text_editor)
{
    struct workspace *workspace = &editor->workspace;
    const struct store *store =
        project_file(&workspace->project, workspace_module(workspace)->document->source.path);
    workspace->wants_text_editor = !store || (store->has_existed && !store_lacks(store));
    if (workspace->wants_text_editor)
        return;
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Text editor");
    popup->words = "The text editor sees only what is saved. Save first?";
    popup_add(popup, (struct item){"save, and open it", .key = 'y', .action = save_and_hand_over});
    popup_add(popup, (struct item){"stay here", .key = 'n'});
}

COMMAND(help)
{
    popup_open(&editor->workspace, POPUP_HELP, "Keys");
}

COMMAND(redraw)
{
    editor->wants_restart = true;
}

COMMAND(suspend)
{
    editor->wants_suspend = true;
}

static void save_and_quit(struct workspace *workspace, const char *text UNUSED,
                          const void *data UNUSED)
{
    saving_save(workspace, THEN_QUIT);
}

static void discard_and_quit(struct workspace *workspace, const char *text UNUSED,
                             const void *data UNUSED)
{
    workspace->quitting = true;
}

/* Which files are shown is nothing to save. */
static bool has_only_browsed(const struct editor *editor)
{
    static const char outputs[] = "\n) -> (";
    const struct project *project = &editor->workspace.project;
    if (!editor->settings->is_browsing || project->files.count != 1 ||
        project->files.items[0]->named)
        return false;
    const char *body = strstr(text_string(&project->files.items[0]->text), outputs);
    return body && strcmp(body, strstr(editor->settings->first_text, outputs)) == 0;
}

COMMAND(quit)
{
    struct workspace *workspace = &editor->workspace;
    bool is_lost = false;
    for (size_t i = 0; i < workspace->project.files.count; i++) {
        struct store *store = workspace->project.files.items[i];
        struct text on_disk = {0};
        store_has_changed(store, &on_disk); /* it may have gone since the last look */
        text_free(&on_disk);
        is_lost = is_lost || store->lost;
    }
    workspace->quitting = !project_is_edited(&workspace->project) || has_only_browsed(editor);
    if (workspace->quitting)
        return;
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Quit");
    popup->words = is_lost ? "A file is gone or unreadable, so its text is unsaved. Save it?"
                           : "There are unsaved edits. Save them?";
    popup_add(popup, (struct item){"save and quit", .key = 'y', .action = save_and_quit});
    popup_add(popup, (struct item){"quit without saving", .key = 'n', .action = discard_and_quit});
}
