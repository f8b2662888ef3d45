/* Work that needs a run of its own, in the background and from the text as it stands: baking the
 * scene's rigid bodies, or saving the root's outlines. */
#ifndef CORBEL_TUI_EDITOR_ERRAND_H
#define CORBEL_TUI_EDITOR_ERRAND_H

#include "tui/editor/work/build.h"

/* Set `wake` as for a runner, and zero the rest. */
struct errand {
    struct build build;
    int wake;
    bool is_running;
    struct runner runner;
    struct frame_range frames; /* to bake */
    const char *outline_path;  /* or NULL for a bake */
    atomic_int percent;

    struct program *program;
    struct film film;
    struct diagnostics said;
};

/* None may be running. The path outlasts it. */
void errand_start(struct errand *errand, const struct order *order, struct frame_range frames,
                  const char *outline_path);
/* True once, when it has ended: `build.succeeded` and `said` tell how. Then call errand_end. */
bool errand_collect(struct errand *errand);
/* Stops any that runs, and frees what it had. */
void errand_end(struct errand *errand);

#endif
