#include "src/solid/settle.h"

#include "src/solid/flats.h"
#include "src/solid/load.h"

/* A vertex that a flush flat could not have. */
struct conflict {
    struct flat *flat;
    uint32_t vertex;
};

typedef ARRAY(struct conflict) conflict_list;

struct settling {
    struct surface *surface;
    conflict_list *conflicts; /* by member, and in the order of its flats */
};

struct settler {
    const struct surface *surface;
    struct member *member;
    struct worker *worker;
    const struct flat **seen_by; /* by the member's vertex */
    number_list vertices;        /* of one flat */
    ARRAY(struct point) points;
};

static void list_vertices(struct settler *settler, const struct flat *flat)
{
    settler->vertices.count = 0;
    for (uint32_t i = 0; i < 3 * flat->count; i++) {
        const uint32_t vertex = edge_start(settler->surface, 3 * flat->triangles[i / 3] + i % 3);
        const struct flat **seen = &settler->seen_by[vertex - settler->member->first_vertex];
        if (*seen != flat)
            ARRAY_PUSH(&settler->worker->scratch, &settler->vertices, vertex);
        *seen = flat;
    }
}

/* Where the vertex would be, on one more plane. */
static bool try_plane(const struct space *space, uint32_t vertex, uint32_t plane, double limit,
                      struct point *point)
{
    *point = vertex_point(space, vertex);
    if (point_names_plane(point, plane))
        return true;
    int count = 0;
    while (count < 3 && point->planes[count] != NONE)
        count++;
    if (count < 3) {
        point->planes[count] = plane;
        point->at = space->vertices[vertex];
        return point_settle(space, point, limit);
    }
    return false;
}

static void move_vertex(struct settler *settler, const struct point *point)
{
    const struct space *space = &settler->surface->space;
    struct point **moved = &space->moved[point->vertex];
    if (!*moved)
        *moved = LIST_ROOM(&settler->worker->arena, struct point, 1);
    **moved = *point;
}

/* Between planes that are nearly parallel a vertex may slide far, and still keep to the surface. */
static void settle_flush(struct settler *settler, struct flat *flat, conflict_list *conflicts)
{
    const struct space *space = &settler->surface->space;
    const double limit = CLAMP(flat->span.width / 16, 8 * flat->tolerance, 256 * flat->tolerance);
    list_vertices(settler, flat);
    for (size_t i = 0; i < settler->vertices.count; i++) {
        const uint32_t vertex = settler->vertices.items[i];
        struct point point;
        if (try_plane(space, vertex, flat->plane, limit, &point))
            move_vertex(settler, &point);
        else if (vertex_side(space, vertex, &space->planes[flat->plane]) != 0 ||
                 space->moved[vertex] == NULL || space->moved[vertex]->planes[2] == NONE)
            ARRAY_PUSH(&settler->worker->arena, conflicts, (struct conflict){flat, vertex});
    }
}

