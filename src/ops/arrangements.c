/* Frames from frames: margins, faces, corners, copies and alignments. */
#include "src/mesh/path.h"
#include "src/ops/spatial.h"
#include "src/ops/table.h"

enum { MOST_COPIES = 1000000000 };

static const struct vec3 middle = {.x = 0.5, .y = 0.5, .z = 0.5};

static struct frame resized(const struct frame *frame, struct vec3 size, struct vec3 anchor)
{
    struct frame result = *frame;
    result.size = vec3_max(size, vec3(0, 0, 0));
    result.origin =
        frame_reach(frame, vec3_multiply(vec3_subtract(frame->size, result.size), anchor));
    return result;
}

static bool inset(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    struct vec3 margins;
    return pins_metres(call, &margins) &&
           give_frame(call, resized(frame, vec3_step(frame->size, margins, -2), middle));
}

static bool shrink(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const double whole = frame->size.at[axis.index];
    double amount;
    if (!pin_metres(call, 2, whole, &amount))
        return false;
    amount = CLAMP(amount, 0, whole / 2);
    struct frame *pieces = op_result(call);
    cut_piece(&pieces[0], frame, axis, amount, whole - 2 * amount);
    cut_piece(&pieces[1], frame, axis, 0, amount);
    cut_piece(&pieces[2], frame, axis, whole - amount, amount);
    return true;
}

static bool extend(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const double whole = frame->size.at[axis.index];
    double amount;
    if (!pin_metres(call, 2, whole, &amount) || !check_not_negative(call, "an extension", amount))
        return false;
    struct frame *pieces = op_result(call);
    cut_piece(&pieces[0], frame, axis, 0, whole + amount);
    cut_piece(&pieces[1], frame, axis, whole, amount);
    return check_frame(call, &pieces[0]);
}

static struct frame face_of(const struct frame *frame, struct axis axis, double depth)
{
    struct frame face = *frame;
    if (axis.index == 2 && axis.negative) {
        face = frame_reoriented(frame, 0, 2);
    } else if (axis.index != 2) {
        const int quarters = axis.index == 0 ? (axis.negative ? 3 : 1) : (axis.negative ? 0 : 2);
        face = frame_reoriented(frame, 2, quarters);
        face = frame_reoriented(&face, 0, 1);
    }
    struct frame slab;
    frame_slice(&slab, &face, 2, face.size.z + MIN(depth, 0), fabs(depth));
    return slab;
}

static bool face(struct op_call *call)
{
    return give_frame(call, face_of(pin(call, 0), pin_axis(call, 1), pin_float(call, 2)));
}

static bool faces(struct op_call *call)
{
    struct frame *all = give_list(call, 6);
    for (int i = 0; i < 6; i++) {
        all[i] = face_of(pin(call, 0), (struct axis){i / 2, i % 2 == 0}, pin_float(call, 1));
        if (!check_frame(call, &all[i]))
            return false;
    }
    return true;
}

static bool corners(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    struct vec3 size;
    if (!pins_metres(call, &size))
        return false;
    const size_t count = size.z == frame->size.z ? 4 : 8;
    struct frame *all = give_list(call, count);
    for (size_t i = 0; i < count; i++) {
        all[i] = resized(frame, size, vec3(i % 4 == 1 || i % 4 == 2, i % 4 >= 2, i >= 4));
        if (!check_frame(call, &all[i]))
            return false;
    }
    return true;
}

static bool reorient(struct op_call *call)
{
    const struct axis axis = pin_axis(call, 1);
    const int64_t quarters = pin_int(call, 2) % 4;
    return give_frame(
        call, frame_reoriented(pin(call, 0), axis.index, axis.negative ? -quarters : quarters));
}

static bool diagonal(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const int first = (axis.index + 1) % 3;
    const int second = (axis.index + 2) % 3;
    const struct vec3 run =
        vec3_step(vec3_scale(frame->axes[second], frame->size.at[second]), frame->axes[first],
                  axis.negative ? -frame->size.at[first] : frame->size.at[first]);
    struct frame beam = {
        .size = vec3(frame->size.at[axis.index], pin_float(call, 2), vec3_length(run))};
    beam.axes[0] = frame->axes[axis.index];
    beam.axes[2] = beam.size.z > 0 ? vec3_unit(run) : frame->axes[second];
    beam.axes[1] = vec3_cross(beam.axes[2], beam.axes[0]);
    frame_pin(&beam, middle, frame_point(frame, middle));
    return check_not_negative(call, "a diagonal's width", beam.size.y) && give_frame(call, beam);
}

