/* A second run of an order, on one thread, in which one procedure's calls have numbers. */
#ifndef CORBEL_TUI_EDITOR_WORK_PROBED_RUN_H
#define CORBEL_TUI_EDITOR_WORK_PROBED_RUN_H

#include "src/api/viewer.h"
#include "tui/editor/work/build.h"

/* Set the first seven and zero the rest. */
struct probed_run {
    const struct order *order;
    const char *path; /* of the procedure */
    const char *name;
    uint32_t call;     /* whose values are wanted, or 0 */
    bool stamps_calls; /* primitives have their call for a maker */
    /* Calls inside details are those that it needs. Without a size, none is built. */
    struct viewpoint viewpoint;
    double counting_seconds; /* as for a synthesis */

    struct program *program;
    struct proc *proc;
    struct pool *pool;
    struct film film;
    struct viewer viewer;
    bool has_chosen;
};

/* False if the text has no such procedure, or it is broken. */
bool probed_run_load(struct probed_run *run);

/* With a probe on some of the procedure's nodes. Whether it succeeded; unless the root could not be
 * compiled, the film has a still either way. */
bool probed_run_go(struct probed_run *run, node_list nodes, struct stop *stop);

void probed_run_free(struct probed_run *run);

#endif
