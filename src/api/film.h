/* A root over time, whether it makes a model or a scene: the one way from tapes to a still. Going
 * to a frame reruns only what must. One thread uses a film at a time. */
#ifndef CORBEL_API_FILM_H
#define CORBEL_API_FILM_H

#include "src/api/file_list.h"
#include "src/api/still.h"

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

/* Set the first two and zero the rest; the stop may be changed between steps. If models are wanted,
 * a first output that is a scene is brought to each frame. */
struct film {
    struct scene_options options;
    bool wants_tree; /* of objects, in each snapshot */

    struct tapes *tapes; /* held */
    struct synthesis *synthesis;
    struct scene *scene;       /* NULL unless it makes one */
    built_models spare_models; /* of the last scene, for the next */
    bool has_run;              /* the root has succeeded, and the scene is made */

    /* Of the last step. */
    struct still *still;      /* also after an error, though then without a model */
    const struct part *model; /* the still's */
    double time;
    bool has_arrived;
    struct diagnostics diagnostics;
};

/* Goes over to these tapes, which may be NULL. Objects whose code and values are the same in them
 * keep their models. */
void film_load(struct film *film, struct tapes *tapes);

/* False after an error, which is among its diagnostics. It can be asked again. */
bool film_go_to(struct film *film, double time);

/* Adds the files that it has read, or looked for: procedures, caches and meshes. */
void film_list_files(const struct film *film, struct file_list *list);

/* Drops all that it has made and loaded. The options stay. */
void film_clear(struct film *film);

#endif
