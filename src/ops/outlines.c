/* Flat outlines, and the solids that are made from them. */
#include "src/maths/maths.h"
#include "src/mesh/figure_fill.h"
#include "src/mesh/figure_make.h"
#include "src/mesh/loft.h"
#include "src/mesh/path_solid.h"
#include "src/ops/modelling.h"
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

/* Pin 0 or 1, which is one outline or a list of them. */
static bool pin_outlines(struct op_call *call, uint32_t index, outline_loops *loops)
{
    const bool is_one = (index ? call->use->second : call->use->input).depth == 1;
    const struct block *list = pin_list(call, index);
    *loops = (outline_loops){0};
    for (size_t i = 0; i < (is_one ? 1 : list->count); i++) {
        const struct block *points = is_one ? list : value_block(list->items + i * WORD);
        ARRAY_PUSH(&call->scratch, loops,
                   (struct outline_loop){(const struct vec3 *)points->items, points->count});
        for (size_t k = 0; k < points->count; k++)
            if (!is_within_reach(ARRAY_LAST(loops).points[k]))
                return fail_for_reach(call);
        call->fuel -= 64 * (int64_t)points->count;
    }
    return true;
}

static bool make_figure(struct op_call *call, struct figure *figure, const outline_loops *first,
                        const outline_loops *second, enum figure_rule rule)
{
    figure->arena = &call->scratch;
    figure->stop = call->stop;
    return figure_make(figure, first, second, rule) ||
           (op_poll(call) && op_fail(call, "these outlines cross too closely to be told apart"));
}

static bool pins_figure(struct op_call *call, enum figure_rule rule, struct figure *figure)
{
    outline_loops first;
    outline_loops second;
    if (!pin_outlines(call, 0, &first) || !pin_outlines(call, 1, &second))
        return false;
    const bool has_first = first.count > 0 && first.items[0].count > 0;
    *figure = (struct figure){.normal = outlines_normal(has_first ? &first : &second)};
    return make_figure(call, figure, &first, &second, rule);
}

static bool give_combination(struct op_call *call, enum figure_rule rule)
{
    struct figure figure;
    if (!pins_figure(call, rule, &figure))
        return false;
    const outline_loops loops = figure_outlines(&figure);
    struct block **lists = give_list(call, loops.count);
    for (size_t i = 0; i < loops.count; i++) {
        lists[i] =
            block_new(&call->heap, op_scope(call), loops.items[i].count, sizeof(struct vec3));
        memcpy(lists[i]->items, loops.items[i].points, loops.items[i].count * sizeof(struct vec3));
    }
    call->fuel -= 64 * (int64_t)figure.corners.count;
    arena_free(&call->scratch);
    return true;
}

static bool unite(struct op_call *call)
{
    return give_combination(call, FIGURE_UNION);
}

static bool subtract(struct op_call *call)
{
    return give_combination(call, FIGURE_DIFFERENCE);
}

static bool intersect(struct op_call *call)
{
    return give_combination(call, FIGURE_INTERSECTION);
}

static bool give_loft(struct op_call *call, const struct loft *loft, const struct affine *rings,
                      bool inside_out, double crease)
{
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_loft(&mesh, loft, rings))
        return op_fail_stopped(call);
    if (inside_out)
        mesh_turn_inside_out(&mesh);
    return give_mesh(call, &mesh, crease);
}

static bool extrude(struct op_call *call)
{
    struct figure figure;
    if (!pins_figure(call, FIGURE_DIFFERENCE, &figure))
        return false;
    const struct vec3 by = pin_vector(call, 2);
    const struct affine ends[2] = {affine_moving(vec3(0, 0, 0)), affine_moving(by)};
    const struct loft loft = {&figure,
                              2,
                              false,
                              .has_start = pin_int(call, 4),
                              .has_end = pin_int(call, 5),
                              .has_walls = pin_int(call, 6)};
    return give_loft(call, &loft, ends, vec3_dot(by, figure.normal) < 0, pin_float(call, 3));
}

/* Pin 0 as a figure in the XY plane. A profile has its height in y or z, and ends at its axis. */
static bool pin_section(struct op_call *call, bool is_profile, struct figure *figure)
{
    outline_loops loops;
    if (!pin_outlines(call, 0, &loops))
        return false;
    struct bounds bounds = {vec3(0, 0, 0), vec3(0, 0, 0)};
    for (size_t i = 0; i < loops.count; i++) {
        struct vec3 *flat =
            arena_copy(&call->scratch, loops.items[i].points, loops.items[i].count * sizeof *flat);
        loops.items[i].points = flat;
        for (struct vec3 *point = flat; point < flat + loops.items[i].count; point++) {
            *point = vec3(point->x, is_profile ? point->y + point->z : point->y, 0);
            bounds_include(&bounds, *point);
        }
    }
    const struct vec3 beyond_axis[] = {bounds.low, vec3(0, bounds.low.y, 0),
                                       vec3(0, bounds.high.y, 0),
                                       vec3(bounds.low.x, bounds.high.y, 0)};
    const outline_loops cut = {&(struct outline_loop){beyond_axis, 4},
                               is_profile && bounds.low.x < 0, 1};
    *figure = (struct figure){.normal = vec3(0, 0, 1)};
    if (!make_figure(call, figure, &loops, &cut, FIGURE_DIFFERENCE))
        return false;
    for (size_t i = 0; is_profile && i < figure->corners.count; i++)
        if (figure->corners.items[i].point.x < 1e-6 * bounds.high.x)
            figure->corners.items[i].point.x = 0;
    return figure->edges.count > 0 ||
           op_fail(call, is_profile
                             ? "the profile encloses no area beside the axis, where x is above 0"
                             : "the outline encloses no area in x and y");
}

