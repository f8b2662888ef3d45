/* Solids that are made from outlines. */
#include "src/maths/maths.h"
#include "src/mesh/extrusion.h"
#include "src/mesh/path_solid.h"
#include "src/mesh/pieces.h"
#include "src/mesh/rounding.h"
#include "src/mesh/skin.h"
#include "src/ops/figures.h"
#include "src/ops/table.h"

static bool check_twist(struct op_call *call, const char *what, double twist)
{
    return fabs(twist) <= TWIST_STEP * (double)MOST_DIVISIONS ||
           op_fail(call, "%s twists by at most %d degrees, not %g", what,
                   TWIST_STEP * MOST_DIVISIONS, twist);
}

static bool extrude(struct op_call *call)
{
    struct figure figure;
    struct extrusion extrusion = {
        .loft = {&figure, .has_start = pin_int(call, 4), .has_end = pin_int(call, 5),
                 .has_walls = pin_int(call, 6)},
        .by = pin_vector(call, 2),
        .twist = pin_float(call, 7),
        .scale = vec3(pin_float(call, 8), pin_float(call, 9), 1),
        .about = pin_vector(call, 10),
    };
    if (!check_twist(call, "an extrusion", extrusion.twist) ||
        !check_not_negative(call, "an extrusion's scale",
                            fmin(extrusion.scale.x, extrusion.scale.y)) ||
        !pin_count(call, 11, "the number of slices", 0, MOST_DIVISIONS, &extrusion.slices) ||
        !pins_figure(call, FIGURE_DIFFERENCE, &figure))
        return false;
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_extrude(&mesh, &extrusion))
        return op_fail_stopped(call);
    return give_mesh(call, &mesh, pin_float(call, 3));
}

static bool extrude_rounded(struct op_call *call)
{
    struct figure figure;
    struct rounding rounding = {&figure, pin_vector(call, 1),
                                .radii = {pin_float(call, 4), pin_float(call, 2)}};
    if (!is_within_reach(rounding.by))
        return fail_for_reach(call);
    if (!check_not_negative(call, "a radius", fmin(rounding.radii[0], rounding.radii[1])) ||
        !pin_count(call, 3, "the number of steps", 1, MOST_DIVISIONS, &rounding.steps) ||
        !pin_figure(call, &figure))
        return false;
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_extrude_rounded(&mesh, &rounding))
        return fail_for_figure(call);
    return give_mesh(call, &mesh, pin_float(call, 5));
}

static bool loft(struct op_call *call)
{
    outline_loops sections;
    if (!pin_outlines(call, 0, &sections))
        return false;
    const struct skin skin = {&sections, pin_int(call, 1), pin_int(call, 2), call->stop};
    if (sections.count < 2U + skin.closed)
        return op_fail(call, "a %sloft needs at least %d outlines, not %zu",
                       skin.closed ? "closed " : "", 2 + skin.closed, sections.count);
    for (size_t i = 0; i < sections.count; i++)
        if (sections.items[i].count == 0)
            return op_fail(call, "outline %zu of the loft has no points", i);
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_skin(&mesh, &skin))
        return op_fail_stopped(call);
    if (!mesh_is_closed(&mesh))
        return op_fail(
            call, "the first or last outline of the loft crosses itself, so it cannot be capped");
    return give_mesh(call, &mesh, pin_float(call, 3));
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
    *figure = new_figure(call, vec3(0, 0, 1));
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
    const struct loft loft = {&figure,           steps + !is_whole, is_whole,
                              .has_walls = true, .has_start = true, .has_end = true};
    struct mesh mesh = {.arena = &call->scratch};
    if (!mesh_loft(&mesh, &loft, rings))
        return op_fail_stopped(call);
    if (degrees > 0)
        mesh_turn_inside_out(&mesh);
    return give_mesh(call, &mesh, pin_float(call, 4));
}

static bool give_sweep(struct op_call *call, const struct figure *figure,
                       const struct block *points, bool closed, double twist, double scale,
                       double crease)
{
    const struct path path =
        path_through(&call->scratch, (const struct vec3 *)points->items, points->count, closed);
    if (path.count == 0)
        return op_fail(call, "a path needs two different points");
    if (!check_twist(call, "a sweep", twist))
        return false;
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
    struct figure figure = new_figure(call, vec3(0, 0, 1));
    const double crease = 65; /* so that even six sides look round */
    return make_figure(call, &figure, &(outline_loops){&(struct outline_loop){circle, sides}, 1, 1},
                       &(outline_loops){0}, FIGURE_UNION) &&
           give_sweep(call, &figure, pin_list(call, 0), pin_int(call, 3), 0, 1, crease);
}

