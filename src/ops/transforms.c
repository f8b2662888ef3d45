/* Moving, turning and scaling models, which copies no geometry. */
#include "src/ops/modelling.h"
#include "src/ops/table.h"

static bool translate(struct op_call *call)
{
    struct model *model = give_model(call, pin(call, 0));
    model_move(call->geometry, model, pin_vector(call, 1), call->use->unshared);
    return check_reach(call, &model->extent);
}

static const struct vec3 middle = {.x = 0.5, .y = 0.5, .z = 0.5};

static bool give_transformed(struct op_call *call, struct affine map)
{
    const double determinant = linear_determinant(&map.linear);
    if (!affine_is_finite(&map) || !isfinite(determinant))
        return op_fail_not_finite(call);
    if (determinant == 0)
        return op_fail(call, "this would flatten the model altogether; leave it some thickness");
    struct model *model = give_model(call, pin(call, 0));
    if (!bounds_is_empty(&model->extent)) {
        const struct bounds loose = bounds_mapped(&model->extent, &map);
        if (!check_reach(call, &loose))
            return false;
    }
    model_transform(call->geometry, model, (struct transform){.map = map}, call->use->unshared);
    /* Its bounds took a search, which can be long for millions of copies. */
    if (model->run_length == 0)
        call->fuel -= model->part && model->part->primitives > 1 << 18 ? 8192 : 256;
    return true;
}

static bool give_rotated(struct op_call *call, struct vec3 axis)
{
    return check_direction(call, &axis) &&
           give_transformed(
               call, affine_about(linear_rotation(axis, pin_float(call, 2)), pin_vector(call, 3)));
}

static bool rotate_about_axis(struct op_call *call)
{
    return give_rotated(call, axis_vector(pin_axis(call, 1)));
}

static bool rotate_about_vector(struct op_call *call)
{
    return give_rotated(call, pin_vector(call, 1));
}

static bool give_scaled(struct op_call *call, struct vec3 by)
{
    for (int i = 0; i < 3; i++)
        by.at[i] = by.at[i] == 0 ? 0x1p-40 : by.at[i];
    return give_transformed(call, affine_about(linear_scaling(by), pin_vector(call, 2)));
}

static bool scale_evenly(struct op_call *call)
{
    return give_scaled(call, vec3_scale(vec3(1, 1, 1), pin_float(call, 1)));
}

static bool scale_by_axis(struct op_call *call)
{
    return give_scaled(call, pin_vector(call, 1));
}

static struct affine pins_reflection(const struct op_call *call)
{
    const struct vec3 normal = pin_frame(call, 2)->axes[pin_axis(call, 1).index];
    struct linear map = linear_identity();
    for (int i = 0; i < 3; i++)
        map.columns[i] = vec3_step(map.columns[i], normal, -2 * normal.at[i]);
    return affine_about(map, frame_point(pin(call, 2), middle));
}

static bool mirror_model(struct op_call *call)
{
    return give_transformed(call, pins_reflection(call));
}

/* A frame is right-handed, so the axis that was most nearly reversed is turned back. */
static bool mirror_frame(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct affine map = pins_reflection(call);
    struct frame image = *frame;
    int most_reversed = 0;
    for (int i = 0; i < 3; i++) {
        image.axes[i] = linear_apply(&map.linear, frame->axes[i]);
        if (vec3_dot(image.axes[i], frame->axes[i]) <
            vec3_dot(image.axes[most_reversed], frame->axes[most_reversed]))
            most_reversed = i;
    }
    image.axes[most_reversed] = vec3_scale(image.axes[most_reversed], -1);
    frame_pin(&image, middle, affine_apply(&map, frame_point(frame, middle)));
    return give_frame(call, image);
}

static bool transform(struct op_call *call)
{
    return give_transformed(call, pin_affine(call, 1));
}

static bool move(struct op_call *call)
{
    return give_transformed(call, map_between(pin(call, 1), pin(call, 2), pin_int(call, 3)));
}

