/* Making geometry, and putting it together. */
#include "src/ops/modelling.h"
#include "src/ops/table.h"

#include <inttypes.h>

ALWAYS_INLINE struct primitive *begin_solid(struct op_call *call, enum shape shape,
                                            const struct bounds *bounds)
{
    struct primitive *primitive = model_begin(call->geometry, op_result(call), bounds);
    primitive_fill_frame(primitive, shape, pin(call, 0));
    const uint32_t maker = maker_of(call);
    primitive->shape = shape & 3; /* again, so that the word it shares is stored in one piece */
    primitive_set_maker(primitive, maker);
    return primitive;
}

static __attribute__((noinline)) bool any_cube(struct op_call *call)
{
    const struct bounds bounds = frame_bounds(pin(call, 0));
    const bool is_in_reach = check_reach(call, &bounds);
    begin_solid(call, SHAPE_BOX, &bounds);
    return is_in_reach;
}

/* Most boxes are square to the world and have some volume. For those it gives the same bits in
 * half the time. */
static bool cube(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct vec3 size = frame->size;
    const struct vec3 low = vec3_add(frame->origin, vec3(0, 0, 0)); /* which makes 0 of -0 */
    const struct vec3 spread = vec3_add(vec3_abs(low), size);
    struct arena *arena = &call->geometry->primitives;
    call->triangles += BOX_TRIANGLES;
    if (!frame_is_aligned(frame) || !(size.x * size.y * size.z > 0) ||
        !(spread.x + spread.y + spread.z < GEOMETRY_MAX_REACH / 2) ||
        !arena_has_room(arena, sizeof(struct primitive)))
        return any_cube(call);
    struct primitive *restrict box =
        model_begin(call->geometry, op_result(call), &(struct bounds){low, vec3_add(low, size)});
    memset(box, 0, sizeof *box);
    copy_words(&box->origin, &frame->origin, sizeof box->origin);
    UNROLLED_FOR (int axis = 0; axis < 3; axis++)
        box->edges[axis][axis] = (float)size.at[axis];
    box->shape = SHAPE_BOX;
    primitive_set_maker(box, maker_of(call));
    return true;
}

static bool cylinder(struct op_call *call)
{
    const int64_t sides = pin_int(call, 1);
    if (sides < 3 || sides > CYLINDER_MAX_SIDES)
        return op_fail(call, "a cylinder needs at least 3 sides and at most %d, not %" PRId64,
                       CYLINDER_MAX_SIDES, sides);
    const struct bounds bounds = cylinder_bounds(pin(call, 0), (uint32_t)sides);
    struct primitive *primitive = begin_solid(call, SHAPE_CYLINDER, &bounds);
    primitive->sides = (uint32_t)sides & 0xfffff;
    call->triangles += primitive_triangle_count(primitive);
    return check_reach(call, &bounds);
}

static bool line(struct op_call *call)
{
    return make_line(call, pin_vector(call, 0), pin_vector(call, 1), op_result(call));
}

static bool grid(struct op_call *call)
{
    struct model_joiner joiner;
    model_joiner_start(&joiner, call->geometry);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const int64_t cells = pin_int(call, 1 + axis);
        if (cells < 1)
            return op_fail(call, "there must be at least 1 cell each way, not %" PRId64, cells);
        for (int64_t i = 0; i <= cells; i++) {
            struct vec3 from = vec3(0, 0, 0);
            struct vec3 to = vec3(1, 1, 0);
            from.at[axis] = (double)i / (double)cells;
            to.at[axis] = from.at[axis];
            struct model one;
            if (!op_may_continue(call) || !make_line(call, frame_point(pin(call, 0), from),
                                                     frame_point(pin(call, 0), to), &one))
                return false;
            model_joiner_add(&joiner, &one);
        }
    }
    *(struct model *)op_result(call) = model_joiner_finish(&joiner);
    return true;
}

static __attribute__((noinline)) bool combine_many(struct op_call *call)
{
    struct model_joiner joiner;
    model_joiner_start(&joiner, call->geometry);
    for (uint32_t i = 0; i < call->use->operand_count; i++)
        model_joiner_add(&joiner, pin(call, i));
    *(struct model *)op_result(call) = model_joiner_finish(&joiner);
    return true;
}

