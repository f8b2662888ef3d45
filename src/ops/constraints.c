/* The operators that make constraints. Each has the influence as its last pin. */
#include "src/ops/object.h"
#include "src/ops/table.h"

static const char *const mixings[] = {"replace", "before", "after", NULL};

/* Starts the result, and points the sink at it. A target is the first pin. */
static struct constraint *begin_rule(struct op_call *call, enum constraint_kind kind,
                                     struct settings_sink *sink)
{
    struct rule *rule = ARENA_NEW(&call->geometry->parts, struct rule);
    rule->constraint.kind = kind;
    rule->target = kind < LIMIT_LOCATION || kind > LIMIT_SCALE ? pin_pointer(call, 0) : NULL;
    *sink = (struct settings_sink){call, &rule->constraint, &rule->drivers};
    take_setting(sink, call->use->operand_count - 1, TYPE_FLOAT, &rule->constraint.influence);
    *(const struct rule **)op_result(call) = rule;
    return &rule->constraint;
}

static void take_axis(struct constraint *constraint, struct axis axis)
{
    constraint->axis = (uint8_t)axis.index;
    constraint->signs[axis.index] = axis.negative ? -1 : 1;
}

static bool copy_axes(struct op_call *call, enum constraint_kind kind)
{
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, kind, &sink);
    const struct block *axes = pin_list(call, 1);
    for (size_t i = 0; i < axes->count; i++)
        take_axis(constraint, ((const struct axis *)axes->items)[i]);
    if (kind == COPY_ROTATION)
        return pin_word(call, 2, mixings, &constraint->mode);
    constraint->mode = (int)pin_int(call, 2);
    return true;
}

static bool copy_location(struct op_call *call)
{
    return copy_axes(call, COPY_LOCATION);
}

static bool copy_rotation(struct op_call *call)
{
    return copy_axes(call, COPY_ROTATION);
}

static bool copy_scale(struct op_call *call)
{
    return copy_axes(call, COPY_SCALE);
}

static bool copy_transforms(struct op_call *call)
{
    struct settings_sink sink;
    return pin_word(call, 1, mixings, &begin_rule(call, COPY_TRANSFORMS, &sink)->mode);
}

static bool track(struct op_call *call, enum constraint_kind kind)
{
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, kind, &sink);
    take_axis(constraint, pin_axis(call, 1));
    if (kind == DAMPED_TRACK)
        return true;
    constraint->kept_axis = (uint8_t)pin_axis(call, 2).index;
    if (kind == TRACK_TO && pin_axis(call, 2).negative)
        return op_fail(call, "the axis that points up is X, Y or Z, without a minus");
    return constraint->kept_axis != constraint->axis ||
           op_fail(call, "the axis that is aimed cannot also be the one that is %s",
                   kind == TRACK_TO ? "up" : "locked");
}

static bool track_to(struct op_call *call)
{
    return track(call, TRACK_TO);
}

static bool damped_track(struct op_call *call)
{
    return track(call, DAMPED_TRACK);
}

static bool locked_track(struct op_call *call)
{
    return track(call, LOCKED_TRACK);
}

static bool limit(struct op_call *call, enum constraint_kind kind)
{
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, kind, &sink);
    for (uint32_t i = 0; i < 2; i++)
        take_setting(&sink, i, TYPE_VECTOR, &constraint->limits[i]);
    return true;
}

static bool limit_location(struct op_call *call)
{
    return limit(call, LIMIT_LOCATION);
}

static bool limit_rotation(struct op_call *call)
{
    return limit(call, LIMIT_ROTATION);
}

static bool limit_scale(struct op_call *call)
{
    return limit(call, LIMIT_SCALE);
}

static bool limit_distance(struct op_call *call)
{
    static const char *const modes[] = {"inside", "outside", "surface", NULL};
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, LIMIT_DISTANCE, &sink);
    take_setting(&sink, 1, TYPE_FLOAT, &constraint->distance);
    return pin_word(call, 2, modes, &constraint->mode);
}

static bool limit_floor(struct op_call *call)
{
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, LIMIT_FLOOR, &sink);
    take_axis(constraint, pin_axis(call, 1));
    take_setting(&sink, 2, TYPE_FLOAT, &constraint->distance);
    constraint->mode = (int)pin_int(call, 3);
    return true;
}

static bool child_of(struct op_call *call)
{
    struct settings_sink sink;
    struct constraint *constraint = begin_rule(call, CHILD_OF, &sink);
    take_setting(&sink, 1, TYPE_MATRIX, &constraint->inverse);
    return true;
}

