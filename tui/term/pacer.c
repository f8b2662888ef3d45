#include "tui/term/pacer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define ASK_STATUS "\033[5n"
#define STATUS_REPLY "[0n"

/* How long a flight may occupy the link; and a piece, which is the longest that an echo waits. */
#define FLIGHT_SECONDS 0.08
#define PIECE_SECONDS 0.008

/* Pieces leave a little slower than the link carries them, to make room for text. */
#define PIECE_SPACING 1.15
#define FIRST_ANSWER_SECONDS 0.25
#define LOST_ANSWER_SECONDS 5.0
#define LOCAL_ROUND_TRIP 0.01

/* In bytes a second. */
#define LEAST_RATE 8e3
#define REMOTE_RATE 110e3
#define LOCAL_RATE 20e6

struct pacer pacer_start(bool multiplexed, struct text *out, double now)
{
    const bool remote = getenv("SSH_CONNECTION");
    text_add(out, ASK_STATUS);
    return (struct pacer){remote ? REMOTE_RATE : LOCAL_RATE, INFINITY, remote && multiplexed,
                          .in_flight = true, .sent_at = now};
}

size_t pacer_budget(const struct pacer *pacer)
{
    return (size_t)(pacer->rate * FLIGHT_SECONDS);
}

size_t pacer_piece(const struct pacer *pacer)
{
    return pacer->rate < LOCAL_RATE ? (size_t)(pacer->rate * PIECE_SECONDS) : pacer_budget(pacer);
}

static bool is_answered(const struct pacer *pacer)
{
    return isfinite(pacer->round_trip);
}

double pacer_ready_at(const struct pacer *pacer)
{
    const double drained = pacer->sent_at + PIECE_SPACING * (double)pacer->sent / pacer->rate;
    if (!is_answered(pacer))
        return pacer->sent ? drained : pacer->sent_at + FIRST_ANSWER_SECONDS;
    if (pacer->in_flight)
        return drained + LOST_ANSWER_SECONDS;
    return pacer->blind || pacer->is_leaving ? drained : 0;
}

void pacer_launch(struct pacer *pacer, struct text *out, bool has_more, double now)
{
    if (!pacer->is_leaving) {
        pacer->flown = 0;
        pacer->flown_at = now;
    }
    pacer->flown += out->length;
    /* Until the first answer comes, it could not be told from a later one. */
    pacer->is_leaving = is_answered(pacer) && has_more && pacer->flown < pacer_budget(pacer);
    if (is_answered(pacer) && !pacer->is_leaving)
        text_add(out, ASK_STATUS);
    pacer->in_flight = !pacer->is_leaving;
    pacer->sent = out->length;
    pacer->sent_at = now;
}

void pacer_learn(struct pacer *pacer, const char *reply, double now)
{
    if (strcmp(reply, STATUS_REPLY) != 0 || !pacer->in_flight)
        return;
    const double seconds = now - pacer->sent_at;
    const bool is_first = !is_answered(pacer);
    pacer->in_flight = false;
    pacer->round_trip = fmin(pacer->round_trip, is_first && pacer->sent ? 1 : seconds);
    if (pacer->blind)
        return;
    if (is_first) {
        pacer->rate = pacer->round_trip < LOCAL_ROUND_TRIP ? LOCAL_RATE : REMOTE_RATE;
        return;
    }
    /* The link is at least as fast as it carried the flight, or its last piece. The flight's pace
     * was our own, so it lowers the rate only if the answer was late. */
    const double transfer = fmax(seconds - pacer->round_trip, 1e-4);
    const double least = fmax((double)pacer->sent / transfer,
                              (double)pacer->flown / (transfer + pacer->sent_at - pacer->flown_at));
    const bool was_late = transfer > (double)pacer->sent / pacer->rate + 2 * PIECE_SECONDS;
    /* A small flight that came back soon says little: its time is mostly jitter. */
    const bool was_early = least > pacer->rate && pacer->flown > pacer_budget(pacer) / 2;
    if (was_early || (was_late && (pacer->flown > pacer_piece(pacer) || transfer > FLIGHT_SECONDS)))
        pacer->rate = CLAMP(least, LEAST_RATE, fmin(2 * pacer->rate, LOCAL_RATE));
}
