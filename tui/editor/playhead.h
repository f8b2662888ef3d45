/* The animation frame that the editor shows, and playing through the frames. */
#ifndef CORBEL_TUI_EDITOR_PLAYHEAD_H
#define CORBEL_TUI_EDITOR_PLAYHEAD_H

#include "src/api/film.h"

struct playhead {
    double frame;
    struct frame_range range; /* it grows to hold any frame that is gone to */
    double frames_per_second;
    bool is_playing;
    double started_at; /* when the range's first frame was due */
};

/* Stops playing. */
void playhead_go(struct playhead *playhead, double frame);

void playhead_play(struct playhead *playhead, double now);

/* Goes to the frame that is due, passing over any that came too soon to be shown. Returns when the
 * next is due. */
double playhead_advance(struct playhead *playhead, double now);

/* Where a frame lies in the range, from 0 to 1. */
double playhead_share(const struct playhead *playhead, double frame);

#endif
