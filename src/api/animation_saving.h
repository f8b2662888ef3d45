/* Writing a run of pictures as one animated PNG, in the manner of saving.h. */
#ifndef CORBEL_API_ANIMATION_SAVING_H
#define CORBEL_API_ANIMATION_SAVING_H

#include "src/api/saving.h"

struct animation {
    size_t count;
    double seconds; /* that each picture is shown */
    bool has_alpha;
    /* Is asked for each in turn, and gives them at one size. NULL after an error of its own. */
    const struct image *(*draw)(void *context, size_t index);
    void *context;
};

/* It holds one picture at a time. */
bool save_animation(const struct destination *to, const struct animation *animation,
                    struct pool *pool, struct diagnostics *list);

#endif
