/* Undo, saving and leaving. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/saving.h"

COMMAND(undo)
{
    const struct place *place =
        argument ? history_redo(&editor->history) : history_undo(&editor->history);
    if (place)
        editor_adopt(editor, editor_load(editor, &editor->history.text), *place);
    else
        editor_say(editor, TONE_PLAIN, "Nothing to %s", argument ? "redo" : "undo");
}

COMMAND(save)
{
    saving_save(editor, false);
}

COMMAND(save_as)
{
    saving_save_as(editor, false);
}

COMMAND(help)
{
    popup_open(editor, POPUP_HELP, "Keys");
}

COMMAND(redraw)
{
    editor->wants_restart = true;
}

COMMAND(suspend)
{
    editor->wants_suspend = true;
}

static void save_and_quit(struct editor *editor, const char *text UNUSED, const void *data UNUSED)
{
    saving_save(editor, true);
}

static void discard_and_quit(struct editor *editor, const char *text UNUSED,
                             const void *data UNUSED)
{
    editor->quitting = true;
}

COMMAND(quit)
{
    struct text on_disk = {0};
    store_has_changed(&editor->store, &on_disk); /* it may have gone since the last look */
    text_free(&on_disk);
    editor->quitting = !store_is_edited(editor);
    if (editor->quitting)
        return;
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Quit");
    popup->words = editor->store.lost
                       ? "The file is gone or unreadable, so this text is unsaved. Save it?"
                       : "There are unsaved edits. Save them?";
    popup_add(popup, (struct item){"save and quit", .key = 'y', .action = save_and_quit});
    popup_add(popup, (struct item){"quit without saving", .key = 'n', .action = discard_and_quit});
}
