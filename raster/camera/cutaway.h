/* A cutaway: a plane across a world axis, beyond which a picture shows nothing. */
#ifndef CORBEL_RASTER_CAMERA_CUTAWAY_H
#define CORBEL_RASTER_CAMERA_CUTAWAY_H

#include "raster/camera/view.h"
#include "src/base/text.h"

/* A zeroed one cuts nothing. */
struct cutaway {
    int side; /* 1 takes away what is higher along the axis, and -1 what is lower */
    int axis;
    double place;
    bool is_share; /* the place is a share of the model's bounds, and not in metres */
};

/* The same plane in metres. */
struct cutaway cutaway_in_metres(struct cutaway cutaway, const struct bounds *model);

/* Appends it as the option spells it: "-Y=50%". */
void cutaway_format(struct text *out, const struct cutaway *cutaway);

/* The rest take one in metres. This is how far a point is on the side that stays. */
static inline double cutaway_depth(const struct cutaway *cutaway, struct vec3 point)
{
    return cutaway->side * (cutaway->place - point.at[cutaway->axis]);
}

enum cut_fate { CUT_KEEPS, CUT_CROSSES, CUT_REMOVES };

static inline enum cut_fate cutaway_fate(const struct cutaway *cutaway, const struct bounds *bounds)
{
    const double low = cutaway_depth(cutaway, bounds->low);
    const double high = cutaway_depth(cutaway, bounds->high);
    if (low >= 0 && high >= 0)
        return CUT_KEEPS;
    return low < 0 && high < 0 ? CUT_REMOVES : CUT_CROSSES;
}

/* The factors by which a view's clip point gives its depth, in local units. `n` is negative if
 * the view looks at the cut faces. */
struct clip_point cutaway_in_view(const struct cutaway *cutaway, const struct view *view);

#endif
