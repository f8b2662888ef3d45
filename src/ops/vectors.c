/* Vectors, axes and Lengths: making them, measuring them and taking them apart. */
#include "src/maths/maths.h"
#include "src/ops/table.h"

static bool vector_of_pins(struct op_call *call)
{
    *(struct vec3 *)op_result(call) =
        vec3(pin_float(call, 0), pin_float(call, 1), pin_float(call, 2));
    return true;
}

static bool length(struct op_call *call)
{
    return give_float(call, vec3_length(pin_vector(call, 0)));
}

static bool distance(struct op_call *call)
{
    return give_float(call, vec3_length(vec3_subtract(pin_vector(call, 0), pin_vector(call, 1))));
}

static bool dot(struct op_call *call)
{
    return give_float(call, vec3_dot(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool cross(struct op_call *call)
{
    return give_vector(call, vec3_cross(pin_vector(call, 0), pin_vector(call, 1)));
}

static bool normalise(struct op_call *call)
{
    return give_vector(call, vec3_unit(pin_vector(call, 0)));
}

static bool angle(struct op_call *call)
{
    const struct vec3 a = vec3_unit(pin_vector(call, 0));
    const struct vec3 b = vec3_unit(pin_vector(call, 1));
    return give_float(call, maths_atan2(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)));
}

static bool polar(struct op_call *call)
{
    const double radius = pin_float(call, 0);
    const struct sine_cosine angle = maths_sine_cosine(pin_float(call, 1));
    return give_vector(call, vec3(radius * angle.cosine, radius * angle.sine, pin_float(call, 2)));
}

static bool to_polar(struct op_call *call)
{
    const struct vec3 v = pin_vector(call, 0);
    return give_vector(call, vec3(vec3_length(vec3(v.x, v.y, 0)), maths_atan2(v.y, v.x), v.z));
}

static bool axis(struct op_call *call)
{
    uint32_t index;
    const bool is_axis = pin_count(call, 0, "an axis's index", 0, 2, &index);
    *(struct axis *)op_result(call) = (struct axis){(int32_t)index, pin_int(call, 1) != 0};
    return is_axis;
}

static bool axis_index(struct op_call *call)
{
    int64_t *parts = op_result(call);
    parts[0] = pin_axis(call, 0).index;
    parts[1] = pin_axis(call, 0).negative;
    return true;
}

static bool terms(struct op_call *call)
{
    return give_vector(call, pin_vector(call, 0));
}

static const struct op ops[] = {
    {"length", "(vector: Vector) -> (length: Float)", length, .help = "How long a vector is.",
     .example = "length((3, 4, 0))"},
    {"distance", "(a: Vector, b: Vector) -> (distance: Float)", distance,
     .help = "How far apart two points are.", .example = "distance((1, 0, 0), (1, 3, 4))"},
    {"dot", "(a: Vector, b: Vector) -> (result: Float)", dot, .help = "The dot product.",
     .example = "dot((1, 2, 3), (4, 5, 6))"},
    {"cross", "(a: Vector, b: Vector) -> (result: Vector)", cross,
     .help = "The cross product, at right angles to both.",
     .example = "cross((1, 0, 0), (0, 1, 0))"},
    {"normalise", "(vector: Vector) -> (direction: Vector)", normalise,
     .help = "The same direction with length 1. The zero vector stays as it is.",
     .example = "normalise((0, 3, 4))"},
    {"angle", "(a: Vector, b: Vector) -> (degrees: Float)", angle,
     .help = "The angle between two directions, from 0 to 180.",
     .example = "angle((1, 0, 0), (1, 1, 0))"},
    {"polar", "(radius: Float, degrees: Float, z: Float = 0) -> (point: Vector)", polar,
     .help = "The point at a distance from the Z axis, an angle round from X, and a height.",
     .example = "polar(2, 90, 5)"},
    {"to_polar", "(point: Vector) -> (radius: Float, degrees: Float, z: Float)", to_polar,
     .help = "What polar would make the point from.", .example = "to_polar((0, 2, 5)).degrees"},
    {"axis", "(index: Int, negative: Bool = false) -> (axis: Axis)", axis,
     .help = "X, Y or Z for 0, 1 or 2.", .example = "axis(2, true)"},
    {"axis_index", "(axis: Axis) -> (index: Int, negative: Bool)", axis_index,
     .help = "What axis would make the Axis from.", .example = "axis_index(-Y)"},
    {"terms", "(length: Length) -> (metres: Float, percent: Float, shares: Float)", terms,
     .help = "The three parts of a Length.", .example = "terms(50% - 0.1).percent"},
    {"(x, y, z)", "(x: Float, y: Float, z: Float) -> (vector: Vector)", vector_of_pins,
     .flags = OP_INLINE},
    OP_MEMBER(".x", "Vector", 0),
    OP_MEMBER(".y", "Vector", 1),
    OP_MEMBER(".z", "Vector", 2),
};

const struct op_family vector_ops = {"Vectors, axes and lengths", ops, COUNT_OF(ops)};
