#include "tui/editor/work/build_queue.h"

void workshop_hold(struct workshop *workshop, struct build **holder, struct build *build)
{
    struct build *before = *holder;
    *holder = build;
    if (build)
        build->holders++;
    if (before && --before->holders == 0) {
        before->next_unheld = workshop->unheld;
        workshop->unheld = before;
        workshop_hold(workshop, &before->earlier, NULL);
        /* The build still has to know that it had one. */
        workshop_hold(workshop, &(struct build *){before->owner}, NULL);
    }
}

static void release(struct workshop *workshop, struct build *build)
{
    workshop_hold(workshop, &build, NULL);
}

static void free_builds(struct build *build)
{
    while (build) {
        struct build *next = build->next_unheld;
        build_free(build);
        build = next;
    }
}

static void run_sweep(struct errand *errand, struct pool *pool)
{
    (void)pool;
    free_builds(((struct sweep *)errand)->builds);
}

static struct build *build_of(const struct workshop *workshop, struct errand *errand)
{
    const bool is_other = errand == &workshop->pick.errand || errand == &workshop->sweep.errand;
    return is_other ? NULL : (struct build *)errand;
}

void workshop_want(struct workshop *workshop, struct build *build)
{
    workshop_hold(workshop, build->probed_name ? &workshop->wanted_values : &workshop->wanted_model,
                  build);
    release(workshop, build);
}

bool workshop_pick(struct workshop *workshop, const struct pick *pick)
{
    if (workshop->runner.errand == &workshop->pick.errand)
        return false;
    workshop_hold(workshop, &workshop->pick.build, pick->build);
    text_free(&workshop->pick.words);
    workshop->pick = *pick;
    workshop->pick.errand.run = pick_run;
    workshop->wants_pick = true;
    return true;
}

static void take_build(struct workshop *workshop, struct build *build)
{
    if (build->errand.out_of_memory) {
        build->succeeded = false;
        build->failure = (struct diagnostic){.message = "out of memory"};
    }
    workshop_hold(workshop, &build->earlier, NULL);
    const bool outdated = build->errand.cancelled && !build->succeeded && workshop->wanted_model;
    if (build->probed_name && !build->errand.cancelled) {
        workshop_hold(workshop, &workshop->values, build);
    } else if (!build->probed_name && !outdated) {
        workshop_hold(workshop, &workshop->latest, build);
        if (build->succeeded)
            workshop_hold(workshop, &workshop->good, build);
    }
    release(workshop, build);
}

void workshop_collect(struct workshop *workshop)
{
    struct errand *done = runner_collect(&workshop->runner);
    if (done == &workshop->pick.errand) {
        pick_tidy(&workshop->pick);
        workshop->picked = !done->cancelled;
    } else if (build_of(workshop, done)) {
        take_build(workshop, build_of(workshop, done));
    }
}

static void start_next(struct workshop *workshop)
{
    struct build **wanted =
        workshop->wanted_model ? &workshop->wanted_model : &workshop->wanted_values;
    if (workshop->unheld) {
        workshop->sweep = (struct sweep){.errand.run = run_sweep, .builds = workshop->unheld};
        workshop->unheld = NULL;
        runner_start(&workshop->runner, &workshop->sweep.errand);
    } else if (workshop->wants_pick && !workshop->wanted_model) {
        workshop->wants_pick = false;
        runner_start(&workshop->runner, &workshop->pick.errand);
    } else if (*wanted) {
        runner_start(&workshop->runner, &(*wanted)->errand);
        *wanted = NULL;
    }
}

double workshop_advance(struct workshop *workshop, double now)
{
    if (!workshop->runner.errand) {
        start_next(workshop);
        return INFINITY;
    }
    const struct build *running = build_of(workshop, workshop->runner.errand);
    if (running && !running->probed_name)
        return workshop->wanted_model ? runner_cancel_if_slow(&workshop->runner, now) : INFINITY;
    if (workshop->wanted_model || (running && workshop->wanted_values))
        runner_cancel(&workshop->runner);
    return INFINITY;
}

double workshop_busy_since(const struct workshop *workshop)
{
    const struct build *running = build_of(workshop, workshop->runner.errand);
    return running && !running->probed_name ? running->errand.started : INFINITY;
}

void workshop_give_up(struct workshop *workshop)
{
    workshop_hold(workshop, &workshop->wanted_values, NULL);
    runner_cancel(&workshop->runner);
}

void workshop_close(struct workshop *workshop)
{
    runner_close(&workshop->runner);
    workshop_collect(workshop);
    struct build **holders[] = {&workshop->wanted_model, &workshop->wanted_values,
                                &workshop->pick.build,   &workshop->latest,
                                &workshop->good,         &workshop->values};
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        workshop_hold(workshop, holders[i], NULL);
    free_builds(workshop->unheld);
    text_free(&workshop->pick.words);
}
