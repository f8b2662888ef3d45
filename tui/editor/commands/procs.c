/* Whole procedures. */
#include "src/edit/edit_procs.h"
#include "tui/editor/commands/editing.h"

static void make_new(const struct workspace *workspace UNUSED, struct change *change,
                     const char *name, const void *data UNUSED)
{
    edit_create_proc(&change->edit, name);
    change->proc = name;
    change->key = "r:model";
}

EDIT_COMMAND(new_proc)
{
    popup_prompt(workspace, "Name the new procedure", "", make_new, NULL);
}

static void make_duplicate(const struct workspace *workspace, struct change *change,
                           const char *name, const void *data UNUSED)
{
    edit_duplicate_proc(&change->edit, workspace->outline.proc, name);
    change->proc = name;
}

EDIT_COMMAND(duplicate_proc)
{
    struct text name = {0};
    text_format(&name, "%s2", workspace->place.proc);
    popup_prompt(workspace, "Name the copy", name.bytes, make_duplicate, NULL);
    text_free(&name);
}

static void make_rename(const struct workspace *workspace, struct change *change, const char *name,
                        const void *data UNUSED)
{
    edit_rename_proc(&change->edit, workspace->outline.proc, name);
    change->renames = true;
    change->proc = name;
}

EDIT_COMMAND(rename_proc)
{
    popup_prompt(workspace, "Rename the procedure", workspace->place.proc, make_rename, NULL);
}

EDIT_COMMAND(delete_proc)
{
    struct change change = change_begin(workspace);
    edit_delete_proc(&change.edit, workspace->outline.proc);
    change.said =
        arena_format(&change.edit.arena, "Deleted '%s'; u undoes that", workspace->place.proc);
    change_commit(workspace, &change);
}
