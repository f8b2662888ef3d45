/* Deciding what is synthesised next. Newer wishes replace older ones, and the picture comes before
 * the values. */
#ifndef CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H
#define CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H

#include "tui/editor/work/model_build.h"
#include "tui/editor/work/pick.h"
#include "tui/editor/work/value_build.h"

/* Builds are freed by the runner, since a large one takes milliseconds. */
struct disposal {
    struct background_task task;
    struct build *builds;
};

/* Open the runner and zero the rest. It holds each build that it points to. */
struct build_queue {
    struct runner runner;
    struct model_builder builder; /* the runner's */
    uint64_t edition;             /* of the last model asked for */
    struct model_build *wanted_model;
    struct value_build *wanted_values;
    struct model_build *running_model;
    struct value_build *running_values;
    struct pick pick;
    bool wants_pick;
    struct disposal disposal;
    struct build *unheld;

    struct model_build *latest; /* the newest model, though it may have failed */
    struct model_build *good;   /* the newest that did not */
    struct value_build *values;
    bool has_asked_for_count; /* the last values that were wanted count all calls */
    bool picked;              /* `pick` has its answer */
    struct file_list files;   /* that any build or picture has read, or looked for */
};

/* With `is_next_frame`, only the time differs from the last order, and no file has changed. */
void build_queue_want_model(struct build_queue *queue, const struct order *order,
                            bool is_next_frame);

/* Takes the build. */
void build_queue_want_values(struct build_queue *queue, struct value_build *values);

/* False while another is under way. */
bool build_queue_pick(struct build_queue *queue, const struct pick *pick);

/* Takes in what is done. */
void build_queue_collect(struct build_queue *queue);

/* Starts or cancels work. Returns when to call again. */
double build_queue_advance(struct build_queue *queue, double now);

/* When the model that is being built was begun; infinite if none is. */
double build_queue_busy_since(const struct build_queue *queue);

/* Gives up on the model that is being built, which counts as failed. */
void build_queue_give_up(struct build_queue *queue);

/* Makes `*holder` keep a build alive in place of the one it had. Either may be NULL. */
void build_queue_hold(struct build_queue *queue, struct build **holder, struct build *build);
void build_queue_close(struct build_queue *queue);

#endif
