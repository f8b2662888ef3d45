/* Time, keys and objects. */
#include <stdlib.h>

#include "src/edit/edit_keys.h"
#include "tui/editor/change.h"
#include "tui/editor/commands/commands.h"
#include "tui/editor/orders.h"

#define FARTHEST_FRAME 1e9

void show_frame(struct editor *editor, double frame)
{
    playhead_go(&editor->playhead, CLAMP(frame, -FARTHEST_FRAME, FARTHEST_FRAME));
    editor->wants_frame = true;
}

COMMAND(step_frame)
{
    show_frame(editor, editor->playhead.frame + argument);
}

static void show_typed_frame(struct editor *editor, const char *text, const void *data UNUSED)
{
    char *end;
    const double frame = strtod(text, &end);
    if (end == text || *end || !isfinite(frame))
        editor_say(editor, TONE_ERROR, "A frame is a number, such as 24 or 24.5");
    else
        show_frame(editor, frame);
}

COMMAND(go_to_frame)
{
    popup_prompt(editor, "Go to frame", "", NULL, show_typed_frame);
}

COMMAND(play)
{
    if (editor->playhead.is_playing)
        show_frame(editor, editor->playhead.frame);
    else
        playhead_play(&editor->playhead, clock_seconds());
}

static void make_key(const struct editor *editor, struct change *change, const char *text,
                     const void *data UNUSED)
{
    const struct line *curve = editor_curve(editor);
    const struct line *line = curve ? curve : editor_line(editor);
    const double frame = editor->playhead.frame;
    struct edit *edit = &change->edit;
    if (!check_expression(edit, text))
        return;
    if (curve)
        edit_set_key(edit, keys_of(curve->expr), frame, text);
    else
        line_set(edit, line, edit_new_curve(edit, line->wanted, frame, text));
    change->key = line->key;
    change->said = arena_format(&edit->arena, "'%s' has a key at frame %g", line->label, frame);
}

/* What is there now: the key's own text, the curve's value, or the expression. */
static const char *present_value(const struct editor *editor, struct edit *edit)
{
    const struct line *curve = editor_curve(editor);
    if (!curve)
        return edit_text(edit, line_value_at(editor_line(editor)));
    const struct expr *own = key_value_at(keys_of(curve->expr), editor->playhead.frame);
    const struct reading *reading = build_reading(orders_values(editor), curve->key);
    return own ? edit_text(edit, own->at) : reading && reading->full ? reading->full : "";
}

COMMAND(set_key)
{
    struct edit edit = edit_begin(editor->program);
    if (editor->playhead.is_playing)
        command_play(editor, 0);
    popup_prompt(editor, arena_format(&edit.arena, "Key at frame %g", editor->playhead.frame),
                 present_value(editor, &edit), make_key, NULL);
    editor->popup.previews = true;
    edit_free(&edit);
}

COMMAND(delete_key)
{
    const struct line *curve = editor_curve(editor);
    const struct expr *keys = keys_of(curve->expr);
    const struct expr *value = key_value_at(keys, editor->playhead.frame);
    struct change change = change_begin(editor);
    if (!value)
        edit_refuse(&change.edit, "'%s' has no key at frame %g", curve->label,
                    editor->playhead.frame);
    else if (keys->operands.count > 1)
        edit_remove_key(&change.edit, keys, editor->playhead.frame);
    else
        line_set(&change.edit, curve, edit_text(&change.edit, value->at));
    change.key = curve->key;
    change_commit(editor, &change);
}

COMMAND(reveal_object)
{
    const struct pose *pose = editor_object(editor);
    if (pose)
        editor_reveal(editor, pose->at, 0);
    editor->focus = PANE_GRAPH;
}

COMMAND(toggle_threads)
{
    editor->shows_threads = !editor->shows_threads;
}
