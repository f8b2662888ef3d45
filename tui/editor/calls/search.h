/* A further run of an order that logs its calls: all of them, or one procedure's with their inputs.
 */
#ifndef CORBEL_TUI_EDITOR_CALLS_SEARCH_H
#define CORBEL_TUI_EDITOR_CALLS_SEARCH_H

#include "src/vm/call_log.h"
#include "tui/editor/work/probed_run.h"

/* The row of a listed procedure that says whether a call is wanted. */
#define FILTER_ROW "__filter"

enum { MOST_CALLS_LISTED = 1000 };

struct listed_call {
    uint32_t number;
    const char **inputs; /* in brief */
};

struct call_search {
    struct build build;
    struct editor_settings settings;
    struct probed_run run;
    struct program *program; /* held, for the log to point into; NULL if it could not be run */
    const struct proc *proc;
    struct call_log log;
    bool is_whole;
    struct text notes; /* what `log` has said, as lines */
    ARRAY(struct listed_call) listed;
    struct geometry geometry;
};

/* Its task runs it. `listed` is NULL, or a procedure that has a FILTER_ROW in the order's text. The
 * viewpoint is as for a probed_run. */
struct call_search *call_search_new(const struct order *order, struct viewpoint viewpoint,
                                    const struct proc *listed);
void call_search_free(struct call_search *search);

#endif
