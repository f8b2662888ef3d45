/* Moving the selection and the focus. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#include <stdlib.h>

static size_t moved(size_t from, int by)
{
    return (size_t)MAX((int64_t)from + by, 0);
}

COMMAND(move)
{
    if (editor->focus == PANE_PROPERTIES) {
        editor->scroll[PANE_PROPERTIES] = moved(editor->scroll[PANE_PROPERTIES], argument);
    } else if (editor->focus == PANE_OBJECTS) {
        editor->object =
            MIN(moved(editor->object, argument), MAX(editor_snapshot(editor)->tree_count, 1) - 1);
    } else if (editor->focus != PANE_PROCS) {
        editor_select(editor, moved(editor->selected, argument));
    } else if (editor->procs.count > 0) {
        const size_t index = MIN(moved(editor->open_proc, argument), editor->procs.count - 1);
        editor_go(editor, editor_place_of(editor, editor->procs.items[index].proc, ""));
    }
}

COMMAND(toggle_fold)
{
    const struct line *line = editor_line(editor);
    if (!line->fold_key)
        return;
    editor_set_fold(editor, line->fold_key, !line->unfolded);
    editor_go(editor, editor->place);
}

COMMAND(unfold)
{
    const struct line *line = editor_line(editor);
    if (!line->unfolded) {
        command_toggle_fold(editor, 0);
        return;
    }
    const size_t later_names =
        line->kind == LINE_ROW ? line->row->names.count - 1 - line->name_index : 0;
    editor_select(editor, editor->selected + later_names + 1);
}

COMMAND(fold)
{
    const struct line *line = editor_line(editor);
    if (line->unfolded)
        command_toggle_fold(editor, 0);
    else if (line->above)
        editor_select(editor, outline_find(&editor->outline, line->above->key));
}

COMMAND(focus)
{
    editor->focus = (enum pane)argument;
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
    while (order[at] != editor->focus)
        at++;
    const int count = editor_snapshot(editor) ? PANE_COUNT : PANE_COUNT - 1;
    command_focus(editor, (int)order[(at + argument + count) % count]);
}

COMMAND(enlarge)
{
    editor->enlarged = !editor->enlarged;
}

static void show_call(struct editor *editor, int64_t call)
{
    const struct value_build *values = orders_values(editor);
    editor->place.call = (uint32_t)CLAMP(call, 1, values ? MAX(values->calls, 1) : 1);
    editor->wants_values = true;
}

COMMAND(step_call)
{
    const int64_t calls = orders_values(editor)->calls;
    show_call(editor, ((int64_t)editor->place.call - 1 + argument + calls) % calls + 1);
}

static void show_typed_call(struct editor *editor, const char *text, const void *data UNUSED)
{
    const int64_t call = strtoll(text, NULL, 10);
    show_call(editor, call);
}

COMMAND(go_to_call)
{
    popup_prompt(editor, "Show call number", "", NULL, show_typed_call);
}

COMMAND(stop)
{
    build_queue_give_up(&editor->build_queue);
}

COMMAND(escape)
{
    if (editor->preview.has_crosshair) {
        command_crosshair(editor, 0);
    } else if (editor->marked) {
        editor->marked = NULL;
    } else {
        editor->enlarged = editor->enlarged && editor->focus == PANE_GRAPH;
        editor->focus = PANE_GRAPH;
    }
}