static bool fit_frame(struct op_call *call)
{
    return give_frame(call,
                      frame_fitted(pin_frame(call, 0)->size, pin(call, 1), pin_vector(call, 2)));
}

static bool fit_model(struct op_call *call)
{
    const struct frame own = frame_around(&((const struct model *)pin(call, 0))->extent);
    const struct frame target = frame_fitted(own.size, pin(call, 1), pin_vector(call, 2));
    return give_transformed(call, map_between(&own, &target, true));
}

static const struct op ops[] = {
    {"translate", "(model: Model, by: Vector) -> (model: Model)", translate,
     .help = "Moves the model in world space.",
     .example = "translate(wedge(frame()), (0.5, 0, 0.5))", .flags = OP_KEEPS_UNSHARED,
     .words = "instance copy position shift"},
    {"rotate",
     "(model: Model, axis: Axis, degrees: Float, about: Vector = (0, 0, 0)) -> "
     "(model: Model)",
     rotate_about_axis,
     .help = "Turns the model right-handedly about a world axis through a point.",
     .example = "rotate(wedge(frame()), Z, -60)", .flags = OP_KEEPS_UNSHARED},
    {"rotate",
     "(model: Model, axis: Vector, degrees: Float, about: Vector = (0, 0, 0)) -> "
     "(model: Model)",
     .function = rotate_about_vector, .flags = OP_KEEPS_UNSHARED},
    {"scale", "(model: Model, by: Float, about: Vector = (0, 0, 0)) -> (model: Model)",
     scale_evenly, .help = "Scales the model from a point, evenly or along each world axis.",
     .example = "scale(wedge(frame()), (2, 1, 0.5))", .flags = OP_KEEPS_UNSHARED},
    {"scale", "(model: Model, by: Vector, about: Vector = (0, 0, 0)) -> (model: Model)",
     .function = scale_by_axis, .flags = OP_KEEPS_UNSHARED},
    {"mirror", "(of: Frame, axis: Axis, about: Frame = frame((0, 0, 0))) -> (image: Frame)",
     mirror_frame,
     .help = "The mirror image of a frame or a model, in the plane through the middle of "
             "about that is square to its axis.",
     .example = "mirror(wedge(frame()), Y)", .words = "flip reflect symmetry"},
    {"mirror", "(of: Model, axis: Axis, about: Frame = frame((0, 0, 0))) -> (image: Model)",
     .function = mirror_model, .flags = OP_KEEPS_UNSHARED},
    {"transform", "(model: Model, matrix: Matrix) -> (model: Model)", transform,
     .help = "Applies a matrix to the model.",
     .example = "transform(cube(frame()), matrix((1, 0, 0), (0, 1, 0), (0.5, 0, 1)))",
     .flags = OP_KEEPS_UNSHARED},
    {"move", "(model: Model, from: Frame, to: Frame, stretch: Bool = true) -> (model: Model)", move,
     .help = "Carries a model that was built in one frame into another. Without stretch it "
             "keeps its size, and the middles of their bottoms meet.",
     .example = "move(wedge(frame()), frame(), span((0, 0, 0), (2, 0, 1), 0.6))",
     .flags = OP_KEEPS_UNSHARED, .words = "instance copy place"},
    {"fit", "(of: Frame, into: Frame, anchor: Vector = (0.5, 0.5, 0)) -> (fitted: Frame)",
     fit_frame,
     .help = "A frame or a model in its own proportions, as large as fits into a frame, and "
             "turned with it.",
     .example = "fit(frame((2, 2, 1)), frame())", .flags = OP_MEASURES},
    {"fit", "(of: Model, into: Frame, anchor: Vector = (0.5, 0.5, 0)) -> (fitted: Model)",
     .function = fit_model, .flags = OP_MEASURES},
};

const struct op_family transform_ops = {"Placing models", ops, COUNT_OF(ops)};
