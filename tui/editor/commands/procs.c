/* Whole procedures. */
#include "src/edit/edit_procs.h"
#include "tui/editor/commands/commands.h"

static void make_new(const struct editor *editor UNUSED, struct change *change, const char *name,
                     const void *data UNUSED)
{
    edit_create_proc(&change->edit, name);
    change->proc = name;
    change->key = "r:model";
}

COMMAND(new_proc)
{
    popup_prompt(editor, "Name the new procedure", "", make_new, NULL);
}

static void make_duplicate(const struct editor *editor, struct change *change, const char *name,
                           const void *data UNUSED)
{
    edit_duplicate_proc(&change->edit, editor->outline.proc, name);
    change->proc = name;
}

COMMAND(duplicate_proc)
{
    struct text name = {0};
    text_format(&name, "%s2", editor->place.proc);
    popup_prompt(editor, "Name the copy", name.bytes, make_duplicate, NULL);
    text_free(&name);
}

static void make_rename(const struct editor *editor, struct change *change, const char *name,
                        const void *data UNUSED)
{
    edit_rename_proc(&change->edit, editor->outline.proc, name);
    change->proc = name;
}

COMMAND(rename_proc)
{
    popup_prompt(editor, "Rename the procedure", editor->place.proc, make_rename, NULL);
}

COMMAND(delete_proc)
{
    struct change change = change_begin(editor);
    edit_delete_proc(&change.edit, editor->outline.proc);
    change.said =
        arena_format(&change.edit.arena, "Deleted '%s'; u undoes that", editor->place.proc);
    change_commit(editor, &change);
}
