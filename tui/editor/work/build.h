/* One synthesis of a snapshot of the text. Once done, it never changes. */
#ifndef CORBEL_TUI_EDITOR_WORK_BUILD_H
#define CORBEL_TUI_EDITOR_WORK_BUILD_H

#include "src/scene/snapshot.h"
#include "tui/editor/settings.h"
#include "tui/editor/work/choice.h"
#include "tui/editor/work/runner.h"

/* What a line of the outline came to. */
struct reading {
    const char *key;
    uint32_t node;
    const char *brief; /* NULL if it has no value */
    const char *full;
    const char *constant; /* as it could be written, or NULL */
    const char *failure;
    const struct part *model; /* or NULL */
    const struct part *marks; /* its frames as wire boxes, or NULL */
};

struct build {
    struct background_task task;
    struct arena arena;
    const struct editor_settings *settings;
    struct source source;
    uint64_t version; /* of the text; 0 for one that is only being tried */
    const char *root_path;
    struct root_request root;

    double time;

    /* Both are held for it, and may be NULL. */
    struct build *earlier; /* whose objects' models it may take; only until it is done */
    struct build *owner;   /* of the same text, whose synthesis it only brings to its own frame */

    /* With a probe. */
    const char *probed_path;
    const char *probed_name;
    uint32_t call;
    bool stamps_calls;
    ARRAY(struct reading) readings;
    struct map by_key;
    uint32_t calls;
    struct viewpoint viewpoint; /* calls inside details are those that it needs */
    struct choice choice;
    struct geometry geometry;
    struct pool *lone_pool;

    struct program *program;
    struct tapes *tapes;
    struct synthesis *synthesis;
    struct scene *scene; /* later builds of other frames change this one thing */
    struct snapshot *snapshot;
    bool is_animated;
    bool can_own; /* its synthesis holds for every frame */
    bool succeeded;
    bool has_model_output;
    const struct part *model;
    struct diagnostic failure; /* without a message if the program's own errors tell */
    const char *warning;       /* the first, or NULL */
    double seconds;

    /* For the editor's thread alone. */
    int holders;
    struct build *next_unheld;
};

/* Copies the source and the names. Inputs of the root that have no value get plain ones. */
struct build *build_new(const struct editor_settings *settings, const struct source *source,
                        uint64_t version, const char *root_path, const struct root_request *root,
                        double time);

/* One of the same text and frame that owes nothing to other builds. */
struct build *build_again(const struct build *build);

void build_set_probe(struct build *build, const struct proc *proc, uint32_t call);

/* Under a memory guard. */
void build_run(struct build *build, struct pool *pool, struct stop *stop);
void build_free(struct build *build);

/* NULL if there is none; `build` may be NULL. */
const struct reading *build_reading(const struct build *build, const char *key);

#endif
