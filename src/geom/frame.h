/* Frames: oriented boxes, the space that procedures divide and fill. */
#ifndef CORBEL_GEOM_FRAME_H
#define CORBEL_GEOM_FRAME_H

#include "src/geom/bounds.h"

struct frame {
    struct vec3 origin;  /* the low corner */
    struct vec3 axes[3]; /* of unit length, right-handed */
    struct vec3 size;
};

static inline struct frame frame_aligned(struct vec3 origin, struct vec3 size)
{
    return (struct frame){origin, {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}, size};
}

/* The world position at the given distances along the frame's axes. */
static inline struct vec3 frame_reach(const struct frame *frame, struct vec3 distances)
{
    struct vec3 along = vec3_scale(frame->axes[0], distances.x);
    along = vec3_step(along, frame->axes[1], distances.y);
    along = vec3_step(along, frame->axes[2], distances.z);
    return vec3_add(frame->origin, along);
}

/* The world position at the given fractions of the frame's size. */
static inline struct vec3 frame_point(const struct frame *frame, struct vec3 anchor)
{
    return frame_reach(frame, vec3_multiply(frame->size, anchor));
}

/* The piece that begins `start` along an axis and is `thickness` thick. */
static inline void frame_slice(struct frame *piece, const struct frame *frame, int axis,
                               double start, double thickness)
{
    copy_words(piece, frame, sizeof *frame);
    piece->origin = vec3_step(frame->origin, frame->axes[axis], start);
    piece->size.at[axis] = thickness;
}

/* Halving the sum with an absolute value is exact, and needs no comparison. */
ALWAYS_INLINE struct bounds frame_bounds(const struct frame *frame)
{
    struct bounds bounds = {frame->origin, frame->origin};
    UNROLLED for (int axis = 0; axis < 3; axis++)
    {
        const struct vec3 half = vec3_scale(frame->axes[axis], frame->size.at[axis] / 2);
        bounds.low = vec3_add(bounds.low, vec3_subtract(half, vec3_abs(half)));
        bounds.high = vec3_add(bounds.high, vec3_add(half, vec3_abs(half)));
    }
    return bounds;
}

/* All zero for empty bounds. */
static inline struct frame frame_around(const struct bounds *bounds)
{
    return bounds_is_empty(bounds) ? frame_aligned(vec3(0, 0, 0), vec3(0, 0, 0))
                                   : frame_aligned(bounds->low, bounds_size(bounds));
}

static inline struct linear frame_axes(const struct frame *frame)
{
    return (struct linear){{frame->axes[0], frame->axes[1], frame->axes[2]}};
}

/* A world position as distances from the low corner along the frame's axes. */
static inline struct vec3 frame_local(const struct frame *frame, struct vec3 point)
{
    const struct vec3 step = vec3_subtract(point, frame->origin);
    return vec3(vec3_dot(step, frame->axes[0]), vec3_dot(step, frame->axes[1]),
                vec3_dot(step, frame->axes[2]));
}

/* The sizes, with a hair's length for any that is zero, so that they can be divided by. */
struct vec3 frame_solid_size(const struct frame *frame);

/* Takes the unit cube onto the frame. It never quite flattens. */
struct affine frame_placement(const struct frame *frame);

/* Moves the frame so that its anchor lies at `point`. */
void frame_pin(struct frame *frame, struct vec3 anchor, struct vec3 point);

/* The same box, with its axes turned by right-handed quarter turns about one of them. */
struct frame frame_reoriented(const struct frame *frame, int axis, int64_t quarters);

/* Whether they share some volume; touching is not enough. */
bool frames_overlap(const struct frame *a, const struct frame *b);

struct frame frame_turned(const struct frame *frame, int axis, double degrees, struct vec3 anchor);

/* A beam whose Z runs from one point to the other. They must differ. */
struct frame frame_between(struct vec3 from, struct vec3 to, double width, double depth);

/* The wall inside the -Y, +X, +Y or -X face, for `side` 0 to 3. */
struct frame frame_wall(const struct frame *frame, int side, double depth);

#endif
