/* Making vectors, colours and matrices, and reading their members. */
#include "src/ops/table.h"

static bool vector_of_pins(struct op_call *call)
{
    *(struct vec3 *)op_result(call) =
        vec3(pin_float(call, 0), pin_float(call, 1), pin_float(call, 2));
    return true;
}

static bool colour_of_pins(struct op_call *call)
{
    struct colour *colour = op_result(call);
    for (uint32_t i = 0; i < 4; i++)
        colour->channels[i] = CLAMP(pin_float(call, i), 0, 1);
    return true;
}

static bool give_placement(struct op_call *call, const struct frame *frame)
{
    struct matrix *matrix = op_result(call);
    *matrix = (struct matrix){.rows[3][3] = 1};
    for (int row = 0; row < 3; row++) {
        for (int axis = 0; axis < 3; axis++)
            matrix->rows[row][axis] = frame->axes[axis].at[row] * frame->size.at[axis];
        matrix->rows[row][3] = frame->origin.at[row];
    }
    return true;
}

static bool identity(struct op_call *call)
{
    const struct frame unit = frame_aligned(vec3(0, 0, 0), vec3(1, 1, 1));
    return give_placement(call, &unit);
}

static bool placement(struct op_call *call)
{
    return give_placement(call, pin(call, 0));
}

static bool unwired(struct op_call *call)
{
    return op_fail(call, "this pin is not wired yet");
}

#define MEMBER(name, type, index)                                                \
    {                                                                            \
        name, "(of: " type ") -> (member: Float)", .flags = OP_INLINE | OP_VIEW, \
                                                   .view_at = (index)*WORD       \
    }

static const struct op ops[] = {
    {"rgb", "(r: Float, g: Float, b: Float, a: Float = 1) -> (colour: Colour)", colour_of_pins,
     .help = "An sRGB colour from its channels and its opacity, each kept within 0..1.",
     .example = "rgb(1, 0.5, 0)"},
    {"identity", "() -> (matrix: Matrix)", identity, .help = "The matrix that changes nothing.",
     .example = "identity()"},
    {"placement", "(frame: Frame) -> (matrix: Matrix)", placement,
     .help = "The matrix that takes the unit cube, from (0, 0, 0) to (1, 1, 1), onto the frame.",
     .example = "placement(frame((2, 4, 6))) * (1, 1, 1)"},
    {"(x, y, z)", "(x: Float, y: Float, z: Float) -> (vector: Vector)", vector_of_pins,
     .flags = OP_INLINE},
    {"?", "() -> (value: T)", unwired, .flags = OP_INLINE},
    MEMBER(".x", "Vector", 0),
    MEMBER(".y", "Vector", 1),
    MEMBER(".z", "Vector", 2),
    MEMBER(".r", "Colour", 0),
    MEMBER(".g", "Colour", 1),
    MEMBER(".b", "Colour", 2),
    MEMBER(".a", "Colour", 3),
};

const struct op_family compound_ops = {"Colours and matrices", ops, COUNT_OF(ops)};
