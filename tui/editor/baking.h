/* Simulating the scene's rigid bodies in the background, from the text as it stands. */
#ifndef CORBEL_TUI_EDITOR_BAKING_H
#define CORBEL_TUI_EDITOR_BAKING_H

#include "tui/editor/work/build.h"

/* Set `wake` as for a runner, and zero the rest. */
struct baking {
    struct build build;
    int wake;
    bool is_running;
    struct runner runner;
    struct frame_range frames;
    atomic_int percent;

    struct program *program;
    struct film film;
    struct diagnostics said;
};

/* None may be running. */
void baking_start(struct baking *baking, const struct order *order, struct frame_range frames);
/* True once, when it has ended: `build.succeeded` and `said` tell how. Then call baking_end. */
bool baking_collect(struct baking *baking);
/* Stops any that runs, and frees what it had. */
void baking_end(struct baking *baking);

#endif
