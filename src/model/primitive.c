#include "src/model/primitive.h"

#include "src/maths/angles.h"
#include "src/maths/maths.h"

#include <pthread.h>

enum { TABULATED_SIDES = 48 };

static pthread_once_t rings_once = PTHREAD_ONCE_INIT;
static struct sine_cosine rings[TABULATED_SIDES * (TABULATED_SIDES + 1) / 2];

static void store_edge(float stored[3], struct vec3 edge)
{
    stored[0] = (float)edge.x;
    stored[1] = (float)edge.y;
    stored[2] = (float)edge.z;
}

COLD static void thicken_flat_edges(struct primitive *primitive, const struct frame *frame)
{
    const double hair = (frame->size.x + frame->size.y + frame->size.z) * 0x1p-30;
    unsigned flat = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (frame->size.at[axis] != 0)
            continue;
        flat |= 1U << axis;
        store_edge(primitive->edges[axis], vec3_scale(frame->axes[axis], hair));
    }
    primitive->flat = flat & 7;
}

void primitive_fill_frame(struct primitive *restrict primitive, enum shape shape,
                          const struct frame *restrict frame)
{
    *primitive = (struct primitive){.origin = frame->origin, .shape = shape & 3};
    UNROLLED_FOR (int axis = 0; axis < 3; axis++)
        store_edge(primitive->edges[axis], vec3_scale(frame->axes[axis], frame->size.at[axis]));
    if (UNLIKELY(!(frame->size.x * frame->size.y * frame->size.z > 0)))
        thicken_flat_edges(primitive, frame);
}

void primitive_join_points(struct primitive *primitive, struct vec3 from, struct vec3 to)
{
    *primitive = (struct primitive){.origin = from, .shape = SHAPE_LINE};
    store_edge(primitive->edges[0], vec3_subtract(to, from));
}

struct vec3 primitive_edge(const struct primitive *primitive, int axis)
{
    const float *edge = primitive->edges[axis];
    return primitive->flat >> axis & 1 ? vec3(0, 0, 0) : vec3(edge[0], edge[1], edge[2]);
}

static struct sine_cosine ring_angle(uint32_t sides, uint32_t corner)
{
    return maths_sine_cosine(360.0 * corner / sides);
}

static struct sine_cosine *tabulated_ring(uint32_t sides)
{
    return &rings[sides * (sides - 1) / 2];
}

static void tabulate_rings(void)
{
    for (uint32_t sides = 3; sides <= TABULATED_SIDES; sides++)
        for (uint32_t corner = 0; corner < sides; corner++)
            tabulated_ring(sides)[corner] = ring_angle(sides, corner);
}

struct vec3 ring_point(uint32_t sides, uint32_t corner)
{
    pthread_once(&rings_once, tabulate_rings);
    corner %= sides;
    const struct sine_cosine angle =
        sides <= TABULATED_SIDES ? tabulated_ring(sides)[corner] : ring_angle(sides, corner);
    return vec3(angle.cosine, angle.sine, 0);
}

/* The greatest of a x + b y over a ring's corners. The angle only says where to look,
 * so its rounding cannot change the result. */
static double ring_reach(uint32_t sides, double a, double b)
{
    const double turns = quick_atan2(b, a) / 360 + 1;
    const uint32_t before = (uint32_t)(turns * sides);
    const struct vec3 direction = vec3(a, b, 0);
    return fmax(vec3_dot(ring_point(sides, before), direction),
                vec3_dot(ring_point(sides, before + 1), direction));
}

static struct bounds prism_bounds(const struct affine *placement, uint32_t sides)
{
    const struct vec3 bottom = affine_apply(placement, vec3(0.5, 0.5, 0));
    const struct vec3 top = affine_apply(placement, vec3(0.5, 0.5, 1));
    struct bounds bounds = {vec3_min(bottom, top), vec3_max(bottom, top)};
    for (int i = 0; i < 3; i++) {
        const double a = placement->linear.columns[0].at[i] / 2;
        const double b = placement->linear.columns[1].at[i] / 2;
        bounds.low.at[i] -= ring_reach(sides, -a, -b);
        bounds.high.at[i] += ring_reach(sides, a, b);
    }
    return bounds;
}

struct bounds cylinder_bounds(const struct frame *frame, uint32_t sides)
{
    const struct linear axes = frame_axes(frame);
    return prism_bounds(&(struct affine){linear_scaled(&axes, frame->size), frame->origin}, sides);
}

struct bounds primitive_bounds(const struct primitive *primitive)
{
    const struct affine placement = {{{primitive_edge(primitive, 0), primitive_edge(primitive, 1),
                                       primitive_edge(primitive, 2)}},
                                     primitive->origin};
    if (primitive->shape == SHAPE_CYLINDER)
        return prism_bounds(&placement, primitive->sides);
    return bounds_mapped(&(struct bounds){vec3(0, 0, 0), vec3(1, 1, 1)}, &placement);
}

void primitive_turn(struct primitive *primitive, const struct linear *map)
{
    for (int axis = 0; axis < 3; axis++) {
        float *edge = primitive->edges[axis];
        store_edge(edge, linear_apply(map, vec3(edge[0], edge[1], edge[2])));
    }
    if (linear_determinant(map) >= 0)
        return;
    /* Every shape is its own mirror image in Y. */
    primitive->origin = vec3_add(primitive->origin, primitive_edge(primitive, 1));
    for (int i = 0; i < 3; i++)
        primitive->edges[1][i] = -primitive->edges[1][i];
}
