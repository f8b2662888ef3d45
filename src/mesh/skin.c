#include "src/mesh/skin.h"

#include "src/mesh/loft.h"
#include "src/mesh/outline.h"
#include "src/mesh/welder.h"

#include <assert.h>

/* Two rings are compared at so many places. */
enum { SAMPLES = 96 };

/* Points that are less than this share of the way round apart are one. */
#define SAME_PLACE 1e-7

struct ring {
    struct outline_loop loop;
    uint32_t first; /* its points in the mesh */
    double *shares; /* by point, and one more: of the way round */
    struct vec3 centre;
    struct vec3 normal;
};

static struct vec3 centre_of(const struct outline_loop *loop)
{
    struct bounds bounds = bounds_empty();
    for (size_t i = 0; i < loop->count; i++)
        bounds_include(&bounds, loop->points[i]);
    return bounds_centre(&bounds);
}

/* Rings that are nearly parallel are compared directly, since a wall may turn back on itself, as at
 * the lip of a vase. Others should both face along the way between them. */
static bool runs_against(const struct ring *ring, const struct ring *before)
{
    const double cosine = vec3_dot(ring->normal, before->normal);
    const struct vec3 way = vec3_subtract(ring->centre, before->centre);
    const double agreement = vec3_dot(ring->normal, way) * vec3_dot(before->normal, way);
    return fabs(cosine) > 0.7 || agreement == 0 ? cosine < 0 : agreement < 0;
}

/* `before` is the ring whose way round it should follow, or NULL. */
static struct ring add_ring(struct mesh *mesh, struct outline_loop section,
                            const struct ring *before)
{
    const size_t count = section.count;
    struct vec3 *points = ARENA_ARRAY(mesh->arena, struct vec3, count);
    struct ring ring = {{points, count},
                        (uint32_t)mesh->points.count,
                        ARENA_ARRAY(mesh->arena, double, count + 1),
                        centre_of(&section),
                        outlines_normal(&(outline_loops){&section, 1, 1})};
    const bool reverses = before && runs_against(&ring, before);
    ring.normal = vec3_scale(ring.normal, reverses ? -1 : 1);
    for (size_t i = 0; i < count; i++)
        points[i] = outline_point(&section, reverses ? count - i : i);
    for (size_t i = 0; i < count; i++)
        ring.shares[i + 1] = ring.shares[i] + vec3_length(outline_edge(&ring.loop, i));
    const double length = ring.shares[count];
    for (size_t i = 1; i <= count; i++)
        ring.shares[i] = length > 0 ? ring.shares[i] / length : (double)i / (double)count;
    for (size_t i = 0; i < count; i++) {
        if (ring.shares[i] > 1 - SAME_PLACE)
            points[i] = points[0];
        else if (i > 0 && ring.shares[i] - ring.shares[i - 1] < SAME_PLACE)
            points[i] = points[i - 1];
        mesh_add_point(mesh, points[i]);
    }
    return ring;
}

static uint32_t corner_of(const struct ring *ring, size_t index)
{
    return ring->first + (uint32_t)(index % ring->loop.count);
}

/* The shift of the second list that best matches the first; both are offsets from their middles. */
static size_t best_shift(const struct outline_loop *near, const struct outline_loop *far,
                         struct vec3 near_centre, struct vec3 far_centre)
{
    size_t best = 0;
    double most = 0;
    for (size_t shift = 0; shift < far->count; shift++) {
        double match = 0;
        for (size_t i = 0; i < near->count; i += near->count / SAMPLES + 1)
            match += vec3_dot(vec3_subtract(near->points[i], near_centre),
                              vec3_subtract(outline_point(far, i + shift), far_centre));
        if (shift == 0 || match > most + 1e-9 * fabs(most)) {
            most = match;
            best = shift;
        }
    }
    return best;
}