/* Having a plane only saves time here, and not for a few triangles of a curved mesh. */
static bool settle_if_possible(struct settler *settler, const struct flat *flat)
{
    const struct space *space = &settler->surface->space;
    if (flat->count <= 2 && !settler->member->is_primitive && space->planes[flat->plane].axis < 0)
        return false;
    list_vertices(settler, flat);
    LIST_RESET(&settler->worker->scratch, &settler->points, settler->vertices.count);
    for (size_t i = 0; i < settler->vertices.count; i++)
        if (!try_plane(space, settler->vertices.items[i], flat->plane,
                       2 * settler->member->tolerance, &settler->points.items[i]))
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

struct parting {
    struct surface *surface;
    struct member *member;
    uint32_t *copies;  /* by vertex: its copy in the flat that is being parted from it, or NONE */
    bool *has_sliver;  /* by vertex */
    number_list loose; /* edges that need a twin */
};

static void loosen(struct parting *parting, uint32_t edge)
{
    if (edge == NONE || *edge_twin(parting->surface, edge) == NONE)
        return;
    *edge_twin(parting->surface, edge) = NONE;
    ARRAY_PUSH(parting->surface->arena, &parting->loose, edge);
}

static void add_sliver(struct parting *parting, struct flat *slivers, uint32_t beside,
                       const uint32_t corners[3])
{
    struct surface *surface = parting->surface;
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    const uint32_t triangle = surface->triangle_count++;
    const struct facet *like = &surface->facets[beside];
    surface->facets[triangle] =
        (struct facet){slivers, {NONE, NONE, NONE}, {NONE, NONE, NONE}, like->source, like->rgba};
    for (uint32_t i = 0; i < 3; i++) {
        surface->space.triangles[triangle].corners[i] = corners[i];
        parting->has_sliver[corners[i]] = true;
        ARRAY_PUSH(surface->arena, &parting->loose, 3 * triangle + i);
    }
    slivers->count++;
}

static uint32_t copy_vertex(struct parting *parting, uint32_t vertex, uint32_t plane)
{
    struct surface *surface = parting->surface;
    struct space *space = &surface->space;
    const uint32_t copy = surface->vertex_count++;
    space->vertices[copy] = space->vertices[vertex];
    struct point point = vertex_point(space, copy);
    point.planes[0] = plane;
    point_settle(space, &point, INFINITY);
    const struct vec3 move = vec3_abs(vec3_subtract(point.at, space->vertices[vertex]));
    surface->slack = MAX(surface->slack, parting->member->furthest_move + move.x + move.y + move.z);
    space->moved[copy] = arena_copy(surface->arena, &point, sizeof point);
    return copy;
}

static uint32_t in_flat(const struct parting *parting, uint32_t vertex)
{
    return parting->copies[vertex] == NONE ? vertex : parting->copies[vertex];
}

/* Puts slivers between the flat's rim as it was and as it will be, in a flat of their own. */
static void part_flat(struct parting *parting, const struct flat *flat)
{
    struct surface *surface = parting->surface;
    struct flat *slivers = arena_copy(surface->arena, flat, sizeof *flat);
    const uint32_t first = surface->triangle_count;
    slivers->count = 0;
    slivers->plane = NONE;
    for (uint32_t i = 0; i < 3 * flat->count; i++) {
        const uint32_t edge = 3 * flat->triangles[i / 3] + i % 3;
        const uint32_t from = edge_start(surface, edge);
        const uint32_t to = edge_end(surface, edge);
        const uint32_t twin = *edge_twin(surface, edge);
        if ((in_flat(parting, from) == from && in_flat(parting, to) == to) ||
            (twin != NONE && surface->facets[twin / 3].flat == flat))
            continue;
        loosen(parting, twin);
        loosen(parting, edge);
        add_sliver(parting, slivers, edge / 3, (uint32_t[]){from, to, in_flat(parting, to)});
        add_sliver(parting, slivers, edge / 3,
                   (uint32_t[]){from, in_flat(parting, to), in_flat(parting, from)});
    }
    for (uint32_t i = 0; i < 3 * flat->count; i++) {
        uint32_t *corner = &surface->space.triangles[flat->triangles[i / 3]].corners[i % 3];
        *corner = in_flat(parting, *corner);
    }
    if (slivers->count == 0)
        return;
    uint32_t *triangles = LIST_ROOM(surface->arena, uint32_t, slivers->count);
    for (uint32_t i = 0; i < slivers->count; i++)
        triangles[i] = first + i;
    slivers->triangles = triangles;
    member_add_leaf(surface, surface->arena, parting->member, first, surface->triangle_count);
    ARRAY_PUSH(surface->arena, &surface->flats, slivers);
}

/* A sliver may cut into the triangles around it, so they need exact work too. */
static void close_member(struct parting *parting)
{
    struct surface *surface = parting->surface;
    struct member *member = parting->member;
    for (size_t i = 0; i < parting->loose.count; i++)
        link_edge(surface, surface->waiting, parting->loose.items[i]);
    for (uint32_t i = 0; i < 3 * member->triangle_count; i++)
        if (parting->has_sliver[edge_start(surface, 3 * member->first_triangle + i)])
            add_contact(surface, member->first_triangle + i / 3, CONTACT_SELF);
    member->is_simple = false;
    member->tree =
        box_tree_build(surface->arena, BOXES_OF(member->leaves.items, member->leaves.count));
    flats_grow(surface, member, &surface->workers[0]);
}

static void part_member(struct parting *parting, const conflict_list *conflicts)
{
    const struct conflict *all = conflicts->items;
    parting->loose.count = 0;
    for (size_t first = 0, end; first < conflicts->count; first = end) {
        for (end = first; end < conflicts->count && all[end].flat == all[first].flat; end++)
            parting->copies[all[end].vertex] =
                copy_vertex(parting, all[end].vertex, all[end].flat->plane);
        part_flat(parting, all[first].flat);
        for (size_t i = first; i < end; i++)
            parting->copies[all[i].vertex] = NONE;
    }
    close_member(parting);
}

static void *lengthened(struct arena *arena, const void *items, size_t count, size_t more,
                        size_t size)
{
    char *longer = list_room(arena, count + more, size);
    memset(longer + count * size, 0, more * size);
    return memcpy(longer, items, count * size);
}

/* Each edge of a flat with a conflict may need two slivers. */
static void make_room(struct surface *surface, const conflict_list *conflicts)
{
    size_t vertices = 0;
    size_t triangles = 0;
    for (uint32_t i = 0; i < surface->member_count; i++) {
        const struct conflict *all = conflicts[i].items;
        vertices += conflicts[i].count;
        for (size_t k = 0; k < conflicts[i].count; k++)
            triangles += k == 0 || all[k].flat != all[k - 1].flat ? 6 * all[k].flat->count : 0;
    }
    struct arena *arena = surface->arena;
    struct space *space = &surface->space;
    const size_t had = surface->triangle_count;
    space->vertices =
        lengthened(arena, space->vertices, surface->vertex_count, vertices, sizeof(struct vec3));
    space->moved =
        lengthened(arena, space->moved, surface->vertex_count, vertices, sizeof(struct point *));
    space->triangles =
        lengthened(arena, space->triangles, had, triangles, sizeof *space->triangles);
    surface->facets = lengthened(arena, surface->facets, had, triangles, sizeof(struct facet));
    surface->contacts = lengthened(arena, surface->contacts, had, triangles, sizeof(atomic_uchar));
}

bool surface_settle(struct surface *surface)
{
    struct arena *arena = surface->arena;
    const uint32_t count = surface->member_count;
    struct settling settling = {surface, ARENA_ARRAY(arena, conflict_list, count)};
    if (!surface_for(surface, count, count / 64 + 1, settle_member, &settling))
        return false;
    size_t conflicts = 0;
    for (uint32_t i = 0; i < count; i++) {
        surface->slack = MAX(surface->slack, surface->members[i].furthest_move);
        conflicts += settling.conflicts[i].count;
    }
    if (conflicts > 0) {
        make_room(surface, settling.conflicts);
        const size_t vertices = surface->vertex_count + conflicts;
        surface->waiting = list_of_none(arena, vertices);
        struct parting parting = {surface, .copies = list_of_none(arena, vertices),
                                  .has_sliver = ARENA_ARRAY(arena, bool, vertices)};
        for (uint32_t i = 0; i < count; i++) {
            parting.member = &surface->members[i];
            if (settling.conflicts[i].count > 0)
                part_member(&parting, &settling.conflicts[i]);
        }
        flats_collect(surface);
    }
    surface->slack *= 2;
    return true;
}
