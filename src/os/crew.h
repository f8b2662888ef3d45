/* Sharing out one long piece of work. Unlike pool_for, a thread that waits here takes up no other
 * task, so the caller may hold a lock. For that to be safe the work must not use the pool itself.
 *
 * If any of it runs out of memory the rest is skipped, and so does the caller. */
#ifndef CORBEL_OS_CREW_H
#define CORBEL_OS_CREW_H

#include "src/base/stop.h"
#include "src/os/pool.h"

/* Either may be NULL. */
struct crew {
    struct pool *pool;
    struct stop *stop;
};

/* How many threads are worth having for so many steps. Each has a number below this. */
size_t crew_size(struct crew crew, size_t steps);

struct range {
    size_t first;
    size_t end;
    size_t member; /* the number of the thread that has it */
};

/* Cuts the numbers below `count` into ranges of `step`. False if it was stopped. */
bool crew_for(struct crew crew, size_t count, size_t step,
              void (*body)(void *context, struct range range), void *context);

enum { RELAY_MOST_SLOTS = 16 };

/* Pieces that are begun and ended in order on the calling thread, and worked on by any thread in
 * between. A piece has a slot from its beginning to its end, for the caller to keep its data by. */
struct relay {
    bool (*begin)(void *context, size_t slot);               /* false if there are no more */
    void (*work)(void *context, size_t slot, size_t member); /* which is below `slots` too */
    bool (*end)(void *context, size_t slot);                 /* false to give up */
    void *context;
    size_t slots; /* from relay_slots */
};

/* For about so many pieces. */
size_t relay_slots(struct crew crew, size_t pieces);

/* False if it was stopped or given up. */
bool crew_relay(struct crew crew, const struct relay *relay);

#endif
