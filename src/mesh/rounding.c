#include "src/mesh/rounding.h"

#include "src/maths/maths.h"
#include "src/mesh/figure_fill.h"
#include "src/mesh/figure_make.h"
#include "src/mesh/inset.h"
#include "src/mesh/outline.h"
#include "src/mesh/welder.h"

/* In the search for the largest radius that fits. */
enum { HALVINGS = 10 };

/* A ring is a copy of all the corners of the outlines, moved inward. */
struct rims {
    const struct rounding *rounding;
    struct mesh *mesh;
    outline_loops loops;
    size_t count; /* of corners */
};

static struct inset start_inset(const struct rims *rims)
{
    return inset_start(rims->mesh->arena, &rims->loops, rims->rounding->figure->normal);
}

static outline_loops loops_of_ring(const struct rims *rims, const struct vec3 *ring)
{
    outline_loops loops = {0};
    for (size_t i = 0; i < rims->loops.count; ring += rims->loops.items[i++].count)
        ARRAY_PUSH(rims->mesh->arena, &loops,
                   (struct outline_loop){ring, rims->loops.items[i].count});
    return loops;
}

static bool make_cap(const struct rims *rims, const struct vec3 *ring, struct figure *cap)
{
    const struct figure *whole = rims->rounding->figure;
    const outline_loops loops = loops_of_ring(rims, ring);
    *cap = (struct figure){whole->arena, whole->stop, .normal = whole->normal};
    return figure_make(cap, &loops, &(outline_loops){0}, FIGURE_UNION);
}

static uint32_t cap_corner_at(const struct figure *cap, struct vec3 point)
{
    struct figure_corner corner = {.point = point};
    figure_snap(cap, &corner);
    return figure_corner_near(cap, 0, corner.x, corner.y);
}

static uint64_t edge_hash(uint64_t from, uint64_t to)
{
    return from == to ? 0 : random_mix(from << 32 | to);
}

/* Whether the cap has just the ring's edges, so that none of them cross or have changed sides. */
static bool cap_fits(const struct rims *rims, const struct vec3 *ring, const struct figure *cap)
{
    const outline_loops loops = loops_of_ring(rims, ring);
    uint64_t unmatched = 0;
    for (size_t i = 0; i < loops.count; i++)
        for (size_t k = 0; k < loops.items[i].count; k++)
            unmatched += edge_hash(cap_corner_at(cap, loops.items[i].points[k]),
                                   cap_corner_at(cap, outline_point(&loops.items[i], k + 1)));
    for (size_t i = 0; i < cap->edges.count; i++)
        unmatched -= edge_hash(figure_edge_start(&cap->edges.items[i]),
                               figure_edge_end(&cap->edges.items[i]));
    return unmatched == 0;
}

static bool radius_fits(const struct rims *rims, double radius)
{
    struct inset inset = start_inset(rims);
    struct vec3 *ring = ARENA_ARRAY(rims->mesh->arena, struct vec3, rims->count);
    struct figure cap;
    return inset_to(&inset, radius, ring) && make_cap(rims, ring, &cap) &&
           cap_fits(rims, ring, &cap);
}

static double largest_radius(const struct rims *rims, double wanted)
{
    const struct figure *figure = rims->rounding->figure;
    double fitting = fmin(wanted, figure->grid.step * FIGURE_GRID_STEPS / 2);
    double excess = 0;
    while (fitting > 0 && !radius_fits(rims, fitting)) {
        const bool gives_up = fitting < 64 * figure->grid.step || stop_requested(figure->stop);
        fitting = gives_up ? 0 : fitting / 2;
        excess = fitting;
    }
    for (int i = 0; excess > 0 && i < HALVINGS && !stop_requested(figure->stop); i++) {
        excess /= 2;
        if (radius_fits(rims, fitting + excess))
            fitting += excess;
    }
    return fitting;
}

static uint32_t add_ring(const struct rims *rims, const struct vec3 *ring, double share)
{
    const uint32_t first = (uint32_t)rims->mesh->points.count;
    for (size_t i = 0; i < rims->count; i++)
        mesh_add_point(rims->mesh, vec3_step(ring[i], rims->rounding->by, share));
    return first;
}

