/* Something to look at while a build reads a large mesh file. The same order is built beside it,
 * with a sketch (io/sketch.h) in place of each such file, so they lie where the meshes will. */
#ifndef CORBEL_TUI_EDITOR_WORK_SKETCHER_H
#define CORBEL_TUI_EDITOR_WORK_SKETCHER_H

#include "tui/editor/work/build_queue.h"

/* A zeroed one is ready. It has no thread until it needs one. */
struct sketcher {
    struct runner runner;
    struct editor_settings settings; /* with files of its own, and no store */
    struct model_builder builder;
    double stands_in_since; /* when the build that it last sketched began */
    struct build *running;
    struct build *shown; /* NULL unless the true model is still awaited */
};

/* Takes in a sketch that is done, and drops it once the queue has the true model. */
void sketcher_collect(struct sketcher *sketcher, struct build_queue *queue);

/* Starts one if it is due. Returns when to call again. */
double sketcher_advance(struct sketcher *sketcher, const struct build_queue *queue, double now);

/* Call the first before the queue is closed, and the second after. */
void sketcher_close(struct sketcher *sketcher, struct build_queue *queue);
void sketcher_free(struct sketcher *sketcher);

#endif
