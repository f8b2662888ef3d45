/* Deciding what is synthesised next. Newer wishes replace older ones, and the picture comes before
 * the values. */
#ifndef CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H
#define CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H

#include "tui/editor/work/pick.h"

/* Builds are freed by the runner, since a large one takes milliseconds. */
struct sweep {
    struct background_task task;
    struct build *builds;
};

struct build_queue {
    struct runner runner;
    struct build *wanted_model;
    struct build *wanted_values;
    struct pick pick;
    bool wants_pick;
    struct sweep sweep;
    struct build *unheld;

    struct build *latest; /* the newest model, though it may have failed */
    struct build *good;   /* the newest that did not */
    struct build *values;
    bool picked; /* `pick` has its answer */
};

/* Takes the build. One with a probe is for the values. */
void build_queue_want(struct build_queue *build_queue, struct build *build);

/* False while another is under way. */
bool build_queue_pick(struct build_queue *build_queue, const struct pick *pick);

/* Takes in what is done. */
void build_queue_collect(struct build_queue *build_queue);

/* Starts or cancels work. Returns when to call again. */
double build_queue_advance(struct build_queue *build_queue, double now);

/* When the model that is being built was begun; infinite if none is. */
double build_queue_busy_since(const struct build_queue *build_queue);

/* Gives up on the model that is being built, which counts as failed. */
void build_queue_give_up(struct build_queue *build_queue);

/* Makes `*holder` keep a build alive in place of the one it had. Either may be NULL. */
void build_queue_hold(struct build_queue *build_queue, struct build **holder, struct build *build);
void build_queue_close(struct build_queue *build_queue);

#endif
