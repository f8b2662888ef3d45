#include "src/geom/frame.h"

#include "src/base/maths.h"

/* Moves the frame so that its anchor lies at `point`. */
static void pin_anchor(struct frame *frame, struct vec3 anchor, struct vec3 point)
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
    pin_anchor(&turned, anchor, frame_point(frame, anchor));
    return turned;
}

struct frame frame_between(struct vec3 from, struct vec3 to, double width, double depth)
{
    /* A beam that leans by less than this is vertical: its lean is only rounding. */
    const double least_lean = 1e-12;
    const struct vec3 run = vec3_subtract(to, from);
    struct frame beam = {.size = vec3(width, depth, vec3_length(run))};
    beam.axes[2] = vec3_unit(run);
    const struct vec3 level = vec3_cross(vec3(0, 0, 1), beam.axes[2]);
    beam.axes[0] = vec3_length(level) > least_lean ? vec3_unit(level) : vec3(1, 0, 0);
    beam.axes[1] = vec3_cross(beam.axes[2], beam.axes[0]);
    pin_anchor(&beam, vec3(0.5, 0.5, 0), from);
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
