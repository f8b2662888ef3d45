/* Pacing pictures to the link, so that a key's echo never waits long behind one.
 *
 * A finished write says nothing of what SSH still holds. So each flight of bytes ends in a status
 * query, the next waits for the answer, and the time that took tells how large it may be. A flight
 * leaves in pieces, each once the link should have carried the one before, so that an echo can slip
 * in between. */
#ifndef CORBEL_TUI_TERM_PACER_H
#define CORBEL_TUI_TERM_PACER_H

#include "src/base/text.h"

struct pacer {
    double rate;       /* bytes a second */
    double round_trip; /* the shortest so far; infinite before the first answer */
    bool blind;        /* answers come from a multiplexer, with a link beyond it */
    bool in_flight;
    bool is_leaving; /* a flight has begun, and its query has not gone */
    size_t flown;    /* in the last flight */
    double flown_at;
    size_t sent; /* in its last piece */
    double sent_at;
};

/* Appends the first query. */
struct pacer pacer_start(bool multiplexed, struct text *out, double now);

/* How many bytes a flight may have, and a piece. */
size_t pacer_budget(const struct pacer *pacer);

size_t pacer_piece(const struct pacer *pacer);

/* When the next piece may leave, if no answer comes sooner. */
double pacer_ready_at(const struct pacer *pacer);

/* Makes `out` a piece. It ends the flight if that is full, or nothing more waits. */
void pacer_launch(struct pacer *pacer, struct text *out, bool has_more, double now);
void pacer_learn(struct pacer *pacer, const char *reply, double now);

#endif
