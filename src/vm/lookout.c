#include "src/vm/lookout.h"

#include "src/base/memory.h"
#include "src/vm/chain.h"
#include "src/vm/machine.h"

#include <stdio.h>

#define LONG_SECONDS 0.4

enum { UNASKED, ASKED, BEING_ANSWERED, ANSWERED };

struct answer {
    const struct machine *machine;
    struct text chain;
    struct recursion most;
};

void lookout_poll(struct lookout *lookout, struct whereabouts *latest)
{
    const int state = atomic_load(&lookout->state);
    if (state == ANSWERED)
        *latest = lookout->answer;
    if (state == ANSWERED || state == UNASKED)
        atomic_store(&lookout->state, ASKED);
}

static void write_chain(void *context)
{
    struct answer *answer = context;
    answer->most = chain_format(&answer->chain, machine_frame(answer->machine));
}

/* Whole lines only. */
static int length_that_fits(const struct text *lines, size_t room)
{
    size_t length = MIN(lines->length, room - 1);
    while (length > 0 && lines->bytes[length - 1] != '\n')
        length--;
    return (int)length;
}

void lookout_answer(struct lookout *lookout, const struct machine *machine)
{
    int asked = ASKED;
    if (atomic_load_explicit(&lookout->state, memory_order_relaxed) != ASKED ||
        machine->started == 0 || clock_seconds() - machine->started < LONG_SECONDS ||
        !atomic_compare_exchange_strong(&lookout->state, &asked, BEING_ANSWERED))
        return;
    struct answer answer = {.machine = machine};
    const bool is_known = memory_guard(write_chain, &answer) && answer.most.innermost;
    if (is_known) {
        const struct budget *budget = machine->state->budget;
        struct whereabouts *found = &lookout->answer;
        *found =
            (struct whereabouts){machine->started, clock_seconds(), machine_frame(machine)->depth,
                                 atomic_load(&budget->total), .limit = budget->limit};
        snprintf(found->procedure, sizeof found->procedure, "%s",
                 answer.most.innermost->tape->proc->decl->name.text);
        snprintf(found->chain, sizeof found->chain, "%.*s",
                 length_that_fits(&answer.chain, sizeof found->chain), answer.chain.bytes);
    }
    text_free(&answer.chain);
    atomic_store(&lookout->state, is_known ? ANSWERED : ASKED);
}