static bool combine(struct op_call *call)
{
    if (call->use->operand_count != 2)
        return combine_many(call);
    const struct model *first = pin(call, 0);
    const struct model *second = pin(call, 1);
    struct model *both = op_result(call);
    if (model_runs_on(first, second))
        *both = (struct model){{first->run},
                               first->run_length + second->run_length,
                               bounds_union(&first->extent, &second->extent)};
    else
        model_append(call->geometry, give_model(call, first), second);
    return true;
}

static bool coat(struct op_call *call, bool repaint)
{
    model_paint(call->geometry, give_model(call, pin(call, 0)), colour_to_rgba(pin(call, 1)),
                repaint, call->use->unshared);
    return true;
}

static bool paint(struct op_call *call)
{
    return coat(call, false);
}

static bool repaint(struct op_call *call)
{
    return coat(call, true);
}

static bool name(struct op_call *call)
{
    const struct block *text = pin_list(call, 1);
    if (memchr(text->items, 0, text->count))
        return op_fail(call, "a name cannot hold a zero byte");
    model_name(call->geometry, give_model(call, pin(call, 0)), text->items, text->count);
    return true;
}

static bool give_finished(struct op_call *call, enum finish finish)
{
    model_finish(call->geometry, give_model(call, pin(call, 0)), finish, call->use->unshared);
    return true;
}

static bool gloss(struct op_call *call)
{
    return give_finished(call, FINISH_GLOSS);
}

static bool glow(struct op_call *call)
{
    return give_finished(call, FINISH_GLOW);
}

static bool finish(struct op_call *call)
{
    for (uint32_t i = 1; i <= 2; i++)
        if (pin_float(call, i) < 0 || pin_float(call, i) > 1)
            return op_fail(call, "%s must be from 0 to 1, not %g",
                           i == 1 ? "roughness" : "metalness", pin_float(call, i));
    return give_finished(call, finish_graded(pin_float(call, 1), pin_float(call, 2)));
}

static bool bounds(struct op_call *call)
{
    *(struct frame *)op_result(call) = frame_around(&((const struct model *)pin(call, 0))->extent);
    return true;
}

static void warn_if_above_blocks(struct op_call *call)
{
    if (call->world.is_above_blocks)
        op_note(call, SEVERITY_WARNING,
                "outside a detail the block is always the same, wherever the camera is; to choose "
                "by distance, use detail(frame, feature, coarse, fine)");
}

static bool block_size(struct op_call *call)
{
    warn_if_above_blocks(call);
    return give_float(call, call->world.detail);
}

static bool block_frame(struct op_call *call)
{
    warn_if_above_blocks(call);
    return give_frame(
        call, frame_aligned(call->world.block, vec3_scale(vec3(1, 1, 1), call->world.detail)));
}

static bool wants_fine(struct op_call *call)
{
    const struct world *world = &call->world;
    return give_int(call, world->branch == BRANCH_BY_SIZE ? pin_float(call, 0) >= world->detail
                                                          : world->branch == BRANCH_FINE);
}

