/* Flat outlines: the plain ones, and their unions and differences. */
#include "src/maths/maths.h"
#include "src/mesh/figure_fill.h"
#include "src/ops/figures.h"
#include "src/ops/table.h"

static struct vec3 on_ellipse(const struct frame *frame, double degrees)
{
    const struct sine_cosine angle = maths_sine_cosine(degrees);
    return frame_point(frame, vec3((1 + angle.cosine) / 2, (1 + angle.sine) / 2, 0));
}

static bool give_arc(struct op_call *call, double from, double sweep, uint32_t steps, size_t count)
{
    struct vec3 *points = give_list(call, count);
    for (size_t i = 0; i < count; i++) {
        points[i] = on_ellipse(pin(call, 0), from + sweep * (double)i / steps);
        if (!vec3_is_finite(points[i]))
            return op_fail_not_finite(call);
    }
    call->fuel -= 8 * (int64_t)count;
    return true;
}

static bool ellipse(struct op_call *call)
{
    uint32_t sides;
    return pin_count(call, 1, "the number of sides", 3, MOST_DIVISIONS, &sides) &&
           give_arc(call, 0, 360, sides, sides);
}

static bool arc(struct op_call *call)
{
    uint32_t steps;
    const double sweep = pin_float(call, 2) - pin_float(call, 1);
    return (isfinite(sweep * MOST_DIVISIONS) || op_fail_not_finite(call)) &&
           pin_count(call, 3, "the number of steps", 1, MOST_DIVISIONS, &steps) &&
           give_arc(call, pin_float(call, 1), sweep, steps, steps + 1);
}

static bool rectangle(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const double shorter = fmin(frame->size.x, frame->size.y);
    double radius;
    uint32_t steps;
    if (!pin_metres(call, 1, shorter, &radius) ||
        !pin_count(call, 2, "the number of steps", 1, MOST_DIVISIONS, &steps))
        return false;
    radius = CLAMP(radius, 0, shorter / 2);
    const uint32_t per_corner = radius > 0 ? steps + 1 : 1;
    struct vec3 *next = give_list(call, 4 * (size_t)per_corner);
    for (uint32_t corner = 0; corner < 4; corner++) {
        const struct vec3 centre =
            vec3(corner == 1 || corner == 2 ? frame->size.x - radius : radius,
                 corner >= 2 ? frame->size.y - radius : radius, 0);
        for (uint32_t i = 0; i < per_corner; i++)
            *next++ = frame_reach(
                frame, vec3_step(centre, ring_point(4 * steps, (corner + 2) * steps + i), radius));
    }
    call->fuel -= 8 * (int64_t)steps;
    return true;
}

static const struct op ops[] = {
    {"rectangle", "(frame: Frame, radius: Length = 0, steps: Int = 6) -> (outline: [Vector])",
     rectangle,
     .help = "The outline of the frame's bottom face, with each corner rounded in so many "
             "steps. An outline is a list of points whose last joins its first.",
     .example = "rectangle(frame((2, 1, 0)), 0.25)"},
    {"ellipse", "(frame: Frame, sides: Int = 32) -> (outline: [Vector])", ellipse,
     .help = "The ellipse inside the frame's bottom face, anticlockwise from +X.",
     .example = "ellipse(frame((2, 1, 0)))"},
    {"arc", "(frame: Frame, from: Float, to: Float, steps: Int = 12) -> (points: [Vector])", arc,
     .help = "Part of that ellipse between two angles, with both ends.",
     .example = "arc(frame((2, 2, 0)), 0, 200)"},
};

const struct op_family outline_ops = {"Outlines", ops, COUNT_OF(ops)};