static const struct op ops[] = {
    {"copy_location",
     "(target: Object, axes: [Axis] = [X, Y, Z], offset: Bool = false, influence: "
     "Float = 1) -> (constraint: Constraint)",
     copy_location,
     .help = "Takes the target's place on some axes, negated on those with a minus. With "
             "offset, it adds its own. Every constraint works in world space, and an "
             "influence from 0 to 1 blends it in.",
     .example = "copy_location(object(), [X, -Y])", .flags = OP_OF_SCENE},
    {"copy_rotation",
     "(target: Object, axes: [Axis] = [X, Y, Z], mix: String = \"replace\", "
     "influence: Float = 1) -> (constraint: Constraint)",
     copy_rotation,
     .help = "Takes the target's Euler angles about some axes, negated for a minus. They "
             "\"replace\" its own rotation, or multiply it from \"before\" or \"after\".",
     .example = "copy_rotation(object(), [Z])", .flags = OP_OF_SCENE},
    {"copy_scale",
     "(target: Object, axes: [Axis] = [X, Y, Z], offset: Bool = false, influence: "
     "Float = 1) -> (constraint: Constraint)",
     copy_scale,
     .help = "Takes the target's scale on some axes. With offset, it multiplies its own.",
     .example = "copy_scale(object())", .flags = OP_OF_SCENE},
    {"copy_transforms",
     "(target: Object, mix: String = \"replace\", influence: Float = 1) -> "
     "(constraint: Constraint)",
     copy_transforms,
     .help = "The target's whole matrix, to \"replace\" its own or to multiply it from "
             "\"before\" or \"after\".",
     .example = "copy_transforms(object(), influence: 0.5)", .flags = OP_OF_SCENE},
    {"track_to",
     "(target: Object, axis: Axis = -Z, up: Axis = Y, influence: Float = 1) -> "
     "(constraint: Constraint)",
     track_to,
     .help = "Aims one axis at the target, with another as near to the world's Z as it can "
             "be.",
     .example = "track_to(object())", .flags = OP_OF_SCENE},
    {"damped_track",
     "(target: Object, axis: Axis = Y, influence: Float = 1) -> (constraint: "
     "Constraint)",
     damped_track, .help = "Aims an axis at the target by the least turn.",
     .example = "damped_track(object())", .flags = OP_OF_SCENE},
    {"locked_track",
     "(target: Object, axis: Axis = Y, lock: Axis = Z, influence: Float = 1) -> "
     "(constraint: Constraint)",
     locked_track,
     .help = "Aims an axis as near to the target as it gets by turning about another.",
     .example = "locked_track(object())", .flags = OP_OF_SCENE},
    {"limit_location",
     "(low: Vector = (-1e30, -1e30, -1e30), high: Vector = (1e30, 1e30, 1e30), "
     "influence: Float = 1) -> (constraint: Constraint)",
     limit_location, .help = "Keeps its place between two corners.",
     .example = "limit_location(high: (5, 5, 2))", .flags = OP_OF_SCENE},
    {"limit_rotation",
     "(low: Vector = (-1e30, -1e30, -1e30), high: Vector = (1e30, 1e30, 1e30), "
     "influence: Float = 1) -> (constraint: Constraint)",
     limit_rotation, .help = "Keeps its Euler angles between two sets.",
     .example = "limit_rotation((-30, 0, -90), (30, 0, 90))", .flags = OP_OF_SCENE},
    {"limit_scale",
     "(low: Vector = (-1e30, -1e30, -1e30), high: Vector = (1e30, 1e30, 1e30), "
     "influence: Float = 1) -> (constraint: Constraint)",
     limit_scale, .help = "Keeps its scale between two others.",
     .example = "limit_scale(high: (2, 2, 2))", .flags = OP_OF_SCENE},
    {"limit_distance",
     "(target: Object, distance: Float = 1, mode: String = \"inside\", influence: "
     "Float = 1) -> (constraint: Constraint)",
     limit_distance,
     .help = "Keeps it \"inside\", \"outside\" or on the \"surface\" of a sphere around the "
             "target.",
     .example = "limit_distance(object(), 3)", .flags = OP_OF_SCENE},
    {"limit_floor",
     "(target: Object, axis: Axis = Z, offset: Float = 0, use_rotation: Bool = "
     "false, influence: Float = 1) -> (constraint: Constraint)",
     limit_floor,
     .help = "Keeps it on the side of a plane that the axis points to. The plane lies offset"
             " along that axis from the target: the world's axis, or with use_rotation the "
             "target's.",
     .example = "limit_floor(world(), Z, 0.5)", .flags = OP_OF_SCENE},
    {"child_of",
     "(target: Object, inverse: Matrix = identity(), influence: Float = 1) -> "
     "(constraint: Constraint)",
     child_of, .help = "Moves with the target as with a parent.",
     .example = "child_of(object(), influence: 0.5)", .flags = OP_OF_SCENE},
};

const struct op_family constraint_ops = {"Constraints", ops, COUNT_OF(ops)};
