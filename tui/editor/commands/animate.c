/* Time, keys and objects. */
#include <stdlib.h>

#include "src/api/setting_table.h"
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

static void show_typed_frame(struct workspace *workspace, const char *text, const void *data UNUSED)
{
    struct editor *editor = editor_of(workspace);
    char *end;
    const double frame = strtod(text, &end);
    if (end == text || *end || !isfinite(frame))
        workspace_say(workspace, TONE_ERROR, "A frame is a number, such as 24 or 24.5");
    else
        show_frame(editor, frame);
}

COMMAND(go_to_frame)
{
    popup_prompt(&editor->workspace, "Go to frame", "", NULL, show_typed_frame);
}

COMMAND(play)
{
    if (editor->playhead.is_playing)
        show_frame(editor, editor->playhead.frame);
    else
        playhead_play(&editor->playhead, clock_seconds());
}

static void make_key(const struct workspace *workspace, struct change *change, const char *text,
                     const void *data)
{
    const struct line *curve = workspace_curve(workspace);
    const struct line *line = curve ? curve : workspace_line(workspace);
    const double frame = *(const double *)data;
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
    const struct workspace *workspace = &editor->workspace;
    const struct line *curve = workspace_curve(workspace);
    if (!curve)
        return edit_text(edit, line_value_at(workspace_line(workspace)));
    const struct expr *own = key_value_at(keys_of(curve->expr), editor->playhead.frame);
    const struct reading *reading = build_reading(workspace_values(workspace), curve->key);
    return own ? edit_text(edit, own->at) : reading && reading->full ? reading->full : "";
}

COMMAND(set_key)
{
    struct workspace *workspace = &editor->workspace;
    struct edit edit = workspace_edit(workspace);
    if (editor->playhead.is_playing)
        command_play(editor, 0);
    struct popup *popup =
        popup_open(workspace, POPUP_PROMPT, "Key at frame %g", editor->playhead.frame);
    popup->make = make_key;
    popup->data = &editor->playhead.frame;
    popup->previews = true;
    field_set(&popup->field, present_value(editor, &edit), true);
    popup_refresh(workspace);
    edit_free(&edit);
}

COMMAND(delete_key)
{
    struct workspace *workspace = &editor->workspace;
    const struct line *curve = workspace_curve(workspace);
    const struct expr *keys = keys_of(curve->expr);
    const struct expr *value = key_value_at(keys, editor->playhead.frame);
    struct change change = change_begin(workspace);
    if (!value)
        edit_refuse(&change.edit, "'%s' has no key at frame %g", curve->label,
                    editor->playhead.frame);
    else if (keys->operands.count > 1)
        edit_remove_key(&change.edit, keys, editor->playhead.frame);
    else
        line_set(&change.edit, curve, edit_text(&change.edit, value->at));
    change.key = curve->key;
    change_commit(workspace, &change);
}

COMMAND(reveal_object)
{
    const struct pose *pose = window_object(&editor->window, &editor->workspace);
    if (pose)
        workspace_reveal(&editor->workspace, pose->at, 0);
    editor->window.focus = PANE_GRAPH;
}

static void bake_typed_frames(struct workspace *workspace, const char *text,
                              const void *data UNUSED)
{
    struct editor *editor = editor_of(workspace);
    const struct setting_spec *spec = setting_specs;
    while (strcmp(spec->name, "--frames") != 0)
        spec++;
    struct settings typed = settings_default();
    if (!spec->set(&typed, text) || typed.frames.step != 1 ||
        frame_range_count(&typed.frames) < 2) {
        workspace_say(workspace, TONE_ERROR, "Frames go from one to a later one, as in 1..120");
        return;
    }
    editor->playhead.range = typed.frames;
    show_frame(editor, typed.frames.first);
    orders_run_errand(editor, typed.frames, NULL);
}

COMMAND(bake)
{
    if (editor->errand.is_running)
        return;
    struct text frames = {0};
    text_format(&frames, "%g..%g", editor->playhead.range.first, editor->playhead.range.last);
    popup_prompt(&editor->workspace, "Bake the frames", frames.bytes, NULL, bake_typed_frames);
    text_free(&frames);
}

COMMAND(toggle_threads)
{
    editor->window.shows_threads = !editor->window.shows_threads;
}