#define EXTRUDE_PINS(outline, holes)                                                             \
    "(outline: " outline ", holes: " holes " = [], by: Vector = (0, 0, 1), crease: Float = 35, " \
    "start: Bool = true, end: Bool = true, wall: Bool = true, twist: Float = 0, scale: Float = " \
    "1, scale_y: Float = scale, about: Vector = (0, 0, 0), slices: Int = 0) -> (model: Model)"

#define ROUNDED_PINS(outline)                                                              \
    "(outline: " outline ", by: Vector = (0, 0, 1), radius: Float = 0.1, steps: Int = 6, " \
    "start_radius: Float = radius, crease: Float = 35) -> (model: Model)"

static const struct op ops[] = {
    {"extrude", EXTRUDE_PINS("[Vector]", "[Vector]"), extrude,
     .help =
         "The solid that the outline passes through as it moves by a vector, less the holes, which "
         "may cross it. By the end it has turned about a point by twist degrees, anticlockwise as "
         "seen from there, and then grown by scale and scale_y. With 0 slices the solid has its "
         "true volume; any other number gives that many layers of flat triangles.",
     .example = "extrude(rectangle(frame((2, 1, 0)), 0.2), [ellipse(c) for c in "
                "corners(frame((1.5, 1.3, 0)), 0.5)], (0, 0, 0.3))",
     .flags = OP_COSTLY, .words = "linear_extrude pad pull"},
    {"extrude", EXTRUDE_PINS("[Vector]", "[[Vector]]"), .function = extrude},
    {"extrude", EXTRUDE_PINS("[[Vector]]", "[Vector]"), .function = extrude},
    {"extrude", EXTRUDE_PINS("[[Vector]]", "[[Vector]]"), .function = extrude},
    {"extrude_rounded", ROUNDED_PINS("[Vector]"), extrude_rounded,
     .help = "An extrusion with the rims of its end and its start rounded in so many steps; 1 step "
             "makes a chamfer. A radius is made smaller where the solid is too low for it, or any "
             "part too narrow.",
     .example = "extrude_rounded(difference(rectangle(frame((2, 1.4, 0)), 0.3), "
                "ellipse(frame((0.6, 0.6, 0)))), (0, 0, 0.5), 0.15)",
     .flags = OP_COSTLY, .words = "bevel fillet chamfer round"},
    {"extrude_rounded", ROUNDED_PINS("[[Vector]]"), .function = extrude_rounded},
    {"loft",
     "(outlines: [[Vector]], closed: Bool = false, align: Bool = true, crease: Float = 35) -> "
     "(model: Model)",
     loft,
     .help = "A solid through outlines, one after another. They may have any number of points, and "
             "a single point is a tip. Each is aligned so that the walls twist least; without "
             "that, first points are joined. The ends are capped unless it is closed into a ring.",
     .example = "loft([rectangle(frame((2, 1.4, 0))), ellipse(frame((0.8, 0.8, 0), (0, 0, 1))), "
                "ellipse(frame((0.8, 0.8, 0), (0, 0, 1.4)))], crease: 20)",
     .flags = OP_COSTLY},
    {"revolve",
     "(profile: [Vector], frame: Frame = frame(), sides: Int = 32, degrees: Float = "
     "360, crease: Float = 35) -> (model: Model)",
     revolve,
     .help = "Turns an outline on a lathe, about the Z through the middle of the frame's "
             "bottom. A point's x is its distance from that axis, and its y or z its height,"
             " in metres. sides counts a full turn.",
     .example = "revolve([(0, 0, 0), (0.4, 0, 0), (0.1, 0, 0.1), (0.1, 0, 0.5), (0.5, 0, 1), "
                "(0, 0, 0.7)], degrees: 270)",
     .flags = OP_COSTLY, .words = "lathe spin turning rotate_extrude"},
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
                "twist: 180)",
     .flags = OP_COSTLY, .words = "rail pipe"},
    {"sweep",
     "(outline: [[Vector]], path: [Vector], closed: Bool = false, twist: Float = 0, "
     "scale: Float = 1, crease: Float = 35) -> (model: Model)",
     .function = sweep},
    {"tube",
     "(path: [Vector], radius: Float, sides: Int = 12, closed: Bool = false) -> "
     "(model: Model)",
     tube, .help = "A round bar along a path.",
     .example = "tube([polar(1, 15 * i, i / 40) for i in range(73)], 0.15)", .flags = OP_COSTLY},
};

const struct op_family extrusion_ops = {"Solids from outlines", ops, COUNT_OF(ops)};
