/* Making, measuring and dividing frames. */
#include "src/ops/spatial.h"
#include "src/ops/table.h"

#include <inttypes.h>

static bool make_frame(struct op_call *call)
{
    const struct vec3 size = pin_vector(call, 0);
    const struct vec3 low =
        vec3_subtract(pin_vector(call, 1), vec3_multiply(size, pin_vector(call, 2)));
    return check_not_negative(call, "a frame's size", MIN(size.x, MIN(size.y, size.z))) &&
           give_frame(call, frame_aligned(low, size));
}

static bool extent(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    return give_float(call, frame->size.at[pin_axis(call, 1).index]);
}

static bool point(struct op_call *call)
{
    return give_vector(call, frame_point(pin(call, 0), pin_vector(call, 1)));
}

static bool split(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const double whole = frame->size.at[axis.index];
    double amount;
    if (!pin_metres(call, 2, whole, &amount))
        return false;
    amount = CLAMP(amount, 0, whole);
    struct frame *pieces = op_result(call);
    frame_slice(&pieces[0], frame, axis.index, axis.negative ? whole - amount : 0, amount);
    frame_slice(&pieces[1], frame, axis.index, axis.negative ? 0 : amount, whole - amount);
    return true;
}

/* The metres that one `fr` stands for. */
static double share_size(const struct length *sizes, size_t count, double whole, double gap)
{
    double left = whole - gap * ((double)count - 1);
    double shares = 0;
    for (size_t i = 0; i < count; i++) {
        const double fixed = fixed_metres(&sizes[i], whole);
        left -= sizes[i].shares == 0 ? MAX(fixed, 0) : fixed;
        shares += sizes[i].shares;
    }
    return left > 0 && shares > 0 ? left / shares : 0;
}

static bool divide(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const struct block *list = pin_list(call, 2);
    const struct length *sizes = (const struct length *)list->items;
    const double gap = pin_float(call, 3);
    const double whole = frame->size.at[axis.index];
    const double share = share_size(sizes, list->count, whole, gap);
    /* Overshooting by rounding alone cuts nothing off, so that equal pieces stay equal. */
    const double slack = whole * 0x1p-50 * ((double)list->count + 4);

    struct frame *pieces = give_list(call, list->count);
    double start = 0;
    for (size_t i = 0; i < list->count; i++) {
        double thickness = MAX(fixed_metres(&sizes[i], whole) + sizes[i].shares * share, 0);
        start = MIN(start, whole);
        if (start + thickness > whole + slack)
            thickness = whole - start;
        cut_piece(&pieces[i], frame, axis, start, thickness);
        if (!op_may_continue(call) || !check_frame(call, &pieces[i]))
            return false;
        start += thickness + gap;
    }
    return true;
}

static bool repeat(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    const struct axis axis = pin_axis(call, 1);
    const double about = pin_float(call, 2);
    const double gap = pin_float(call, 3);
    const double whole = frame->size.at[axis.index];
    size_t count;
    if (!count_pieces(call, whole, about, gap, &count))
        return false;
    const double thickness = MAX((whole - gap * ((double)count - 1)) / (double)count, 0);

    struct frame *pieces = give_list(call, count);
    for (size_t i = 0; i < count; i++) {
        cut_piece(&pieces[i], frame, axis, MIN((double)i * (thickness + gap), whole), thickness);
        if (!op_may_continue(call))
            return false;
    }
    return check_frame(call, &pieces[count - 1]);
}

static bool cells(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    struct frame cell = *frame;
    int64_t counts[3];
    double total = 1;
    for (uint32_t i = 0; i < 3; i++) {
        counts[i] = pin_int(call, i + 1);
        if (counts[i] < 1)
            return op_fail(call, "there must be at least 1 cell each way, not %" PRId64, counts[i]);
        cell.size.at[i] /= (double)counts[i];
        total *= (double)counts[i];
    }
    struct frame *next = give_list(call, (size_t)MIN(total, 0x1p62));
    for (int64_t z = 0; z < counts[2]; z++) {
        for (int64_t y = 0; y < counts[1]; y++) {
            for (int64_t x = 0; x < counts[0]; x++) {
                const struct vec3 place = vec3((double)x, (double)y, (double)z);
                *next = cell;
                next++->origin = frame_reach(frame, vec3_multiply(cell.size, place));
                if (!op_may_continue(call))
                    return false;
            }
        }
    }
    return true;
}

static bool sides(struct op_call *call)
{
    if (!check_not_negative(call, "a wall's depth", pin_float(call, 1)))
        return false;
    struct frame *walls = give_list(call, 4);
    for (int side = 0; side < 4; side++)
        walls[side] = frame_wall(pin(call, 0), side, pin_float(call, 1));
    return true;
}

