/* Choosing the call that is shown, and the turns of its loops. */
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#include <stdlib.h>

static void show_call(struct editor *editor, int64_t call)
{
    struct workspace *workspace = &editor->workspace;
    const struct value_build *values = workspace_values(workspace);
    workspace->place.call = (uint32_t)CLAMP(call, 1, values ? MAX(values->calls, 1) : 1);
    workspace->wants_values = true;
}

COMMAND(step_call)
{
    const int64_t calls = workspace_values(&editor->workspace)->calls;
    show_call(editor, ((int64_t)editor->workspace.place.call - 1 + argument + calls) % calls + 1);
}

static void show_typed_call(struct workspace *workspace, const char *text, const void *data UNUSED)
{
    struct editor *editor = editor_of(workspace);
    char *end;
    const int64_t call = strtoll(text, &end, 10);
    if (end == text || *end)
        orders_list_calls(editor, text[strspn(text, " ")] ? text : "true");
    else
        show_call(editor, call);
}

COMMAND(go_to_call)
{
    popup_prompt(&editor->workspace, "A call's number, or a filter", "", NULL, show_typed_call);
    editor->workspace.popup.words = "A filter such as level == 3 lists the calls in which it is "
                                    "true. It may use inputs and rows. Nothing lists all.";
}

COMMAND(step_path)
{
    finder_wish(&editor->finder, &editor->workspace, (struct wish){WISH_STEPS, .steps = argument});
}

COMMAND(show_log)
{
    finder_wish(&editor->finder, &editor->workspace, (struct wish){.kind = WISH_NOTES});
}

static void show_turn(struct workspace *workspace, const struct line *line, int64_t turn)
{
    turn_set(&workspace->turns, workspace->outline.proc, (struct loop){line->clause, line->row},
             (uint32_t)CLAMP(turn, 0, UINT32_MAX));
    workspace->wants_values = true;
}

COMMAND(step_turn)
{
    struct workspace *workspace = &editor->workspace;
    const struct line *line = loop_line_of(&workspace->outline, workspace_line(workspace));
    uint32_t count;
    const int64_t turn = (int64_t)workspace_turn(workspace, line, &count) + argument;
    show_turn(workspace, line, count > 0 ? (turn + count) % count : turn);
}

static void show_typed_turn(struct workspace *workspace, const char *text, const void *data UNUSED)
{
    const struct line *line = loop_line_of(&workspace->outline, workspace_line(workspace));
    uint32_t count;
    workspace_turn(workspace, line, &count);
    char *end;
    const int64_t turn = strtoll(text, &end, 10);
    if (end == text || *end || turn < 0)
        workspace_say(workspace, TONE_ERROR, "A turn is a number from 0");
    else
        show_turn(workspace, line, count > 0 ? MIN(turn, count - 1) : turn);
}

COMMAND(go_to_turn)
{
    popup_prompt(&editor->workspace, "Show the loop's turn, from 0", "", NULL, show_typed_turn);
}