static const struct op ops[] = {
    {"cube", "(frame: Frame) -> (model: Model)", cube,
     .help = "A box of 12 triangles that fills the frame, even a flat one.",
     .example = "cube(frame())", .flags = OP_KEEPS_UNSHARED, .words = "box block brick"},
    {"cylinder", "(frame: Frame, sides: Int = 24) -> (model: Model)", cylinder,
     .help = "A closed prism along the frame's Z. Its corners lie on the ellipse that touches the "
             "frame's sides, the first on +X. From 12 sides up it is shaded as round.",
     .example = "cylinder(frame())", .flags = OP_KEEPS_UNSHARED, .words = "rod pipe column"},
    {"line", "(from: Vector, to: Vector) -> (model: Model)", line,
     .help = "A line, drawn at the same width however far away it is.",
     .example = "line((0, 0, 0), (1, 2, 3))", .flags = OP_KEEPS_UNSHARED},
    {"grid", "(frame: Frame, nx: Int, ny: Int) -> (model: Model)", grid,
     .help = "Lines around nx by ny cells on the frame's bottom face.",
     .example = "grid(frame(), 2, 3)", .flags = OP_KEEPS_UNSHARED},
    {"empty", "() -> (model: Model)", combine, .help = "No geometry.", .example = "empty()",
     .flags = OP_KEEPS_UNSHARED},
    {"combine", "(models: Model...) -> (model: Model)", combine,
     .help = "All of the models, in order. Solids that overlap are not merged.",
     .example = "combine(cube(frame()), cube(frame(at: (2, 0, 0))))", .flags = OP_KEEPS_UNSHARED,
     .words = "group join merge"},
    {"paint", "(model: Model, colour: Colour) -> (model: Model)", paint,
     .help = "Colours whatever has no colour yet.", .example = "paint(cube(frame()), #a0703c)",
     .flags = OP_KEEPS_UNSHARED, .words = "colour color material"},
    {"repaint", "(model: Model, colour: Colour) -> (model: Model)", repaint,
     .help = "Colours all of the model.", .example = "repaint(cube(frame()), #3070c080)",
     .flags = OP_KEEPS_UNSHARED},
    {"name", "(model: Model, text: String) -> (model: Model)", name,
     .help = "Makes the model a part with this name, which is a node of its own in glTF. "
             "It stays through texture, deformers and cuts; a union that fuses parts drops theirs.",
     .example = "name(cube(frame()), \"crate\")"},
    {"gloss", "(model: Model) -> (model: Model)", gloss,
     .help = "Makes whatever has no finish yet mirror the sky and the sun.",
     .example = "gloss(paint(sphere(frame()), #b02828))", .flags = OP_KEEPS_UNSHARED},
    {"glow", "(model: Model) -> (model: Model)", glow,
     .help = "Makes whatever has no finish yet show its colour at full strength, even in "
             "shadow. It lights nothing else.",
     .example = "glow(paint(sphere(frame()), #ffc840))", .flags = OP_KEEPS_UNSHARED},
    {"finish", "(model: Model, roughness: Float = 0.5, metalness: Float = 0) -> (model: Model)",
     finish,
     .help = "Gives whatever has no finish yet a roughness, from 0 for a mirror to 1, in tenths; "
             "and a metalness, from 0 to 1 in quarters. A metal mirrors in its own colour.",
     .example = "finish(paint(sphere(frame()), #e0b050), 0.3, 1)", .flags = OP_KEEPS_UNSHARED,
     .words = "metal rough shiny pbr"},
    {"bounds", "(model: Model) -> (frame: Frame)", bounds,
     .help = "The smallest world-aligned frame around the model; all zero if it is empty. A "
             "detail counts as its frame, and neither of its branches is evaluated.",
     .example = "size(bounds(line((0, 0, 0), (1, 2, 3))))", .flags = OP_MEASURES},
    {"detail", "(frame: Frame, feature: Float, coarse: Model, fine: Model) -> (model: Model)",
     .help = "fine where a thing of size feature covers a pixel or more, or with --detail "
             "SIZE, is at least that. Otherwise coarse. Only that branch is evaluated. The "
             "frame must enclose both.",
     .example = "detail(frame(), 0.1, cube(frame()), cylinder(frame()))", .flags = OP_DETAIL},
    {"block_size", "() -> (size: Float)", block_size,
     .help = "The edge of the octree block that is being filled, a power of two; or the SIZE"
             " of --detail SIZE.",
     .example = "block_size()", .flags = OP_READS_WORLD | OP_KNOWS_PLACE},
    {"block_frame", "() -> (frame: Frame)", block_frame,
     .help = "That block's cube. With --detail SIZE it lies at the origin.",
     .example = "size(block_frame())", .flags = OP_READS_WORLD | OP_KNOWS_PLACE},
    {"is fine", "(feature: Float) -> (result: Bool)", wants_fine,
     .flags = OP_INLINE | OP_READS_WORLD},
};

const struct op_family model_ops = {"Models", ops, COUNT_OF(ops)};
