/* Asking a run where it is, from another thread, without stopping it. */
#ifndef CORBEL_VM_LOOKOUT_H
#define CORBEL_VM_LOOKOUT_H

#include "src/base/text.h"

#include <stdatomic.h>

struct machine;

/* It holds only text and numbers, so it may outlast the program. */
struct whereabouts {
    double started; /* on clock_seconds(), as is the next; 0 before the first answer */
    double when;
    uint64_t depth;
    size_t bytes; /* that the budget holds */
    size_t limit;
    char procedure[64]; /* the one that the chain has most of */
    char chain[2048];   /* printable lines, as below an error */
};

/* A zeroed one is ready. One thread asks, and while it waits for an answer that is the machine's.
 */
struct lookout {
    atomic_int state;
    struct whereabouts answer;
};

/* Takes the answer if there is a new one, and asks again. The next machine to look around answers,
 * unless its run has only just begun. */
void lookout_poll(struct lookout *lookout, struct whereabouts *latest);

/* Does nothing unless there is a question. */
void lookout_answer(struct lookout *lookout, const struct machine *machine);

#endif
