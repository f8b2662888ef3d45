#include "src/vm/lookout.h"

#include "src/base/memory.h"
#include "src/vm/chain.h"
#include "src/vm/machine.h"

#include <stdio.h>

struct answer {
    const struct machine *machine;
    struct text chain;
    const struct proc *commonest;
};

void lookout_open(struct lookout *lookout)
{
    memset(lookout, 0, sizeof *lookout);
    pthread_mutex_init(&lookout->lock, NULL);
}

void lookout_close(struct lookout *lookout)
{
    pthread_mutex_destroy(&lookout->lock);
}

void lookout_ask(struct lookout *lookout)
{
    atomic_store(&lookout->is_asking, true);
}

void lookout_read(struct lookout *lookout, struct whereabouts *latest)
{
    pthread_mutex_lock(&lookout->lock);
    *latest = lookout->latest;
    pthread_mutex_unlock(&lookout->lock);
}

static void write_chain(void *context)
{
    struct answer *answer = context;
    answer->commonest = chain_format(&answer->chain, machine_frame(answer->machine));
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
    if (!atomic_load_explicit(&lookout->is_asking, memory_order_relaxed) ||
        !atomic_exchange(&lookout->is_asking, false))
        return;
    struct answer answer = {.machine = machine};
    if (memory_guard(write_chain, &answer) && answer.commonest) {
        const struct budget *budget = machine->state->budget;
        struct whereabouts *latest = &lookout->latest;
        pthread_mutex_lock(&lookout->lock);
        latest->when = clock_seconds();
        latest->depth = machine_frame(machine)->depth;
        latest->bytes = atomic_load(&budget->total);
        latest->limit = budget->limit;
        snprintf(latest->procedure, sizeof latest->procedure, "%s",
                 answer.commonest->decl->name.text);
        snprintf(latest->chain, sizeof latest->chain, "%.*s",
                 length_that_fits(&answer.chain, sizeof latest->chain), answer.chain.bytes);
        pthread_mutex_unlock(&lookout->lock);
    }
    text_free(&answer.chain);
}
