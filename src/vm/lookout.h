/* Asking a run where it is, from another thread, without stopping it. */
#ifndef CORBEL_VM_LOOKOUT_H
#define CORBEL_VM_LOOKOUT_H

#include "src/base/text.h"

#include <pthread.h>
#include <stdatomic.h>

struct machine;

/* It holds only text and numbers, so it may outlast the program. */
struct whereabouts {
    double when; /* on clock_seconds(); 0 before the first answer */
    uint64_t depth;
    size_t bytes; /* that the budget holds */
    size_t limit;
    char procedure[64]; /* the one that the chain has most of */
    char chain[2048];   /* printable lines, as below an error */
};

struct lookout {
    atomic_bool is_asking;
    pthread_mutex_t lock;
    struct whereabouts latest;
};

void lookout_open(struct lookout *lookout);
void lookout_close(struct lookout *lookout);

/* The next machine to look around answers. */
void lookout_ask(struct lookout *lookout);
void lookout_read(struct lookout *lookout, struct whereabouts *latest);

/* Does nothing unless there is a question. */
void lookout_answer(struct lookout *lookout, const struct machine *machine);

#endif
