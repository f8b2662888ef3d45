/* What the operators on frames and matrices share. */
#ifndef CORBEL_OPS_SPATIAL_H
#define CORBEL_OPS_SPATIAL_H

#include "src/ops/op.h"

static inline bool check_frame(struct op_call *call, const struct frame *frame)
{
    return vec3_is_finite(vec3_add(frame->origin, frame->size)) || op_fail_not_finite(call);
}

static inline bool give_frame(struct op_call *call, struct frame frame)
{
    *(struct frame *)op_result(call) = frame;
    return check_frame(call, &frame);
}

static inline bool check_not_negative(struct op_call *call, const char *what, double value)
{
    return value >= 0 || op_fail(call, "%s cannot be negative, but it is %g", what, value);
}

static inline double fixed_metres(const struct length *length, double extent)
{
    return length->metres + extent * (length->percent / 100);
}

static inline bool pin_metres(struct op_call *call, uint32_t index, double extent, double *metres)
{
    const struct length *length = pin(call, index);
    *metres = fixed_metres(length, extent);
    if (UNLIKELY(length->shares != 0)) {
        op_fail(call, "'fr' shares out what is left, so only 'divide' takes it");
        return false;
    }
    return true;
}

/* Pins 1, 2 and 3 as Lengths along the axes of the frame on pin 0. */
static inline bool pins_metres(struct op_call *call, struct vec3 *metres)
{
    const struct frame *frame = pin(call, 0);
    return pin_metres(call, 1, frame->size.x, &metres->x) &&
           pin_metres(call, 2, frame->size.y, &metres->y) &&
           pin_metres(call, 3, frame->size.z, &metres->z);
}

/* `start` counts from the far side if the axis is negative. */
static inline void cut_piece(struct frame *piece, const struct frame *frame, struct axis axis,
                             double start, double thickness)
{
    if (axis.negative)
        start = frame->size.at[axis.index] - start - thickness;
    frame_slice(piece, frame, axis.index, start, thickness);
}

/* How many pieces of about a size fill a length best, with gaps between them. */
static inline bool count_pieces(struct op_call *call, double whole, double about, double gap,
                                size_t *count)
{
    *count = 1;
    if (about + gap <= 0)
        return op_fail(call, "'about' and the gap must add up to more than 0, not %g", about + gap);
    *count = (size_t)CLAMP(round((whole + gap) / (about + gap) + 1e-9), 1, 0x1p62);
    return true;
}

static inline struct affine pin_affine(const struct op_call *call, uint32_t index)
{
    return matrix_affine(pin(call, index));
}

static inline bool give_affine(struct op_call *call, struct affine map)
{
    *(struct matrix *)op_result(call) = matrix_of(&map);
    return affine_is_finite(&map) || op_fail_not_finite(call);
}

static inline bool check_direction(struct op_call *call, struct vec3 *direction)
{
    *direction = vec3_unit(*direction);
    return vec3_length(*direction) > 0 || op_fail(call, "the zero vector has no direction");
}

#endif
