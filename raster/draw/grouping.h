/* A hierarchy for culling by place. A model's own follows the order of its lists, which serves well
 * unless things that are listed together lie far apart. Primitives keep their order for ties. */
#ifndef CORBEL_RASTER_DRAW_GROUPING_H
#define CORBEL_RASTER_DRAW_GROUPING_H

#include "src/base/arena.h"
#include "src/model/visit.h"
#include "src/os/pool.h"

struct member {
    const struct primitive *primitive; /* of a run; NULL if the member is the whole part */
    uint32_t part;                     /* among the grouping's */
    uint32_t index;                    /* of the primitive */
};

/* Two other groups, or at most MODEL_CLUSTER members. */
struct group {
    struct bounds bounds;
    uint32_t first;
    uint32_t member_count; /* 0 if it is groups */
};

/* Groups lie inside each other less deeply than this. */
enum { GROUPS_DEPTH = 64 };

/* A zeroed one is ready for use. */
struct grouping {
    ARRAY(struct group) groups; /* the first holds all; none if it was not needed */
    struct member *members;
    placed_parts parts;
    struct arena arena; /* of the members */

    placed_parts pending;
    ARRAY(struct piece) pieces; /* by part */
    struct arena scratch;
};

/* False if the model's own hierarchy is good enough. The model has primitives, and has to outlast
 * the use of the grouping. */
bool grouping_make(struct grouping *grouping, struct pool *pool, const struct part *model);

void grouping_free(struct grouping *grouping);

#endif
