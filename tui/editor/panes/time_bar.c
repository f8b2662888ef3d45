/* The frame, and the keys of the selected curve, on the picture's lower border. */
#include <stdio.h>

#include "src/edit/edit_keys.h"
#include "tui/editor/panes/panes.h"
#include "tui/editor/situation.h"

enum { LABEL_WIDTH = 14 };

struct rect time_bar_rect(const struct editor *editor)
{
    const struct rect box = editor->layout.panes[PANE_PREVIEW];
    if (box.width < 2 * LABEL_WIDTH || !(situation_of(editor) & IS_ANIMATED))
        return (struct rect){0};
    return (struct rect){box.x + 1 + LABEL_WIDTH, box.y + box.height - 1,
                         box.width - LABEL_WIDTH - 3, 1};
}

void draw_time_bar(const struct editor *editor)
{
    const struct playhead *playhead = &editor->playhead;
    const struct rect bar = time_bar_rect(editor);
    if (bar.width == 0)
        return;
    struct pen pen = {bar.x - LABEL_WIDTH, bar.y, bar.x, TONE_PLAIN};
    pen_format(&pen, TONE_KEY, " %s %g", playhead->is_playing ? "play" : "frame", playhead->frame);
    pen_fill(&pen, TONE_PLAIN, " ", pen.end);
    pen = pen_on(bar, 0);
    draw_slider(&pen, playhead_share(playhead, playhead->frame), bar.width);

    const struct line *curve = editor_curve(editor);
    const struct expr *keys = curve ? keys_of(curve->expr) : NULL;
    for (size_t i = 0; keys && i < keys->operands.count; i++) {
        double frame;
        if (!key_frame(keys->operands.items[i].value, &frame) || frame < playhead->range.first ||
            frame > playhead->range.last)
            continue;
        pen.x = bar.x + (int)round(playhead_share(playhead, frame) * (bar.width - 1));
        pen_put(&pen, frame == playhead->frame ? TONE_SELECTED : TONE_KEY, "k");
    }
}