static void join_alike(struct mesh *mesh, const struct ring *near, const struct ring *far,
                       bool aligns)
{
    const size_t shift =
        aligns ? best_shift(&near->loop, &far->loop, near->centre, far->centre) : 0;
    for (size_t i = 0; i < near->loop.count; i++)
        mesh_add_wall(mesh, (uint32_t[]){corner_of(near, i), corner_of(near, i + 1),
                                         corner_of(far, i + shift + 1), corner_of(far, i + shift)});
}

static struct outline_loop sample_evenly(const struct ring *ring, struct vec3 samples[SAMPLES])
{
    for (size_t i = 0, edge = 0; i < SAMPLES; i++) {
        const double share = (double)i / SAMPLES;
        while (ring->shares[edge + 1] <= share)
            edge++;
        samples[i] =
            vec3_step(ring->loop.points[edge], outline_edge(&ring->loop, edge),
                      (share - ring->shares[edge]) / (ring->shares[edge + 1] - ring->shares[edge]));
    }
    return (struct outline_loop){samples, SAMPLES};
}

/* How far round the middle of an edge is, counting whole turns. */
static double middle_of(const struct ring *ring, size_t edge)
{
    const size_t turns = edge / ring->loop.count;
    const double *ends = &ring->shares[edge % ring->loop.count];
    return (double)turns + (ends[0] + ends[1]) / 2;
}

/* Goes round both at one pace. Each edge is joined to the point of the other that is then nearest.
 */
static void join_unlike(struct mesh *mesh, const struct ring *near, const struct ring *far,
                        bool aligns)
{
    struct vec3 samples[2][SAMPLES];
    const struct outline_loop even_near = sample_evenly(near, samples[0]);
    const struct outline_loop even_far = sample_evenly(far, samples[1]);
    const double lead =
        aligns ? (double)best_shift(&even_near, &even_far, near->centre, far->centre) / SAMPLES : 0;
    size_t k = 0;
    while (middle_of(far, k) < lead)
        k++;
    const size_t end = k + far->loop.count;
    for (size_t i = 0; i < near->loop.count || k < end;) {
        if (k == end || (i < near->loop.count && middle_of(near, i) + lead < middle_of(far, k))) {
            mesh_add_triangle(mesh, corner_of(near, i), corner_of(near, i + 1), corner_of(far, k));
            i++;
        } else {
            mesh_add_triangle(mesh, corner_of(near, i), corner_of(far, k + 1), corner_of(far, k));
            k++;
        }
    }
}

static bool add_cap(struct mesh *mesh, const struct ring *ring, bool is_start, struct stop *stop)
{
    const size_t count = ring->loop.count;
    uint32_t *corners = ARENA_ARRAY(mesh->arena, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        corners[i] = corner_of(ring, is_start ? count - i : i);
    return count < 3 || mesh_add_face(mesh, corners, count, stop);
}

bool mesh_skin(struct mesh *mesh, const struct skin *skin)
{
    const size_t count = skin->sections->count;
    assert(count >= 2);
    struct ring *rings = ARENA_ARRAY(mesh->arena, struct ring, count);
    const struct ring *guide = NULL;
    for (size_t i = 0; i < count; i++) {
        rings[i] = add_ring(mesh, skin->sections->items[i], guide);
        if (skin->aligns && rings[i].loop.count >= 3)
            guide = &rings[i];
    }
    for (size_t i = 0; i + !skin->closed < count; i++) {
        const struct ring *far = &rings[(i + 1) % count];
        if (rings[i].loop.count == far->loop.count)
            join_alike(mesh, &rings[i], far, skin->aligns);
        else
            join_unlike(mesh, &rings[i], far, skin->aligns);
        if (stop_requested(skin->stop))
            return false;
    }
    if (!skin->closed && (!add_cap(mesh, &rings[0], true, skin->stop) ||
                          !add_cap(mesh, &rings[count - 1], false, skin->stop)))
        return false;
    mesh_weld(mesh);
    if (mesh_volume(mesh) < 0)
        mesh_turn_inside_out(mesh);
    return true;
}
