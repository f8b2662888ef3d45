/* Keys, curves and rotations. */
#include "src/maths/curve.h"
#include "src/maths/quaternion.h"
#include "src/ops/spatial.h"
#include "src/ops/table.h"

static bool key(struct op_call *call)
{
    double *made = op_result(call);
    int interpolation;
    if (!pin_word(call, 2, interpolation_names, &interpolation))
        return false;
    made[KEY_FRAME] = pin_float(call, 0);
    made[KEY_INTERPOLATION] = interpolation;
    memcpy(made + KEY_VALUES, pin(call, 1), type_bytes(call->use->second));
    return true;
}

ALWAYS_INLINE bool curve(struct op_call *call, size_t width)
{
    const struct block *list = pin_list(call, 0);
    const double *keys = (const double *)list->items;
    const size_t stride = KEY_VALUES + width;
    if (list->count == 0)
        return op_fail(call, "a curve needs a key");
    for (size_t i = stride; i < list->count * stride; i += stride)
        if (keys[i + KEY_FRAME] <= keys[i - stride + KEY_FRAME])
            return op_fail(call, "keys go in rising order of frames, but %g comes after %g",
                           keys[i + KEY_FRAME], keys[i - stride + KEY_FRAME]);
    call->fuel -= (int64_t)list->count;
    double values[4];
    curve_at(keys, list->count, width, pin_float(call, 1), values);
    return give_floats(call, values, width);
}

static bool float_curve(struct op_call *call)
{
    return curve(call, 1);
}

static bool vector_curve(struct op_call *call)
{
    return curve(call, 3);
}

static bool colour_curve(struct op_call *call)
{
    return curve(call, 4);
}

static bool give_rotation(struct op_call *call, struct linear map)
{
    *(struct rotation *)op_result(call) = (struct rotation){map, EULER_XYZ};
    return affine_is_finite(&(struct affine){.linear = map}) || op_fail_not_finite(call);
}

static bool euler(struct op_call *call)
{
    int order;
    if (!pin_word(call, 1, euler_order_names, &order))
        return false;
    *(struct rotation *)op_result(call) =
        rotation_of_angles(pin_vector(call, 0), (enum euler_order)order);
    return true;
}

static bool quaternion(struct op_call *call)
{
    const struct vec3 v = vec3(pin_float(call, 1), pin_float(call, 2), pin_float(call, 3));
    return give_rotation(call, quaternion_rotation((struct quaternion){pin_float(call, 0), v}));
}

static bool axis_angle(struct op_call *call)
{
    struct vec3 axis = pin_vector(call, 0);
    return check_direction(call, &axis) &&
           give_rotation(call, linear_rotation(axis, pin_float(call, 1)));
}

static const struct op ops[] = {
    {"key", "(at: Float, value: Float, interpolation: String = \"bezier\") -> (key: Key)", key,
     .help = "A value at an animation frame. From there to the next key a curve is "
             "\"bezier\", \"linear\" or \"constant\".",
     .example = "key(24, 3)"},
    {"key",
     "(at: Float, value: Vector, interpolation: String = \"bezier\") -> (key: "
     "VectorKey)",
     .function = key},
    {"key",
     "(at: Float, value: Colour, interpolation: String = \"bezier\") -> (key: "
     "ColourKey)",
     .function = key},
    {"curve", "(keys: [Key], at: Float = now()) -> (value: Float)", float_curve,
     .help = "The value at an animation frame, between keys in rising order. It is level "
             "beyond them, and never overshoots.",
     .example = "curve([key(1, 0), key(25, 3)], 13)"},
    {"curve", "(keys: [VectorKey], at: Float = now()) -> (value: Vector)",
     .function = vector_curve},
    {"curve", "(keys: [ColourKey], at: Float = now()) -> (value: Colour)",
     .function = colour_curve},
    {"euler", "(degrees: Vector, order: String = \"XYZ\") -> (rotation: Rotation)", euler,
     .help = "Turns about the fixed X, Y and Z, in some order. A Vector converts to this by "
             "itself.",
     .example = "euler((90, 0, 45), \"ZXY\")"},
    {"quaternion", "(w: Float, x: Float, y: Float, z: Float) -> (rotation: Rotation)", quaternion,
     .help = "The rotation of a quaternion of any length.", .example = "quaternion(1, 0, 0, 1)"},
    {"axis_angle", "(axis: Vector, degrees: Float) -> (rotation: Rotation)", axis_angle,
     .help = "A right-handed turn about a direction.", .example = "axis_angle((1, 1, 1), 120)"},
};

const struct op_family animation_ops = {"Animation", ops, COUNT_OF(ops)};