static bool revolve(struct op_call *call)
{
    const struct frame *frame = pin(call, 1);
    const double degrees = CLAMP(pin_float(call, 3), -360, 360);
    struct figure figure;
    uint32_t sides;
    if (!pin_count(call, 2, "the number of sides", 3, MOST_DIVISIONS, &sides) ||
        !pin_section(call, true, &figure))
        return false;
    const bool is_whole = fabs(degrees) == 360;
    const uint32_t steps = (uint32_t)fmax(ceil(sides * fabs(degrees) / 360), 1);
    struct affine *rings = ARENA_ARRAY(&call->scratch, struct affine, steps + 1);
    for (uint32_t i = 0; i <= steps; i++) {
        const struct sine_cosine angle = maths_sine_cosine(degrees * i / steps);
        const struct vec3 out =
            vec3_step(vec3_scale(frame->axes[0], angle.cosine), frame->axes[1], angle.sine);
        rings[i] = (struct affine){{{out, frame->axes[2]}}, frame_point(frame, vec3(0.5, 0.5, 0))};
    }
    return give_loft(call,
                     &(struct loft){&figure, steps + !is_whole, is_whole, .has_walls = true,
                                    .has_start = true, .has_end = true},
                     rings, degrees > 0, pin_float(call, 4));
}

static bool give_sweep(struct op_call *call, const struct figure *figure,
                       const struct block *points, bool closed, double twist, double scale,
                       double crease)
{
    const struct path path =
        path_through(&call->scratch, (const struct vec3 *)points->items, points->count, closed);
    if (path.count == 0)
        return op_fail(call, "a path needs two different points");
    if (fabs(twist) > TWIST_STEP * (double)MOST_DIVISIONS)
        return op_fail(call, "a sweep twists by at most %d degrees, not %g",
                       TWIST_STEP * MOST_DIVISIONS, twist);
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_path_solid(&mesh, &(struct path_solid){figure, &path, twist, scale}))
        return op_fail_stopped(call);
    return give_mesh(call, &mesh, crease);
}

static bool sweep(struct op_call *call)
{
    struct figure figure;
    return check_not_negative(call, "a sweep's scale", pin_float(call, 4)) &&
           pin_section(call, false, &figure) &&
           give_sweep(call, &figure, pin_list(call, 1), pin_int(call, 2), pin_float(call, 3),
                      pin_float(call, 4), pin_float(call, 5));
}

