/* Undo, saving and leaving. */
#include "src/os/file.h"
#include "src/io/format.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/store.h"

#include <unistd.h>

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
    store_save(editor, false);
}

COMMAND(save_as)
{
    store_save_as(editor, false);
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
    store_save(editor, true);
}

static void discard_and_quit(struct editor *editor, const char *text UNUSED,
                             const void *data UNUSED)
{
    editor->quitting = true;
}

COMMAND(quit)
{
    editor->quitting = !store_is_edited(editor);
    if (editor->quitting)
        return;
    struct popup *popup = popup_open(editor, POPUP_QUESTION, "Quit");
    popup->words = "There are unsaved edits. Save them?";
    popup_add(popup, (struct item){"save and quit", .key = 'y', .action = save_and_quit});
    popup_add(popup, (struct item){"quit without saving", .key = 'n', .action = discard_and_quit});
}