static bool align(struct op_call *call)
{
    struct frame moved = *pin_frame(call, 0);
    frame_pin(&moved, pin_vector(call, 2), frame_point(pin(call, 1), pin_vector(call, 3)));
    return give_frame(call, moved);
}

static bool radial(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct frame *about = pin(call, 3);
    const double degrees = pin_float(call, 2);
    uint32_t count;
    if (!pin_count(call, 1, "the number of copies", 0, MOST_COPIES, &count))
        return false;
    const double step = degrees / (fabs(degrees) == 360 ? count : fmax(count - 1.0, 1));
    struct frame *copies = give_list(call, count);
    for (uint32_t i = 0; i < count; i++) {
        const struct affine turn =
            affine_about(linear_rotation(about->axes[2], step * i), frame_point(about, middle));
        copies[i] = (struct frame){affine_apply(&turn, frame->origin), .size = frame->size};
        for (int axis = 0; axis < 3; axis++)
            copies[i].axes[axis] = linear_apply(&turn.linear, frame->axes[axis]);
        if (!op_may_continue(call) || !check_frame(call, &copies[i]))
            return false;
    }
    return true;
}

static struct frame frame_on_leg(const struct path_leg *leg, double distance, struct vec3 size,
                                 bool upright)
{
    const struct vec3 heading = leg->axes.columns[2];
    struct frame frame = {.size = size};
    frame.axes[1] = vec3_level_across(heading);
    frame.axes[2] = upright ? vec3(0, 0, 1) : vec3_cross(heading, frame.axes[1]);
    frame.axes[0] = vec3_cross(frame.axes[1], frame.axes[2]);
    frame_pin(&frame, vec3(0.5, 0.5, 0), vec3_step(leg->start, heading, distance - leg->distance));
    return frame;
}

static bool space_along(struct op_call *call, const struct path *path, uint32_t count)
{
    const double step = path->length / (path->closed ? count : fmax(count - 1.0, 1));
    const struct path_leg *leg = path->legs;
    struct frame *frames = give_list(call, count);
    for (uint32_t i = 0; i < count; i++) {
        while (leg + 1 < path->legs + path->count && leg[1].distance <= step * i)
            leg++;
        frames[i] = frame_on_leg(leg, step * i, pin_vector(call, 2), pin_int(call, 4));
        if (!op_may_continue(call) || !check_frame(call, &frames[i]))
            return false;
    }
    return true;
}

static bool along(struct op_call *call)
{
    const struct block *points = pin_list(call, 0);
    const struct vec3 size = pin_vector(call, 2);
    uint32_t count;
    if (!pin_count(call, 1, "the number of frames", 0, MOST_COPIES, &count) ||
        !check_not_negative(call, "a frame's size", MIN(size.x, MIN(size.y, size.z))))
        return false;
    const struct path path = path_through(&call->scratch, (const struct vec3 *)points->items,
                                          points->count, pin_int(call, 3));
    const bool spaced = path.count > 0 ? space_along(call, &path, count)
                                       : op_fail(call, "a path needs two different points");
    arena_free(&call->scratch);
    return spaced;
}

static struct frame *give_frames(struct op_call *call, size_t output, size_t count)
{
    struct block *list = block_new(&call->heap, op_scope(call), count, sizeof(struct frame));
    ((struct block **)op_result(call))[output] = list;
    return (struct frame *)list->items;
}

static bool spaced(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const double whole = frame->size.at[axis.index];
    const double spacer = pin_float(call, 3);
    const double first = CLAMP(pin_float(call, 4), 0, whole);
    const double last = CLAMP(pin_float(call, 5), 0, whole - first);
    const double between = whole - first - last;
    size_t count;
    if (!check_not_negative(call, "a spacer's size", spacer) ||
        !check_not_negative(call, "an item's size", pin_float(call, 2)) ||
        !count_pieces(call, between, pin_float(call, 2), spacer, &count))
        return false;
    count -= count > 1 && spacer * ((double)count - 1) > between;
    const double thickness = MAX((between - spacer * ((double)count - 1)) / (double)count, 0);
    struct frame *items = give_frames(call, 0, count);
    struct frame *spacers = give_frames(call, 1, count - 1);
    struct frame *caps = give_frames(call, 2, (size_t)(first > 0) + (last > 0));
    for (size_t i = 0; i < count; i++) {
        const double start = first + (double)i * (thickness + spacer);
        cut_piece(&items[i], frame, axis, start, thickness);
        if (i > 0)
            cut_piece(&spacers[i - 1], frame, axis, start - spacer, spacer);
        if (!op_may_continue(call))
            return false;
    }
    if (first > 0)
        cut_piece(caps++, frame, axis, 0, first);
    if (last > 0)
        cut_piece(caps, frame, axis, whole - last, last);
    return true;
}

