#include "src/solid/settle.h"

#include "src/solid/congruent.h"
#include "src/solid/parting.h"

struct settling {
    struct surface *surface;
    conflict_list *conflicts; /* by member, and in the order of its flats */
};

struct settler {
    const struct surface *surface;
    struct member *member;
    struct worker *worker;
    const struct flat **seen_by; /* by the member's vertex */
    number_list edges;           /* one from each vertex of a flat */
    ARRAY(struct point) points;
};

static void list_vertices(struct settler *settler, const struct flat *flat)
{
    settler->edges.count = 0;
    for (uint32_t i = 0; i < 3 * flat->triangles.count; i++) {
        const uint32_t edge = 3 * flat->triangles.items[i / 3] + i % 3;
        const uint32_t vertex = edge_start(settler->surface, edge);
        const struct flat **seen = &settler->seen_by[vertex - settler->member->first_vertex];
        if (*seen != flat)
            ARRAY_PUSH(&settler->worker->scratch, &settler->edges, edge);
        *seen = flat;
    }
}

static bool is_pinned(const struct settler *settler, uint32_t vertex)
{
    return settler->surface->is_pinned && settler->surface->is_pinned[vertex];
}

static void move_vertex(struct settler *settler, const struct point *point)
{
    const struct space *space = &settler->surface->space;
    struct point **moved = &space->moved[point->vertex];
    if (!*moved)
        *moved = LIST_ROOM(&settler->worker->arena, struct point, 1);
    **moved = *point;
}

/* Whether the start of an edge can go to a place without bending any face that it is on. */
static bool keeps_to_surface(const struct surface *surface, uint32_t first, struct vec3 to,
                             double tolerance)
{
    const struct vec3 move = vec3_subtract(to, surface->space.vertices[edge_start(surface, first)]);
    if (vec3_length(move) <= tolerance)
        return true;
    uint32_t edge = first;
    do {
        const struct flat *flat = surface->facets[edge / 3].flat;
        struct vec3 points[3];
        triangle_points(surface, edge / 3, points);
        const struct vec3 normal = flat ? flat->span.normal : vec3_unit(triangle_cross(points));
        if (fabs(vec3_dot(normal, move)) > tolerance)
            return false;
        edge = edge_after(*edge_twin(surface, edge));
    } while (edge != first);
    return true;
}

static void settle_flush(struct settler *settler, struct flat *flat, conflict_list *conflicts)
{
    const struct space *space = &settler->surface->space;
    const double limit = furthest_slide(flat);
    list_vertices(settler, flat);
    for (size_t i = 0; i < settler->edges.count; i++) {
        const uint32_t vertex = edge_start(settler->surface, settler->edges.items[i]);
        struct point point;
        const bool is_fixed = is_pinned(settler, vertex) ||
                              (space->moved[vertex] && space->moved[vertex]->planes[2] != NONE);
        if (!is_fixed && vertex_onto_plane(space, vertex, flat->plane, limit, &point) &&
            keeps_to_surface(settler->surface, settler->edges.items[i], point.at,
                             2 * usual_slide(flat)))
            move_vertex(settler, &point);
        else if (!is_fixed || vertex_side(space, vertex, &space->planes[flat->plane]) != 0)
            ARRAY_PUSH(&settler->worker->arena, conflicts, (struct conflict){flat, vertex});
    }
}

/* Having a plane only saves time here, and not for a few triangles of a curved mesh. */
static bool settle_if_possible(struct settler *settler, const struct flat *flat)
{
    const struct space *space = &settler->surface->space;
    if (flat->triangles.count <= 2 && !settler->member->is_primitive &&
        space->planes[flat->plane].axis < 0)
        return false;
    list_vertices(settler, flat);
    LIST_RESET(&settler->worker->scratch, &settler->points, settler->edges.count);
    for (size_t i = 0; i < settler->edges.count; i++)
        if (is_pinned(settler, edge_start(settler->surface, settler->edges.items[i])) ||
            !vertex_onto_plane(space, edge_start(settler->surface, settler->edges.items[i]),
                               flat->plane, 2 * settler->member->tolerance,
                               &settler->points.items[i]))
            return false;
    for (size_t i = 0; i < settler->points.count; i++)
        move_vertex(settler, &settler->points.items[i]);
    return true;
}

/* Returns how far the furthest vertex has moved. */
static double measure_moves(const struct settler *settler, bool makes_them_stay)
{
    const struct space *space = &settler->surface->space;
    const uint32_t first = settler->member->first_vertex;
    double furthest = 0;
    for (uint32_t i = first; i < first + settler->member->vertex_count; i++) {
        if (!space->moved[i])
            continue;
        const struct vec3 move = vec3_abs(vec3_subtract(space->moved[i]->at, space->vertices[i]));
        furthest = MAX(furthest, move.x + move.y + move.z);
        if (makes_them_stay)
            space->vertices[i] = on_space_grid(space->moved[i]->at);
    }
    return furthest;
}

static void settle_member(void *context, size_t index, struct worker *worker)
{
    const struct settling *settling = context;
    struct member *member = &settling->surface->members[index];
    if (member->flats.count == 0)
        return;
    struct settler settler = {
        settling->surface, member, worker,
        .seen_by = ARENA_ARRAY(&worker->scratch, const struct flat *, member->vertex_count)};
    for (size_t i = 0; i < member->flats.count; i++)
        if (member->flats.items[i]->is_flush)
            settle_flush(&settler, member->flats.items[i], &settling->conflicts[index]);
    member->furthest_move = measure_moves(&settler, true);
    for (size_t i = 0; i < member->flats.count; i++) {
        struct flat *flat = member->flats.items[i];
        if (!flat->is_flush && flat->plane != NONE && !settle_if_possible(&settler, flat))
            flat->plane = NONE;
    }
    member->furthest_move += measure_moves(&settler, false);
    arena_free(&worker->scratch);
}

bool surface_settle(struct surface *surface)
{
    const uint32_t count = surface->member_count;
    congruent_flats_pin(surface);
    struct settling settling = {surface, ARENA_ARRAY(surface->arena, conflict_list, count)};
    if (!surface_for(surface, count, count / 64 + 1, settle_member, &settling))
        return false;
    for (uint32_t i = 0; i < count; i++)
        surface->slack = MAX(surface->slack, surface->members[i].furthest_move);
    if (!surface_part(surface, settling.conflicts))
        return false;
    surface->slack *= 2;
    return true;
}
