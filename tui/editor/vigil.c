#include "tui/editor/vigil.h"

#define ASKING_SECONDS 0.2

/* A block that has not answered for this long has ended. */
#define SILENT_SECONDS 1.0

/* A later frame does not count, or a slow block would keep an animation from ever being seen. */
static bool is_outdated(const struct preview *preview)
{
    const struct build *drawn = preview->drawing.subject.build;
    const struct build *wanted = preview->subject.build;
    return drawn && wanted && preview->drawing.purpose == DRAW_FOR_TERMINAL && drawn != wanted &&
           drawn->order.time == wanted->order.time;
}

double vigil_advance(struct vigil *vigil, struct build_queue *builds, struct preview *preview,
                     double now)
{
    const struct background_task *drawing = preview->runner.task;
    vigil->shown = NULL;
    if (!builds->running_model && !drawing)
        return INFINITY;
    if (now >= vigil->asked_at + ASKING_SECONDS) {
        lookout_poll(&builds->builder.lookout, &vigil->of_model);
        lookout_poll(&preview->drawing.lookout, &vigil->of_block);
        vigil->asked_at = now;
    }
    const bool is_held_up = drawing && vigil->of_block.started >= drawing->started &&
                            now < vigil->of_block.when + SILENT_SECONDS;
    if (vigil->of_model.started >= build_queue_busy_since(builds))
        vigil->shown = &vigil->of_model;
    else if (is_held_up)
        vigil->shown = &vigil->of_block;
    if (is_held_up && is_outdated(preview))
        runner_cancel(&preview->runner);
    return vigil->asked_at + ASKING_SECONDS;
}
