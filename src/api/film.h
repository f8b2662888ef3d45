/* A root over time, whether it makes a model or a scene. Going to a frame reruns only what must. */
#ifndef CORBEL_API_FILM_H
#define CORBEL_API_FILM_H

#include "src/scene/snapshot.h"

/* Every so many frames from one to another. */
struct frame_range {
    double first;
    double last;
    double step;
};

/* The last counts even if rounding has put it a hair too far. */
static inline size_t frame_range_count(const struct frame_range *range)
{
    return (size_t)((range->last - range->first) / range->step + 1e-9) + 1;
}

static inline double frame_range_at(const struct frame_range *range, size_t index)
{
    return range->first + (double)index * range->step;
}

/* Set the first two and zero the rest. If models are wanted, a first output that is a scene is
 * brought to each frame. */
struct film {
    const struct tapes *tapes;
    struct scene_options options;

    struct synthesis *synthesis;
    struct scene *scene;       /* NULL unless it makes one */
    struct snapshot *snapshot; /* the same */
    const struct part *model;  /* may be NULL */
    double time;
    struct diagnostics diagnostics; /* of the last step */
};

/* False after an error, and then it cannot go on. */
bool film_go_to(struct film *film, double time);

/* It can then start afresh. */
void film_clear(struct film *film);

#endif