static bool resize(struct op_call *call)
{
    const struct frame *frame = pin(call, 0);
    struct vec3 size;
    if (!pins_metres(call, &size))
        return false;
    struct frame *resized = op_result(call);
    size = vec3_max(size, vec3(0, 0, 0));
    frame_copy_axes(resized, frame);
    resized->origin =
        frame_reach(frame, vec3_multiply(vec3_subtract(frame->size, size), pin_vector(call, 4)));
    resized->size = size;
    return check_frame(call, resized);
}

static bool offset(struct op_call *call)
{
    struct frame moved = *(const struct frame *)pin(call, 0);
    struct vec3 distances;
    if (!pins_metres(call, &distances))
        return false;
    moved.origin = frame_reach(&moved, distances);
    return give_frame(call, moved);
}

static bool turn(struct op_call *call)
{
    const struct axis axis = pin_axis(call, 1);
    const double degrees = axis.negative ? -pin_float(call, 2) : pin_float(call, 2);
    return give_frame(call, frame_turned(pin(call, 0), axis.index, degrees, pin_vector(call, 3)));
}

static bool span(struct op_call *call)
{
    const struct vec3 from = pin_vector(call, 0);
    const struct vec3 to = pin_vector(call, 1);
    if (vec3_length(vec3_subtract(to, from)) == 0)
        return op_fail(call, "a span's two ends are the same point");
    return check_not_negative(call, "a span's width", pin_float(call, 2)) &&
           check_not_negative(call, "a span's depth", pin_float(call, 3)) &&
           give_frame(call, frame_between(from, to, pin_float(call, 2), pin_float(call, 3)));
}

static bool oriented(struct op_call *call)
{
    struct frame frame = {pin_vector(call, 0), {pin_vector(call, 1)}, pin_vector(call, 3)};
    frame.axes[2] = vec3_cross(frame.axes[0], pin_vector(call, 2));
    if (!(vec3_length(frame.axes[2]) > 0))
        return op_fail(call, "x and y must be two different directions");
    frame.axes[0] = vec3_unit(frame.axes[0]);
    frame.axes[2] = vec3_unit(frame.axes[2]);
    frame.axes[1] = vec3_cross(frame.axes[2], frame.axes[0]);
    return check_not_negative(call, "a frame's size",
                              MIN(frame.size.x, MIN(frame.size.y, frame.size.z))) &&
           (vec3_is_finite(frame.axes[1]) || op_fail_not_finite(call)) && give_frame(call, frame);
}

static bool direction(struct op_call *call)
{
    const struct axis axis = pin_axis(call, 1);
    return give_vector(call,
                       vec3_scale(pin_frame(call, 0)->axes[axis.index], axis.negative ? -1 : 1));
}

static bool to_world(struct op_call *call)
{
    return give_vector(call, frame_reach(pin(call, 0), pin_vector(call, 1)));
}

static bool to_local(struct op_call *call)
{
    return give_vector(call, frame_local(pin(call, 0), pin_vector(call, 1)));
}

static bool metres(struct op_call *call)
{
    double metres;
    return pin_metres(call, 2, pin_frame(call, 0)->size.at[pin_axis(call, 1).index], &metres) &&
           give_float(call, metres);
}

static bool overlaps(struct op_call *call)
{
    return give_int(call, frames_overlap(pin(call, 0), pin(call, 1)));
}

