/* Finding and making memos, for calls and operators alike.
 *
 * Nothing is known to be costly until it has ended, so a memo is made afterwards, from arguments
 * that are still there. They are compared in full: the digest only finds them. */
#ifndef CORBEL_VM_RECALL_H
#define CORBEL_VM_RECALL_H

#include "src/vm/machine.h"
#include "src/vm/memo.h"

/* One call, or one run of an operator. Its values are in a frame, and laid out as a memo's. */
struct occasion {
    struct hash code;
    bool is_call;
    /* Within its own run too. That is for models and lists, which take memory each time. Plain
     * values are not, so how long a recursion on numbers takes follows from its text. */
    bool is_shared;
    uint64_t depth_bit;
    uint32_t given_count;
    uint32_t argument_count;
    uint32_t result_count;
    uint32_t probed_calls;
    struct memo_value arguments[MAX_PINS];
    struct memo_value results[MAX_PINS];
};

/* What a search came to: a memo that has been borrowed, or a lazy argument to take first. */
struct recollection {
    const struct memo *memo;
    int32_t wanted_pin; /* -1 if there is none */
};

/* A memo that stands for more than `most_probed_calls` will not do. */
struct recollection recall(struct machine *machine, const struct occasion *occasion,
                           uint32_t most_probed_calls);

/* Writes the memo's results over the occasion's, and has its effects again. With `unshared`, the
 * results may be changed afterwards. */
void replay(struct machine *machine, const struct memo *memo, const struct occasion *occasion,
            bool unshared);

/* Of the work since a date, the part that would be done again though the last memo were reused. It
 * is marked down as the run's memos grow, which keeps them to about the root of its work. */
int64_t worth_since(const struct machine *machine, int64_t date);

/* Makes a memo of the work since a date, if it can be kept at a cost that suits its worth. */
bool remember(struct machine *machine, const struct occasion *occasion, int64_t date);

#endif
