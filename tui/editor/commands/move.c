/* Moving the selection and the focus. */
#include "tui/editor/commands/commands.h"

static size_t moved(size_t from, int by)
{
    return (size_t)MAX((int64_t)from + by, 0);
}

COMMAND(move)
{
    struct workspace *workspace = &editor->workspace;
    if (editor->window.focus == PANE_PROPERTIES) {
        editor->window.scroll[PANE_PROPERTIES] =
            moved(editor->window.scroll[PANE_PROPERTIES], argument);
    } else if (editor->window.focus == PANE_OBJECTS) {
        editor->window.object = MIN(moved(editor->window.object, argument),
                                    MAX(workspace_snapshot(workspace)->tree_count, 1) - 1);
    } else if (editor->window.focus != PANE_PROCS) {
        workspace_select(workspace, moved(workspace->selected, argument));
    } else if (workspace->project.procs.count > 0) {
        const size_t index =
            MIN(moved(workspace->open_proc, argument), workspace->project.procs.count - 1);
        workspace_go(workspace,
                     workspace_place_of(workspace, workspace->project.procs.items[index].proc, ""));
    }
}

COMMAND(unfold)
{
    struct workspace *workspace = &editor->workspace;
    const struct line *line = workspace_line(workspace);
    if (!line->unfolded) {
        command_toggle_fold(workspace, 0);
        return;
    }
    const size_t later_names =
        line->kind == LINE_ROW ? line->row->names.count - 1 - line->name_index : 0;
    workspace_select(workspace, workspace->selected + later_names + 1);
}

COMMAND(fold)
{
    struct workspace *workspace = &editor->workspace;
    const struct line *line = workspace_line(workspace);
    if (line->unfolded)
        command_toggle_fold(workspace, 0);
    else if (line->above)
        workspace_select(workspace, outline_find(&workspace->outline, line->above->key));
}

COMMAND(focus)
{
    editor->window.focus = (enum pane)argument;
    editor->preview.overlay_changed |= editor->preview.has_crosshair;
    editor->preview.has_crosshair = false;
    editor->preview.crosshair[0] = 0.5;
    editor->preview.crosshair[1] = 0.5;
}

COMMAND(next_pane)
{
    static const enum pane order[] = {PANE_GRAPH, PANE_PREVIEW, PANE_PROPERTIES, PANE_PROCS,
                                      PANE_OBJECTS};
    int at = 0;
    while (order[at] != editor->window.focus)
        at++;
    const int count = workspace_snapshot(&editor->workspace) ? PANE_COUNT : PANE_COUNT - 1;
    command_focus(editor, (int)order[(at + argument + count) % count]);
}

COMMAND(enlarge)
{
    editor->window.enlarged = !editor->window.enlarged;
}

COMMAND(stop)
{
    if (editor->errand.is_running)
        runner_cancel(&editor->errand.runner);
    else
        build_queue_give_up(&editor->build_queue);
}

COMMAND(escape)
{
    if (editor->preview.has_crosshair) {
        command_crosshair(editor, 0);
    } else if (editor->workspace.marked) {
        editor->workspace.marked = NULL;
    } else {
        editor->window.enlarged = editor->window.enlarged && editor->window.focus == PANE_GRAPH;
        editor->window.focus = PANE_GRAPH;
    }
}
