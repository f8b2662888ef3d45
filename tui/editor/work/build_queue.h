/* Deciding what is synthesised next. Newer wishes replace older ones, and the picture comes before
 * the values. */
#ifndef CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H
#define CORBEL_TUI_EDITOR_WORK_BUILD_QUEUE_H

#include "tui/editor/work/pick.h"

/* Builds are freed by the runner, since a large one takes milliseconds. */
struct sweep {
    struct errand errand;
    struct build *builds;
};

struct workshop {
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
void workshop_want(struct workshop *workshop, struct build *build);

/* False while another is under way. */
bool workshop_pick(struct workshop *workshop, const struct pick *pick);

/* Takes in what is done. */
void workshop_collect(struct workshop *workshop);

/* Starts or cancels work. Returns when to call again. */
double workshop_advance(struct workshop *workshop, double now);

/* When the model that is being built was begun; infinite if none is. */
double workshop_busy_since(const struct workshop *workshop);

/* Gives up on the model that is being built, which counts as failed. */
void workshop_give_up(struct workshop *workshop);

/* Makes `*holder` keep a build alive in place of the one it had. Either may be NULL. */
void workshop_hold(struct workshop *workshop, struct build **holder, struct build *build);
void workshop_close(struct workshop *workshop);

#endif
