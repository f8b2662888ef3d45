/* Frames: oriented boxes, the space that procedures divide and fill. */
#ifndef CORBEL_MODEL_FRAME_H
#define CORBEL_MODEL_FRAME_H

#include <string.h>

#include "src/maths/bounds.h"

struct frame {
    struct vec3 origin;  /* the low corner */
    struct vec3 axes[3]; /* of unit length, right-handed */
    struct vec3 size;
};

static inline struct frame frame_aligned(struct vec3 origin, struct vec3 size)
{
    return (struct frame){origin, {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1)}, size};
}

/* Whether its axes have just the bits that frame_aligned gives them. */
static inline bool frame_is_aligned(const struct frame *frame)
{
    const uint64_t one = 0x3ff0000000000000;
    uint64_t differences = 0;
    UNROLLED_FOR (size_t i = 0; i < 9; i++)
        differences |= ((const uint64_t *)frame->axes)[i] ^ (i % 4 == 0 ? one : 0);
    return differences == 0;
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

static inline void frame_copy_axes(struct frame *to, const struct frame *from)
{
    memcpy(to->axes, from->axes, sizeof to->axes);
}

/* Only the axes go in wide moves, since the rest has often just been stored word by word. */
ALWAYS_INLINE void frame_copy(struct frame *to, const struct frame *from)
{
    copy_words(&to->origin, &from->origin, sizeof to->origin);
    frame_copy_axes(to, from);
    copy_words(&to->size, &from->size, sizeof to->size);
}

/* The piece that begins `start` along an axis and is `thickness` thick. */
static inline void frame_slice(struct frame *piece, const struct frame *frame, int axis,
                               double start, double thickness)
{
    piece->origin = vec3_step(frame->origin, frame->axes[axis], start);
    frame_copy_axes(piece, frame);
    copy_words(&piece->size, &frame->size, sizeof piece->size);
    piece->size.at[axis] = thickness;
}

/* Two numbers that are worked on at once. Compilers do poorly at finding these in triples. */
typedef double double_pair __attribute__((vector_size(16)));
typedef int64_t pair_mask __attribute__((vector_size(16)));

static inline double_pair pair_above_zero(double_pair pair)
{
    return (double_pair)((pair_mask)pair & (pair > 0));
}

ALWAYS_INLINE struct bounds frame_bounds(const struct frame *frame)
{
    double_pair low = {frame->origin.x, frame->origin.y};
    double_pair high = low;
    double_pair heights = {-frame->origin.z, frame->origin.z};
    UNROLLED_FOR (int axis = 0; axis < 3; axis++) {
        const double size = frame->size.at[axis];
        const double_pair edge = (double_pair){frame->axes[axis].x, frame->axes[axis].y} * size;
        const double rise = frame->axes[axis].z * size;
        low += edge - pair_above_zero(edge);
        high += pair_above_zero(edge);
        heights += pair_above_zero((double_pair){-rise, rise});
    }
    return (struct bounds){vec3(low[0], low[1], 0 - heights[0]),
                           vec3(high[0], high[1], heights[1])};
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
