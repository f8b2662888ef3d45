/* A record of every call of a synthesis, for finding one's way among them. It takes tapes with a
 * probe, a pool of one thread, and no reuse. A frame's number is then its place in the log, from 1.
 */
#ifndef CORBEL_VM_CALL_LOG_H
#define CORBEL_VM_CALL_LOG_H

#include "src/check/node.h"

/* At this many the synthesis is stopped. */
enum { CALL_LOG_MOST = 1000000, CALL_LOG_MOST_INPUTS = 100000 };

struct logged_turn {
    uint32_t list_at; /* where the text of the loop's list begins */
    uint32_t index;
};

struct logged_call {
    const struct proc *proc;
    const struct node *site;
    uint32_t caller;     /* its place, or 0 */
    uint32_t number;     /* among its procedure's calls, as a probe counts them */
    uint32_t first_turn; /* of the loops around the site */
    uint32_t turn_count;
    struct suspension *inputs; /* for probe_open_call, or NULL */
};

/* Set the first, and zero the rest. */
struct call_log {
    bool keeps_inputs; /* it then has only the probed procedure's calls, without their callers */
    ARRAY(struct logged_call) calls;
    ARRAY(struct logged_turn) turns;
    ARRAY(uint32_t) counts; /* by procedure id */
    bool is_full;
    struct logged_call failure; /* the first, as if it were a call of nothing; or zeroed */
};

struct machine;
struct call_frame;

void call_log_add(struct call_log *log, struct machine *machine, struct call_frame *callee);
void call_log_fail(struct call_log *log, const struct machine *machine);
void call_log_free(struct call_log *log);

#endif
