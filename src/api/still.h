/* A root at one frame: what the pipeline makes, and what pictures and files are made from. Any
 * thread may hold and read one, while its film goes on to other frames. */
#ifndef CORBEL_API_STILL_H
#define CORBEL_API_STILL_H

#include "src/scene/snapshot.h"

struct still {
    atomic_int holders;
    uint64_t serial;             /* no other still has it */
    struct synthesis *synthesis; /* held; the stills of several frames may share it */
    struct snapshot *snapshot;   /* NULL unless it is a scene */
    const struct part *model;    /* NULL if it is empty, or has failed */
    double time;
    bool is_animated; /* another frame may differ */
};

/* It has no model yet. The caller is the first holder. */
struct still *still_new(struct synthesis *synthesis, double time);

/* Both take NULL. */
struct still *still_hold(struct still *still);
void still_release(struct still *still);

/* NULL if there is no still, or it is no scene. */
static inline const struct snapshot *still_snapshot(const struct still *still)
{
    return still ? still->snapshot : NULL;
}

#endif
