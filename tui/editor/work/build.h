/* What all the editor's builds have: an order, and the still that came of it. Once done, a build
 * never changes. */
#ifndef CORBEL_TUI_EDITOR_WORK_BUILD_H
#define CORBEL_TUI_EDITOR_WORK_BUILD_H

#include "src/api/launch.h"
#include "src/api/runner.h"
#include "tui/editor/settings.h"

/* A root of some text, at a frame. */
struct order {
    const struct editor_settings *settings;
    const struct source *sources; /* the main file, then the other open ones */
    size_t source_count;
    uint64_t version; /* of the text; 0 for one that is only being tried */
    const char *root_path;
    struct root_request root;
    double time;
};

/* It comes first in a model_build or a value_build. */
struct build {
    struct background_task task;
    void (*free)(struct build *build);
    struct arena arena;
    struct order order;

    bool succeeded;
    struct still *still;    /* held; may be NULL */
    struct file_list files; /* that it read, or looked for */

    /* For the editor's thread alone. */
    int holders;
    struct build *next_unheld;
};

/* Copies the order's sources and names into a zeroed build, whose first holder is the caller. */
void build_begin(struct build *build, const struct order *order);

/* Frees what build.h declares. */
void build_end(struct build *build);

/* NULL if it has none, as a build that is NULL has not. */
const struct part *build_model(const struct build *build);

struct program *order_load(const struct order *order);

/* For launch_compile. */
struct launch_request order_request(const struct order *order);

/* For a film that builds its model. */
struct scene_options order_options(const struct order *order, struct pool *pool, struct stop *stop);

#endif