static const struct op ops[] = {
    {"frame",
     "(size: Vector = (1, 1, 1), at: Vector = (0, 0, 0), anchor: Vector = (0.5, 0.5, 0))"
     " -> (frame: Frame)",
     make_frame,
     .help = "A world-aligned frame. anchor is a point of it, in fractions of its size, and at is "
             "where that lies.",
     .example = "frame((2, 4, 6))"},
    {"size", "(frame: Frame) -> (size: Vector)", .help = "The frame's three sizes.",
     .example = "size(frame((2, 4, 6)))", .flags = OP_VIEW,
     .view_at = offsetof(struct frame, size)},
    {"extent", "(frame: Frame, axis: Axis) -> (extent: Float)", extent,
     .help = "The frame's size along one of its axes.", .example = "extent(frame((2, 4, 6)), Z)"},
    {"point", "(frame: Frame, anchor: Vector = (0.5, 0.5, 0.5)) -> (point: Vector)", point,
     .help = "The world position of a point given in fractions of the frame.",
     .example = "point(frame((2, 4, 6)), (1, 1, 1))"},
    {"direction", "(frame: Frame, axis: Axis) -> (direction: Vector)", direction,
     .help = "Where one of the frame's axes points in the world.",
     .example = "direction(turn(frame(), Z, 90), X)"},
    {"to_world", "(frame: Frame, local: Vector) -> (point: Vector)", to_world,
     .help = "The world position of a point given in metres from the frame's low corner, "
             "along its axes.",
     .example = "to_world(frame((2, 4, 6)), (1, 1, 1))"},
    {"to_local", "(frame: Frame, point: Vector) -> (local: Vector)", to_local,
     .help = "A world position in metres from the frame's low corner, along its axes.",
     .example = "to_local(frame((2, 4, 6)), (0, 0, 0))"},
    {"metres", "(frame: Frame, axis: Axis, length: Length) -> (metres: Float)", metres,
     .help = "What a Length comes to along one of the frame's axes.",
     .example = "metres(frame((2, 4, 6)), Y, 50% - 0.1)"},
    {"overlaps", "(a: Frame, b: Frame) -> (result: Bool)", overlaps,
     .help = "Whether two frames share some volume. Touching is not enough.",
     .example = "overlaps(frame(), frame(at: (0.9, 0, 0)))"},
    {"oriented",
     "(origin: Vector, x: Vector, y: Vector, size: Vector = (1, 1, 1)) -> (frame: "
     "Frame)",
     oriented,
     .help = "A frame from its low corner, with its X along x and its Y as near to y as it "
             "can be.",
     .example = "oriented((0, 0, 0), (2, 1, 0), (0, 1, 1), (2, 1, 0.3))"},
    {"split", "(frame: Frame, axis: Axis, amount: Length) -> (part: Frame, rest: Frame)", split,
     .help = "Cuts a part off the low side, or off the high side for a negative axis. The amount "
             "is kept within the frame.",
     .example = "split(frame(), -Z, 25%)"},
    {"divide", "(frame: Frame, axis: Axis, sizes: [Length], gap: Float = 0) -> (pieces: [Frame])",
     divide,
     .help = "One piece after another, of the given sizes. fr shares out what the other sizes and "
             "the gaps leave. Pieces are cut off at the frame's end, to nothing if need be.",
     .example = "divide(frame((4, 1, 1)), X, [0.5, 1fr, 2fr], 0.1)"},
    {"repeat", "(frame: Frame, axis: Axis, about: Float, gap: Float = 0) -> (pieces: [Frame])",
     repeat,
     .help = "Equal pieces that fill the frame, as near to about thick as they can be: "
             "max(1, round((extent + gap) / (about + gap) + 1e-9)) of them.",
     .example = "repeat(frame((4, 1, 1)), X, 0.7, 0.1)", .words = "array pattern tile duplicate"},
    {"cells", "(frame: Frame, nx: Int, ny: Int, nz: Int) -> (cells: [Frame])", cells,
     .help = "A grid of equal cells. x varies fastest, then y.",
     .example = "cells(frame((3, 2, 1)), 3, 2, 1)", .words = "array grid pattern"},
    {"sides", "(frame: Frame, depth: Float) -> (walls: [Frame])", sides,
     .help = "The four walls just inside the -Y, +X, +Y and -X faces, each of full length. A "
             "wall's X runs along it, its Y inward and its Z up.",
     .example = "sides(frame((3, 2, 1)), 0.2)"},
    {"resize",
     "(frame: Frame, x: Length = 100%, y: Length = 100%, z: Length = 100%,"
     " anchor: Vector = (0.5, 0.5, 0.5)) -> (frame: Frame)",
     resize, .help = "Gives the frame new sizes, never below 0. The anchor point stays in place.",
     .example = "resize(frame(), x: 50%, z: 100% + 1)"},
    {"offset", "(frame: Frame, x: Length = 0, y: Length = 0, z: Length = 0) -> (frame: Frame)",
     offset, .help = "Moves the frame along its own axes.", .example = "offset(frame(), z: 100%)"},
    {"turn",
     "(frame: Frame, axis: Axis, degrees: Float, anchor: Vector = (0.5, 0.5, 0.5))"
     " -> (frame: Frame)",
     turn, .help = "Turns the frame right-handedly about its own axis through the anchor point.",
     .example = "turn(frame(), Y, 20)"},
    {"span", "(from: Vector, to: Vector, width: Float, depth: Float = width) -> (frame: Frame)",
     span,
     .help = "A beam whose Z runs through its centre from one point to the other. Its X is level: "
             "along world Z cross its Z, or world X if the beam is vertical.",
     .example = "span((0, 0, 0), (2, 0, 1), 0.3)"},
};

const struct op_family frame_ops = {"Frames", ops, COUNT_OF(ops)};
