/* From a pixel to the operator and the call that made what it shows. */
#ifndef CORBEL_TUI_EDITOR_WORK_PICK_H
#define CORBEL_TUI_EDITOR_WORK_PICK_H

#include "tui/editor/work/build.h"

struct pick {
    struct errand errand;
    struct build *build; /* which the shot's model belongs to */
    struct shot shot;
    int size[2];
    int pixel[2];

    struct span maker; /* in the build's program; no place if the pixel shows nothing */
    uint32_t call;     /* 0 if it is not known */
    struct build *rerun;
};

void pick_run(struct errand *errand, struct pool *pool);

#endif
