#include "src/model/frame.h"

#include "src/maths/maths.h"

void frame_pin(struct frame *frame, struct vec3 anchor, struct vec3 point)
{
    frame->origin = point;
    frame->origin = frame_point(frame, vec3_scale(anchor, -1));
}

struct frame frame_turned(const struct frame *frame, int axis, double degrees, struct vec3 anchor)
{
    const struct sine_cosine angle = maths_sine_cosine(degrees);
    const struct vec3 first = frame->axes[(axis + 1) % 3];
    const struct vec3 second = frame->axes[(axis + 2) % 3];
    struct frame turned = *frame;
    turned.axes[(axis + 1) % 3] = vec3_step(vec3_scale(first, angle.cosine), second, angle.sine);
    turned.axes[(axis + 2) % 3] = vec3_step(vec3_scale(second, angle.cosine), first, -angle.sine);
    frame_pin(&turned, anchor, frame_point(frame, anchor));
    return turned;
}

struct frame frame_between(struct vec3 from, struct vec3 to, double width, double depth)
{
    const struct vec3 run = vec3_subtract(to, from);
    struct frame beam = {.size = vec3(width, depth, vec3_length(run))};
    beam.axes[2] = vec3_unit(run);
    beam.axes[0] = vec3_level_across(beam.axes[2]);
    beam.axes[1] = vec3_cross(beam.axes[2], beam.axes[0]);
    frame_pin(&beam, vec3(0.5, 0.5, 0), from);
    return beam;
}

struct frame frame_wall(const struct frame *frame, int side, double depth)
{
    const int along = side % 2;
    const bool starts_at_high_x = side == 1 || side == 2;
    const bool starts_at_high_y = side >= 2;
    return (struct frame){
        .origin = frame_point(frame, vec3(starts_at_high_x, starts_at_high_y, 0)),
        .axes = {vec3_scale(frame->axes[along], starts_at_high_y ? -1 : 1),
                 vec3_scale(frame->axes[1 - along], starts_at_high_x ? -1 : 1), frame->axes[2]},
        .size = vec3(frame->size.at[along], depth, frame->size.z),
    };
}

struct vec3 frame_solid_size(const struct frame *frame)
{
    const double total = frame->size.x + frame->size.y + frame->size.z;
    const double hair = (total > 0 ? total : 1) * 0x1p-40;
    return vec3_max(frame->size, vec3(hair, hair, hair));
}

struct affine frame_placement(const struct frame *frame)
{
    const struct linear axes = frame_axes(frame);
    return (struct affine){linear_scaled(&axes, frame_solid_size(frame)), frame->origin};
}

struct frame frame_reoriented(const struct frame *frame, int axis, int64_t quarters)
{
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    struct frame turned = *frame;
    for (int64_t left = quarters & 3; left > 0; left--) {
        const struct frame before = turned;
        turned.origin = vec3_step(before.origin, before.axes[first], before.size.at[first]);
        turned.axes[first] = before.axes[second];
        turned.axes[second] = vec3_scale(before.axes[first], -1);
        turned.size.at[first] = before.size.at[second];
        turned.size.at[second] = before.size.at[first];
    }
    return turned;
}

static bool are_apart_along(const struct frame *a, const struct frame *b, struct vec3 direction)
{
    const struct vec3 middle = vec3(0.5, 0.5, 0.5);
    double reach = 0;
    for (int i = 0; i < 3; i++)
        reach += (a->size.at[i] * fabs(vec3_dot(a->axes[i], direction)) +
                  b->size.at[i] * fabs(vec3_dot(b->axes[i], direction))) /
                 2;
    const double apart =
        fabs(vec3_dot(vec3_subtract(frame_point(a, middle), frame_point(b, middle)), direction));
    return apart >= reach * (1 - 1e-9);
}

/* Two boxes that do not overlap are apart along an axis of one, or across an edge of each. */
bool frames_overlap(const struct frame *a, const struct frame *b)
{
    for (int i = 0; i < 3; i++) {
        if (are_apart_along(a, b, a->axes[i]) || are_apart_along(a, b, b->axes[i]))
            return false;
        for (int j = 0; j < 3; j++) {
            const struct vec3 across = vec3_cross(a->axes[i], b->axes[j]);
            if (vec3_length(across) > 1e-6 && are_apart_along(a, b, across))
                return false;
        }
    }
    return true;
}
