/* Making matrices and taking them apart. */
#include "src/ops/spatial.h"
#include "src/ops/table.h"

static bool identity(struct op_call *call)
{
    return give_affine(call, affine_moving(vec3(0, 0, 0)));
}

static bool matrix(struct op_call *call)
{
    return give_affine(
        call, (struct affine){{{pin_vector(call, 0), pin_vector(call, 1), pin_vector(call, 2)}},
                              pin_vector(call, 3)});
}

static bool columns(struct op_call *call)
{
    *(struct affine *)op_result(call) = pin_affine(call, 0);
    return true;
}

static bool translation(struct op_call *call)
{
    return give_affine(call, affine_moving(pin_vector(call, 0)));
}

static bool give_rotation(struct op_call *call, struct vec3 axis)
{
    return check_direction(call, &axis) &&
           give_affine(call, (struct affine){.linear = linear_rotation(axis, pin_float(call, 1))});
}

static bool rotation_about_axis(struct op_call *call)
{
    return give_rotation(call, axis_vector(pin_axis(call, 0)));
}

static bool rotation_about_vector(struct op_call *call)
{
    return give_rotation(call, pin_vector(call, 0));
}

static bool scaling(struct op_call *call)
{
    return give_affine(call, (struct affine){.linear = linear_scaling(pin_vector(call, 0))});
}

static bool invert(struct op_call *call)
{
    const struct affine map = pin_affine(call, 0);
    if (linear_determinant(&map.linear) == 0)
        return op_fail(call, "this matrix flattens space, so it has no inverse");
    return give_affine(call, affine_inverse(&map));
}

static bool placement(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct linear axes = frame_axes(frame);
    return give_affine(call, (struct affine){linear_scaled(&axes, frame->size), frame->origin});
}

static bool to_frame(struct op_call *call)
{
    struct affine map = pin_affine(call, 0);
    struct vec3 *c = map.linear.columns;
    if (linear_determinant(&map.linear) < 0) {
        map.move = vec3_add(map.move, c[0]);
        c[0] = vec3_scale(c[0], -1);
    }
    /* A flat frame has a column of zeros, and the other two still tell its axes. */
    for (int first = 0; first < 3; first++) {
        const int second = (first + 1) % 3;
        const int third = (first + 2) % 3;
        struct frame frame = {map.move, .size = linear_sizes(&map.linear)};
        frame.axes[first] = vec3_unit(c[first]);
        frame.axes[third] = vec3_unit(vec3_cross(frame.axes[first], c[second]));
        frame.axes[second] = vec3_cross(frame.axes[third], frame.axes[first]);
        if (vec3_length(frame.axes[second]) > 0.5)
            return give_frame(call, frame);
    }
    return op_fail(call, "this matrix has no two different directions to make a frame from");
}

static const struct op ops[] = {
    {"identity", "() -> (matrix: Matrix)", identity,
     .help = "The matrix that changes nothing. a * b applies b first, and matrix * vector "
             "applies it to a point.",
     .example = "identity()"},
    {"matrix",
     "(x: Vector, y: Vector, z: Vector, origin: Vector = (0, 0, 0)) -> (matrix: "
     "Matrix)",
     matrix, .help = "The matrix that takes the three axes and the origin to these.",
     .example = "matrix((1, 0, 0), (0, 1, 0), (0.5, 0, 1)) * (0, 0, 2)"},
    {"columns", "(matrix: Matrix) -> (x: Vector, y: Vector, z: Vector, origin: Vector)", columns,
     .help = "What matrix would make it from.", .example = "columns(rotation(Z, 90)).x"},
    {"translation", "(by: Vector) -> (matrix: Matrix)", translation,
     .help = "The matrix that moves.", .example = "translation((1, 2, 3)) * (1, 1, 1)"},
    {"rotation", "(axis: Axis, degrees: Float) -> (matrix: Matrix)", rotation_about_axis,
     .help = "The matrix that turns right-handedly about an axis through the origin.",
     .example = "rotation(Z, 90) * (1, 0, 0)"},
    {"rotation", "(axis: Vector, degrees: Float) -> (matrix: Matrix)",
     .function = rotation_about_vector},
    {"scaling", "(by: Vector) -> (matrix: Matrix)", scaling,
     .help = "The matrix that scales along each axis.",
     .example = "scaling((2, 3, 4)) * (1, 1, 1)"},
    {"invert", "(matrix: Matrix) -> (matrix: Matrix)", invert,
     .help = "The matrix that undoes this one.",
     .example = "invert(translation((1, 2, 3))) * (0, 0, 0)"},
    {"placement", "(frame: Frame) -> (matrix: Matrix)", placement,
     .help = "The matrix that takes the unit cube, from (0, 0, 0) to (1, 1, 1), onto the "
             "frame.",
     .example = "placement(frame((2, 4, 6))) * (1, 1, 1)"},
    {"to_frame", "(matrix: Matrix) -> (frame: Frame)", to_frame,
     .help = "Where the matrix takes the unit cube, without any shear or mirroring.",
     .example = "size(to_frame(rotation(Z, 30) * scaling((2, 3, 4))))"},
};

const struct op_family matrix_ops = {"Matrices", ops, COUNT_OF(ops)};
