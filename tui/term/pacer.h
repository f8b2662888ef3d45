/* Pacing pictures to the link, so that a key's echo never waits long behind one.
 *
 * A finished write says nothing of what SSH still holds. So each flight of bytes ends in a status
 * query, the next waits for the answer, and the time that took tells how large it may be. */
#ifndef CORBEL_TUI_TERM_PACER_H
#define CORBEL_TUI_TERM_PACER_H

#include "src/base/text.h"

struct pacer {
    double rate;       /* bytes a second */
    double round_trip; /* the shortest so far; infinite before the first answer */
    bool blind;        /* answers come from a multiplexer, with a link beyond it */
    bool in_flight;
    size_t sent; /* in the last flight */
    double sent_at;
};

/* Appends the first query. */
struct pacer pacer_start(bool multiplexed, struct text *out, double now);

/* How many bytes a flight may have. */
size_t pacer_budget(const struct pacer *pacer);

/* When the next flight may leave, if no answer comes sooner. */
double pacer_ready_at(const struct pacer *pacer);

/* Makes `out` a flight. */
void pacer_launch(struct pacer *pacer, struct text *out, double now);
void pacer_learn(struct pacer *pacer, const char *reply, double now);

#endif
