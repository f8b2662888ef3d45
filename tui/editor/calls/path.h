/* The way from the root to the call that is shown, and moving along it, by a log of the calls. */
#ifndef CORBEL_TUI_EDITOR_CALLS_PATH_H
#define CORBEL_TUI_EDITOR_CALLS_PATH_H

#include "src/vm/call_log.h"
#include "tui/editor/workspace.h"

/* Where the workspace's call stands in the log, from 1; 0 if it is not there. */
uint32_t path_find(const struct call_log *log, const struct workspace *workspace);

/* Writes the workspace's breadcrumb. `*deepest` is the call that going down leads to; it stays
 * while the shown one is on the way there. */
void path_describe(const struct call_log *log, struct workspace *workspace, uint32_t *deepest);

/* Goes to the caller, at the call and in its turn of any loops. False at the root. */
bool path_go_up(const struct call_log *log, struct workspace *workspace);
/* False if it is there already. */
bool path_go_down(const struct call_log *log, struct workspace *workspace, uint32_t deepest);
/* Shows the call and the turns in which the run failed. */
void path_show_failure(const struct call_log *log, struct workspace *workspace);

/* A call as it is written, in one call of its procedure. */
struct call_site {
    struct place caller;
    uint32_t begin; /* of its text */
    uint32_t name_end;
    struct logged_turn turns[8];
    size_t turn_count;
};

/* Of a call in the open procedure, in the turns that are shown. */
struct call_site path_site_of(const struct workspace *workspace, const struct expr *call);
/* The number of the call that was made there, or 0. */
uint32_t path_call_at(const struct call_log *log, const struct call_site *site);

#endif
