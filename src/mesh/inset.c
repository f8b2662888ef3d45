#include "src/mesh/inset.h"

#include "src/mesh/outline.h"

struct inset_corner {
    struct vec3 start; /* where it would have been at distance 0 */
    struct vec3 velocity;
    struct vec3 heading; /* of its edge */
    double vanishes;     /* the distance at which that does */
    uint32_t before;
    uint32_t after; /* once its edge has gone, the corner that it has joined */
    bool is_gone;
};

static struct vec3 place_at(const struct inset_corner *corner, double distance)
{
    return vec3_step(corner->start, corner->velocity, distance);
}

/* False if its edges run back along each other. */
static bool launch(const struct inset *inset, struct inset_corner *corner, struct vec3 place,
                   double distance)
{
    const struct vec3 arriving = inset->corners[corner->before].heading;
    const double share = 1 + vec3_dot(arriving, corner->heading);
    const bool can_move = share > 1e-9;
    corner->velocity = vec3_scale(vec3_cross(inset->normal, vec3_add(arriving, corner->heading)),
                                  can_move ? 1 / share : 0);
    corner->start = vec3_step(place, corner->velocity, -distance);
    return can_move;
}

static void schedule(struct inset *inset, uint32_t edge)
{
    struct inset_corner *corners = inset->corners;
    struct inset_corner *from = &corners[edge];
    const struct inset_corner *to = &corners[from->after];
    const double shrinking = vec3_dot(vec3_subtract(from->velocity, to->velocity), from->heading);
    from->vanishes = INFINITY;
    if (!from->is_gone && shrinking > 1e-12)
        from->vanishes = vec3_dot(vec3_subtract(to->start, from->start), from->heading) / shrinking;
    inset->soonest[inset->count + edge] = edge;
    for (size_t node = (inset->count + edge) / 2; node > 0; node /= 2) {
        const uint32_t *rivals = &inset->soonest[2 * node];
        inset->soonest[node] = rivals[corners[rivals[1]].vanishes < corners[rivals[0]].vanishes];
    }
}

struct inset inset_start(struct arena *arena, const outline_loops *loops, struct vec3 normal)
{
    struct inset inset = {.normal = normal};
    for (size_t i = 0; i < loops->count; i++)
        inset.count += loops->items[i].count;
    inset.corners = ARENA_ARRAY(arena, struct inset_corner, inset.count);
    inset.soonest = ARENA_ARRAY(arena, uint32_t, 2 * inset.count);
    for (uint32_t i = 0, first = 0; i < loops->count; i++) {
        const struct outline_loop *loop = &loops->items[i];
        const uint32_t count = (uint32_t)loop->count;
        for (uint32_t k = 0; k < count; k++)
            inset.corners[first + k] = (struct inset_corner){
                .heading = vec3_unit(outline_edge(loop, k)),
                .before = first + (k + count - 1) % count,
                .after = first + (k + 1) % count,
            };
        for (uint32_t k = 0; k < count; k++)
            launch(&inset, &inset.corners[first + k], loop->points[k], 0);
        first += count;
    }
    for (uint32_t i = 0; i < inset.count; i++)
        schedule(&inset, i);
    return inset;
}

static bool remove_edge(struct inset *inset, uint32_t edge)
{
    struct inset_corner *gone = &inset->corners[edge];
    struct inset_corner *heir = &inset->corners[gone->after];
    struct inset_corner *before = &inset->corners[gone->before];
    const struct vec3 place = place_at(gone, gone->vanishes);
    const bool was_convex = cross_in_plane(before->heading, gone->heading, inset->normal) > 0 &&
                            cross_in_plane(gone->heading, heir->heading, inset->normal) > 0;
    const bool turns_back = vec3_dot(before->heading, heir->heading) < 0 &&
                            cross_in_plane(before->heading, heir->heading, inset->normal) < 0;
    if (heir->after == gone->before || (was_convex && turns_back))
        return false;
    gone->is_gone = true;
    before->after = gone->after;
    heir->before = gone->before;
    if (!launch(inset, heir, place, gone->vanishes))
        return false;
    schedule(inset, edge);
    schedule(inset, gone->before);
    schedule(inset, gone->after);
    return true;
}

static const struct inset_corner *survivor_of(struct inset_corner *corners, uint32_t corner)
{
    uint32_t survivor = corner;
    while (corners[survivor].is_gone)
        survivor = corners[survivor].after;
    while (corner != survivor) {
        const uint32_t next = corners[corner].after;
        corners[corner].after = survivor;
        corner = next;
    }
    return &corners[survivor];
}

bool inset_to(struct inset *inset, double distance, struct vec3 *points)
{
    /* A little early, so that an edge that vanishes just there leaves no speck. */
    const double horizon = distance * (1 + 1e-4);
    while (distance > 0 && inset->count > 0 &&
           inset->corners[inset->soonest[1]].vanishes <= horizon)
        if (!remove_edge(inset, inset->soonest[1]))
            return false;
    for (uint32_t i = 0; i < inset->count; i++)
        points[i] = place_at(survivor_of(inset->corners, i), distance);
    return true;
}