static const struct op ops[] = {
    {"inset", "(frame: Frame, x: Length, y: Length = x, z: Length = 0) -> (frame: Frame)", inset,
     .help = "Takes a margin off both sides along each axis. A negative one adds it.",
     .example = "inset(frame(), 0.2)"},
    {"shrink",
     "(frame: Frame, axis: Axis, amount: Length) -> (middle: Frame, first: Frame, "
     "last: Frame)",
     shrink, .help = "Cuts the same amount off both ends.", .example = "shrink(frame(), Z, 20%)"},
    {"extend", "(frame: Frame, axis: Axis, amount: Length) -> (whole: Frame, extra: Frame)", extend,
     .help = "Makes the frame longer in the axis's direction. extra is just what was added.",
     .example = "extend(frame(), Z, 0.3).extra"},
    {"spaced",
     "(frame: Frame, axis: Axis, about: Float, spacer: Float, cap: Float = spacer, "
     "last_cap: Float = cap) -> (items: [Frame], spacers: [Frame], caps: [Frame])",
     spaced,
     .help = "A cap at each end, and between them as many equal items as fit best, with a "
             "spacer between each two: a fence's panels, posts and end posts. A cap of size "
             "0 is left out.",
     .example = "spaced(frame((4, 0.2, 1)), X, 1, 0.1, 0.3).spacers"},
    {"face", "(frame: Frame, axis: Axis, depth: Float = 0) -> (frame: Frame)", face,
     .help = "A slab on the face that the axis points to, or under it for a negative depth. "
             "Its Z points out. On a side, its Y is the frame's Z.",
     .example = "face(frame(), X, 0.2)"},
    {"faces", "(frame: Frame, depth: Float = 0) -> (faces: [Frame])", faces,
     .help = "The six faces: -X, X, -Y, Y, -Z and Z.", .example = "faces(frame(), 0.1)"},
    {"corners",
     "(frame: Frame, x: Length, y: Length = x, z: Length = 100%) -> (corners: "
     "[Frame])",
     corners,
     .help = "Frames of the given size inside the corners, anticlockwise from the low one: "
             "four posts if they have the full height, else four below and four above.",
     .example = "corners(frame((2, 1, 1)), 0.2)"},
    {"reorient", "(frame: Frame, axis: Axis, quarters: Int = 1) -> (frame: Frame)", reorient,
     .help = "The same box with its axes turned by quarter turns about one of them. So "
             "reorient(f, Y) has its Z along f's X, for a cylinder that lies down.",
     .example = "reorient(frame((2, 1, 1)), Y)"},
    {"diagonal", "(frame: Frame, axis: Axis, width: Float) -> (frame: Frame)", diagonal,
     .help = "A brace whose Z runs from edge to opposite edge, as seen along the axis. A "
             "negative axis takes the other diagonal.",
     .example = "diagonal(frame((2, 0.2, 1)), Y, 0.15)"},
    {"align",
     "(frame: Frame, to: Frame, anchor: Vector = (0.5, 0.5, 0), to_anchor: Vector = "
     "anchor) -> (frame: Frame)",
     align, .help = "Moves the frame so that its anchor lies on a point of the other.",
     .example = "align(frame((0.4, 0.4, 0.4)), frame(), (1, 0, 0), (1, 0, 1))"},
    {"radial",
     "(frame: Frame, count: Int, degrees: Float = 360, about: Frame = frame((0, 0, "
     "0))) -> (frames: [Frame])",
     radial,
     .help = "Copies of the frame, turned about the Z through the middle of another: evenly "
             "round a full turn, or else from 0 to degrees.",
     .example = "radial(frame((0.6, 0.2, 0.3), (1, 0, 0)), 9)",
     .words = "array circular polar pattern"},
    {"along",
     "(path: [Vector], count: Int, size: Vector = (1, 1, 1), closed: Bool = false, "
     "upright: Bool = true) -> (frames: [Frame])",
     along,
     .help = "Frames that stand on a path at equal distances from its start to its end, with"
             " their X along it. Unless they are upright they follow its slope.",
     .example = "along([(0, 0, 0), (2, 0, 0), (3, 2, 1)], 7, (0.4, 0.2, 0.5))",
     .words = "array path pattern"},
};

const struct op_family arrangement_ops = {"Arranging frames", ops, COUNT_OF(ops)};
