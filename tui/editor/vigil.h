/* Watching the model or the block that is taking long, for the chain of calls that it is in. */
#ifndef CORBEL_TUI_EDITOR_VIGIL_H
#define CORBEL_TUI_EDITOR_VIGIL_H

#include "tui/editor/preview.h"

/* A zeroed one is ready. */
struct vigil {
    struct whereabouts of_model;
    struct whereabouts of_block;
    const struct whereabouts *shown; /* one of those, or NULL if nothing is taking long */
    double asked_at;
};

/* Also stops a picture that a long block holds up, once its text has been edited. Returns when to
 * call again. */
double vigil_advance(struct vigil *vigil, struct build_queue *builds, struct preview *preview,
                     double now);

#endif
