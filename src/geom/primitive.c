#include "src/geom/primitive.h"

#include "src/base/maths.h"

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

void primitive_fill_frame(struct primitive *primitive, enum shape shape, const struct frame *frame)
{
    const double hair = (frame->size.x + frame->size.y + frame->size.z) * 0x1p-30;
    unsigned flat = 0;
    *primitive = (struct primitive){.origin = frame->origin, .shape = shape & 3};
    for (int axis = 0; axis < 3; axis++) {
        double size = frame->size.at[axis];
        if (UNLIKELY(size == 0)) {
            size = hair;
            flat |= 1U << axis;
        }
        store_edge(primitive->edges[axis], vec3_scale(frame->axes[axis], size));
    }
    primitive->flat = flat & 7;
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

/* The greatest of a x + b y over a ring's corners. The library's angle only says where to look,
 * so its rounding cannot change the result. */
static double ring_reach(uint32_t sides, double a, double b)
{
    const double turns = atan2(b, a) / (2 * MATHS_PI) + 1;
    const uint32_t before = (uint32_t)(turns * sides);
    const struct vec3 direction = vec3(a, b, 0);
    return fmax(vec3_dot(ring_point(sides, before), direction),
                vec3_dot(ring_point(sides, before + 1), direction));
}

struct bounds cylinder_bounds(const struct frame *frame, uint32_t sides)
{
    const struct vec3 bottom = frame_point(frame, vec3(0.5, 0.5, 0));
    const struct vec3 top = frame_point(frame, vec3(0.5, 0.5, 1));
    struct bounds bounds = {vec3_min(bottom, top), vec3_max(bottom, top)};
    for (int i = 0; i < 3; i++) {
        const double a = frame->axes[0].at[i] * frame->size.x / 2;
        const double b = frame->axes[1].at[i] * frame->size.y / 2;
        bounds.low.at[i] -= ring_reach(sides, -a, -b);
        bounds.high.at[i] += ring_reach(sides, a, b);
    }
    return bounds;
}

/* A corner of a triangle of the unit cube. */
static struct vec3 box_corner(uint32_t triangle, int corner)
{
    static const uint8_t corners[12][3] = {{0, 4, 6}, {0, 6, 2}, {1, 3, 7}, {1, 7, 5},
                                           {0, 1, 5}, {0, 5, 4}, {2, 6, 7}, {2, 7, 3},
                                           {0, 2, 3}, {0, 3, 1}, {4, 5, 7}, {4, 7, 6}};
    const int bits = corners[triangle][corner];
    return vec3(bits & 1, bits >> 1 & 1, bits >> 2);
}

/* A corner of a triangle of the cylinder in the unit cube: the wall, then the top and the bottom.
 */
static struct vec3 cylinder_corner(uint32_t sides, uint32_t triangle, int corner)
{
    static const uint8_t wall_step[2][3] = {{0, 1, 1}, {0, 1, 0}};
    static const uint8_t wall_height[2][3] = {{0, 0, 1}, {0, 1, 1}};
    uint32_t around;
    bool top;
    if (triangle < 2 * sides) {
        around = triangle / 2 + wall_step[triangle % 2][corner];
        top = wall_height[triangle % 2][corner];
    } else {
        const uint32_t in_caps = triangle - 2 * sides;
        top = in_caps < sides - 2;
        around = corner == 0 ? 0 : in_caps % (sides - 2) + (uint32_t)(top ? corner : 3 - corner);
    }
    const struct vec3 ring = ring_point(sides, around);
    return vec3(0.5 + 0.5 * ring.x, 0.5 + 0.5 * ring.y, top);
}

void primitive_triangle(const struct primitive *primitive, uint32_t index, struct vec3 corners[3])
{
    const struct vec3 x = primitive_edge(primitive, 0);
    const struct vec3 y = primitive_edge(primitive, 1);
    const struct vec3 z = primitive_edge(primitive, 2);
    for (int corner = 0; corner < 3; corner++) {
        const struct vec3 unit = primitive->shape == SHAPE_BOX
                                     ? box_corner(index, corner)
                                     : cylinder_corner(primitive->sides, index, corner);
        corners[corner] = vec3_step(vec3_step(vec3_scale(x, unit.x), y, unit.y), z, unit.z);
    }
}
