/* Undo, saving and leaving. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/saving.h"

COMMAND(undo)
{
    struct workspace *workspace = &editor->workspace;
    const struct place *place = argument ? history_redo(&workspace->project.history)
                                         : history_undo(&workspace->project.history);
    if (place)
        workspace_adopt(
            workspace, project_load(&workspace->project, &workspace->project.history.text), *place);
    else
        workspace_say(workspace, TONE_PLAIN, "Nothing to %s", argument ? "redo" : "undo");
}

COMMAND(save)
{
    saving_save(&editor->workspace, false);
}

COMMAND(save_as)
{
    saving_save_as(&editor->workspace, false);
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
    saving_save(workspace, true);
}

static void discard_and_quit(struct workspace *workspace, const char *text UNUSED,
                             const void *data UNUSED)
{
    workspace->quitting = true;
}

COMMAND(quit)
{
    struct workspace *workspace = &editor->workspace;
    struct text on_disk = {0};
    store_has_changed(&workspace->project.store,
                      &on_disk); /* it may have gone since the last look */
    text_free(&on_disk);
    workspace->quitting = !project_is_edited(&workspace->project);
    if (workspace->quitting)
        return;
    struct popup *popup = popup_open(workspace, POPUP_QUESTION, "Quit");
    popup->words = workspace->project.store.lost
                       ? "The file is gone or unreadable, so this text is unsaved. Save it?"
                       : "There are unsaved edits. Save them?";
    popup_add(popup, (struct item){"save and quit", .key = 'y', .action = save_and_quit});
    popup_add(popup, (struct item){"quit without saving", .key = 'n', .action = discard_and_quit});
}
