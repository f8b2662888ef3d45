#include "tui/editor/work/choice.h"

#include <math.h>

bool choice_make(struct choice *choice, const struct subject_model *subject,
                 const struct viewpoint *viewpoint, const struct synth_options *options,
                 struct synthesis *host)
{
    choice->renderer = renderer_new(options->pool);
    choice->scenery = scenery_new(options);
    choice->scenery->selection.cache->host = host;
    choice->scenery->inspection = viewpoint->inspection;
    choice->shot = viewpoint->shot;
    choice->shot.stop = options->stop;
    return scenery_choose(choice->scenery, choice->renderer, subject, &choice->shot,
                          viewpoint->size, INFINITY);
}

void choice_free(struct choice *choice)
{
    scenery_free(choice->scenery);
    renderer_free(choice->renderer);
    *choice = (struct choice){0};
}
