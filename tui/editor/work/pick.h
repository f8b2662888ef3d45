/* From a pixel to what made it: the operator and the call, or an analysis of its model. */
#ifndef CORBEL_TUI_EDITOR_WORK_PICK_H
#define CORBEL_TUI_EDITOR_WORK_PICK_H

#include "tui/editor/work/probed_run.h"

enum pick_purpose {
    PICK_MAKER,
    PICK_FAILURE, /* of the first block that failed, wherever it is */
    PICK_ANALYSIS,
    PICK_GRAPHVIZ,
};

struct pick {
    struct background_task task;
    enum pick_purpose purpose;
    struct build *build; /* which the shot's model belongs to */
    struct viewpoint viewpoint;
    struct verdicts verdicts; /* of the picture, which need not be reached again */
    int pixel[2];
    const char *path; /* for Graphviz */

    struct span maker; /* in the build's program; no place if the pixel shows nothing */
    uint32_t call;     /* 0 if it is not known */
    struct text words; /* why its block failed, or the analysis */
    int error;         /* an errno value from writing */

    struct viewer viewer;
    struct film fresh;
    struct probed_run rerun;
    struct diagnostics said;
};

void pick_run(struct background_task *task, struct pool *pool);

/* Frees what it worked with, which running out of memory may have left. */
void pick_tidy(struct pick *pick);

#endif
