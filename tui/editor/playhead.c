#include "tui/editor/playhead.h"

void playhead_go(struct playhead *playhead, double frame)
{
    playhead->frame = frame;
    playhead->is_playing = false;
    playhead->range.first = fmin(playhead->range.first, floor(frame));
    playhead->range.last = fmax(playhead->range.last, ceil(frame));
}

void playhead_play(struct playhead *playhead, double now)
{
    playhead->is_playing = true;
    playhead->started_at =
        now - (playhead->frame - playhead->range.first) / playhead->frames_per_second;
}

double playhead_advance(struct playhead *playhead, double now)
{
    const double seconds_each = playhead->range.step / playhead->frames_per_second;
    const size_t steps = (size_t)(fmax(now - playhead->started_at, 0) / seconds_each);
    playhead->frame = frame_range_at(&playhead->range, steps % frame_range_count(&playhead->range));
    return playhead->started_at + (double)(steps + 1) * seconds_each;
}

double playhead_share(const struct playhead *playhead, double frame)
{
    return (frame - playhead->range.first) / fmax(playhead->range.last - playhead->range.first, 1);
}