static void join_rings(const struct rims *rims, uint32_t lower, uint32_t upper)
{
    for (uint32_t i = 0, first = 0; i < rims->loops.count; i++) {
        const uint32_t count = (uint32_t)rims->loops.items[i].count;
        for (uint32_t k = 0; k < count; k++) {
            const uint32_t from = first + k;
            const uint32_t to = first + (k + 1) % count;
            mesh_add_quad(rims->mesh, lower + from, lower + to, upper + to, upper + from);
        }
        first += count;
    }
}

/* Closes the newest ring, whose points move onto the cap's corners where several are near one. */
static bool add_cap(const struct rims *rims, const struct vec3 *ring, bool is_end)
{
    struct mesh *mesh = rims->mesh;
    struct figure cap;
    figure_triangles fill;
    if (!make_cap(rims, ring, &cap) || !figure_fill(&cap, &fill))
        return false;
    const uint32_t first = (uint32_t)mesh->points.count;
    for (size_t i = 0; i < cap.corners.count; i++)
        mesh_add_point(mesh, vec3_step(cap.corners.items[i].point, rims->rounding->by, is_end));
    for (size_t i = 0; i < rims->count; i++) {
        const uint32_t corner = cap_corner_at(&cap, ring[i]);
        if (corner != FIGURE_NONE)
            mesh->points.items[first - rims->count + i] = mesh->points.items[first + corner];
    }
    for (size_t i = 0; i < fill.count; i++) {
        const uint32_t *c = fill.items[i].corners;
        mesh_add_triangle(mesh, first + c[0], first + c[2 - is_end], first + c[1 + is_end]);
    }
    return true;
}

/* From the ring where the straight wall ends, which is at a share of the way, to the cap. */
static bool add_rim(const struct rims *rims, bool is_end, double radius, double share,
                    uint32_t *wall_ring)
{
    const uint32_t steps = radius > 0 ? rims->rounding->steps : 0;
    struct inset inset = start_inset(rims);
    struct vec3 *ring = ARENA_ARRAY(rims->mesh->arena, struct vec3, rims->count);
    inset_to(&inset, 0, ring);
    *wall_ring = add_ring(rims, ring, share);
    for (uint32_t i = 1, outer = *wall_ring; i <= steps; i++) {
        const struct sine_cosine angle = maths_sine_cosine(90.0 * i / steps);
        if (!inset_to(&inset, radius * (1 - angle.cosine), ring) ||
            stop_requested(rims->rounding->figure->stop))
            return false;
        const uint32_t inner = add_ring(rims, ring, maths_between(share, is_end, angle.sine));
        join_rings(rims, is_end ? outer : inner, is_end ? inner : outer);
        outer = inner;
    }
    return add_cap(rims, ring, is_end);
}

bool mesh_extrude_rounded(struct mesh *mesh, const struct rounding *rounding)
{
    struct rims rims = {rounding, mesh, figure_outlines(rounding->figure),
                        rounding->figure->edges.count};
    const double rise = vec3_dot(rounding->by, rounding->figure->normal);
    if (rims.count == 0 || rise == 0)
        return true;
    const double rings = 2.0 * rounding->steps + 4;
    mesh_reserve(mesh, rings * (double)rims.count, 2 * rings * (double)rims.count);
    const double *wanted = rounding->radii;
    const double lowering = fabs(rise) / fmax(wanted[0] + wanted[1], fabs(rise));
    double radii[2] = {largest_radius(&rims, wanted[0] * lowering)};
    radii[1] = wanted[1] == wanted[0] ? radii[0] : largest_radius(&rims, wanted[1] * lowering);
    const double wall_start = radii[0] / fabs(rise);
    double wall_end = 1 - radii[1] / fabs(rise);
    if (wall_end - wall_start < 1e-6)
        wall_end = radii[1] > 0 ? wall_start : 1;
    uint32_t wall[2];
    if (!add_rim(&rims, false, radii[0], wall_start, &wall[0]) ||
        !add_rim(&rims, true, radii[1], wall_end, &wall[1]))
        return false;
    join_rings(&rims, wall[0], wall[1]);
    mesh_weld(mesh);
    if (rise < 0)
        mesh_turn_inside_out(mesh);
    return !stop_requested(rounding->figure->stop);
}
