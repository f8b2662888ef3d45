#include "raster/camera/cutaway.h"

struct cutaway cutaway_in_metres(struct cutaway cutaway, const struct bounds *model)
{
    if (!cutaway.is_share)
        return cutaway;
    const double low = model->low.at[cutaway.axis];
    const double high = model->high.at[cutaway.axis];
    cutaway.place = bounds_is_empty(model) ? 0 : low + cutaway.place * (high - low);
    cutaway.is_share = false;
    return cutaway;
}

void cutaway_format(struct text *out, const struct cutaway *cutaway)
{
    text_format(out, "%s%c=%.10g%s", cutaway->side < 0 ? "-" : "", "XYZ"[cutaway->axis],
                cutaway -> is_share ? 100 * cutaway -> place : cutaway -> place,
                cutaway -> is_share ? "%" : "");
}

struct clip_point cutaway_in_view(const struct cutaway *cutaway, const struct view *view)
{
    const double at_eye = cutaway_depth(cutaway, view->eye) * view->scale;
    const double x = -cutaway->side * view->axes.right.at[cutaway->axis] / view->focal;
    const double y = -cutaway->side * view->axes.down.at[cutaway->axis] / view->focal;
    const double forward = -cutaway->side * view->axes.forward.at[cutaway->axis];
    const double w = -x * view->centre_x - y * view->centre_y;
    if (view->orthographic)
        return (struct clip_point){x, y, w + at_eye + ORTHOGRAPHIC_FAR * forward, -forward};
    return (struct clip_point){x, y, w + forward, at_eye};
}