static bool tube(struct op_call *call)
{
    const double radius = pin_float(call, 1);
    uint32_t sides;
    if (!check_not_negative(call, "a tube's radius", radius) ||
        !pin_count(call, 2, "the number of sides", 3, MOST_DIVISIONS, &sides))
        return false;
    if (radius >= GEOMETRY_MAX_REACH)
        return fail_for_reach(call);
    struct vec3 *circle = ARENA_ARRAY(&call->scratch, struct vec3, sides);
    for (uint32_t i = 0; i < sides; i++)
        circle[i] = vec3_scale(ring_point(sides, i), radius);
    struct figure figure = {.normal = vec3(0, 0, 1)};
    const double crease = 65; /* so that even six sides look round */
    return make_figure(call, &figure, &(outline_loops){&(struct outline_loop){circle, sides}, 1, 1},
                       &(outline_loops){0}, FIGURE_UNION) &&
           give_sweep(call, &figure, pin_list(call, 0), pin_int(call, 3), 0, 1, crease);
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
    {"union", "(a: [Vector], b: [Vector]) -> (outlines: [[Vector]])", unite,
     .help = "The outlines of what either encloses, in the plane of a. They may cross each "
             "other and themselves. In a list, one that runs against another all around it is a "
             "hole; those that only overlap unite, whichever way they run.",
     .example = "union(rectangle(frame((2, 1, 0))), ellipse(frame((1.2, 1.2, 0), (1, 0.4, 0))))"},
    {"union", "(a: [Vector], b: [[Vector]]) -> (outlines: [[Vector]])", .function = unite},
    {"union", "(a: [[Vector]], b: [Vector]) -> (outlines: [[Vector]])", .function = unite},
    {"union", "(a: [[Vector]], b: [[Vector]]) -> (outlines: [[Vector]])", .function = unite},
    {"difference", "(a: [Vector], b: [Vector]) -> (outlines: [[Vector]])", subtract,
     .help = "The outlines of what a encloses and b does not.",
     .example = "difference(rectangle(frame((2, 1, 0))), ellipse(frame((1.2, 1.2, 0), (1, 0.4, "
                "0))))"},
    {"difference", "(a: [Vector], b: [[Vector]]) -> (outlines: [[Vector]])", .function = subtract},
    {"difference", "(a: [[Vector]], b: [Vector]) -> (outlines: [[Vector]])", .function = subtract},
    {"difference", "(a: [[Vector]], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = subtract},
    {"intersection", "(a: [Vector], b: [Vector]) -> (outlines: [[Vector]])", intersect,
     .help = "The outlines of what both enclose.",
     .example = "intersection(rectangle(frame((2, 1, 0))), ellipse(frame((1.2, 1.2, 0), (1, "
                "0.4, 0))))"},
    {"intersection", "(a: [Vector], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"intersection", "(a: [[Vector]], b: [Vector]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"intersection", "(a: [[Vector]], b: [[Vector]]) -> (outlines: [[Vector]])",
     .function = intersect},
    {"extrude",
     "(outline: [Vector], holes: [Vector] = [], by: Vector = (0, 0, 1), crease: "
     "Float = 35, start: Bool = true, end: Bool = true, wall: Bool = true) -> "
     "(model: Model)",
     extrude,
     .help = "The solid that the outline passes through as it moves by a vector, less the "
             "holes, which may cross it.",
     .example = "extrude(rectangle(frame((2, 1, 0)), 0.2), [ellipse(c) for c in "
                "corners(frame((1.5, 1.3, 0)), 0.5)], (0, 0, 0.3))"},
    {"extrude",
     "(outline: [Vector], holes: [[Vector]] = [], by: Vector = (0, 0, 1), crease: "
     "Float = 35, start: Bool = true, end: Bool = true, wall: Bool = true) -> "
     "(model: Model)",
     .function = extrude},
    {"extrude",
     "(outline: [[Vector]], holes: [Vector] = [], by: Vector = (0, 0, 1), crease: "
     "Float = 35, start: Bool = true, end: Bool = true, wall: Bool = true) -> "
     "(model: Model)",
     .function = extrude},
    {"extrude",
     "(outline: [[Vector]], holes: [[Vector]] = [], by: Vector = (0, 0, 1), crease: "
     "Float = 35, start: Bool = true, end: Bool = true, wall: Bool = true) -> "
     "(model: Model)",
     .function = extrude},
    {"revolve",
     "(profile: [Vector], frame: Frame = frame(), sides: Int = 32, degrees: Float = "
     "360, crease: Float = 35) -> (model: Model)",
     revolve,
     .help = "Turns an outline on a lathe, about the Z through the middle of the frame's "
             "bottom. A point's x is its distance from that axis, and its y or z its height,"
             " in metres. sides counts a full turn.",
     .example = "revolve([(0, 0, 0), (0.4, 0, 0), (0.1, 0, 0.1), (0.1, 0, 0.5), (0.5, 0, 1), "
                "(0, 0, 0.7)], degrees: 270)"},
    {"revolve",
     "(profile: [[Vector]], frame: Frame = frame(), sides: Int = 32, degrees: Float "
     "= 360, crease: Float = 35) -> (model: Model)",
     .function = revolve},
    {"sweep",
     "(outline: [Vector], path: [Vector], closed: Bool = false, twist: Float = 0, "
     "scale: Float = 1, crease: Float = 35) -> (model: Model)",
     sweep,
     .help = "Carries an outline along a path, with its origin on the path and mitred "
             "corners. At the start its x is level and its y up. By the end it has turned by"
             " twist degrees, in sections of at most 5, and grown by scale. The tip of a corner "
             "under 29 degrees is cut off. A closed path's ends join if the twist takes the "
             "outline onto itself, and are capped otherwise.",
     .example = "sweep(rectangle(frame((0.3, 0.1, 0))), arc(frame((2, 2, 0)), 0, 270, 40), "
                "twist: 180)"},
    {"sweep",
     "(outline: [[Vector]], path: [Vector], closed: Bool = false, twist: Float = 0, "
     "scale: Float = 1, crease: Float = 35) -> (model: Model)",
     .function = sweep},
    {"tube",
     "(path: [Vector], radius: Float, sides: Int = 12, closed: Bool = false) -> "
     "(model: Model)",
     tube, .help = "A round bar along a path.",
     .example = "tube([polar(1, 15 * i, i / 40) for i in range(73)], 0.15)"},
};

const struct op_family outline_ops = {"Outlines", ops, COUNT_OF(ops)};
