/* The frame, and the keys of the selected curve, on the picture's lower border. */
#include <stdio.h>

#include "src/edit/edit_keys.h"
#include "tui/editor/panes/panes.h"
#include "tui/editor/situation.h"

enum { LABEL_WIDTH = 14 };

struct rect time_bar_rect(const struct layout *layout, uint32_t situation)
{
    const struct rect box = layout->panes[PANE_PREVIEW];
    if (box.width < 2 * LABEL_WIDTH || !(situation & IS_ANIMATED))
        return (struct rect){0};
    return (struct rect){box.x + 1 + LABEL_WIDTH, box.y + box.height - 1,
                         box.width - LABEL_WIDTH - 3, 1};
}

void draw_time_bar(const struct playhead *playhead, const struct line *curve, struct rect bar)
{
    if (bar.width == 0)
        return;
    struct pen pen = {bar.x - LABEL_WIDTH, bar.y, bar.x, TONE_PLAIN};
    pen_format(&pen, TONE_KEY, " %s %g", playhead->is_playing ? "play" : "frame", playhead->frame);
    pen_fill(&pen, TONE_PLAIN, " ", pen.end);
    pen = pen_on(bar, 0);
    draw_slider(&pen, playhead_share(playhead, playhead->frame), bar.width);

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
