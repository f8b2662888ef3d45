#include "src/solid/parting.h"

#include "src/solid/flats.h"
#include "src/solid/load.h"

/* An edge adds two slivers along itself, and one at each end. */
enum { SLIVERS_OF_EDGE = 4, LEAF_SLIVERS = 8 };

struct parting {
    struct surface *surface;
    struct member *member;
    uint32_t *originals; /* by vertex */
    uint32_t *copies;    /* by vertex: in the flat in hand, or NONE */
    bool *has_sliver;    /* by vertex */
    number_list torn;    /* edges that may no longer match their twins */
    number_list loose;   /* edges that need a twin */
};

static void try_plane(const struct parting *parting, uint32_t copy, uint32_t plane, double limit)
{
    struct surface *surface = parting->surface;
    struct point point;
    if (plane == NONE || !vertex_onto_plane(&surface->space, copy, plane, limit, &point))
        return;
    const struct vec3 move = vec3_abs(vec3_subtract(point.at, surface->space.vertices[copy]));
    surface->slack = MAX(surface->slack, parting->member->furthest_move + move.x + move.y + move.z);
    surface->space.moved[copy] = arena_copy(surface->arena, &point, sizeof point);
}

static void copy_vertex(struct parting *parting, const struct conflict *conflict)
{
    struct surface *surface = parting->surface;
    const uint32_t copy = surface->vertex_count++;
    surface->space.vertices[copy] = surface->space.vertices[conflict->vertex];
    parting->originals[copy] = conflict->vertex;
    parting->copies[conflict->vertex] = copy;
    try_plane(parting, copy, conflict->flat->plane, INFINITY);
}

static void use_copies(struct parting *parting, const struct flat *flat)
{
    struct surface *surface = parting->surface;
    for (size_t i = 0; i < 3 * flat->triangles.count; i++) {
        const uint32_t edge = 3 * flat->triangles.items[i / 3] + (uint32_t)(i % 3);
        const struct flat *beyond = surface->facets[*edge_twin(surface, edge) / 3].flat;
        const uint32_t copies[2] = {parting->copies[edge_start(surface, edge)],
                                    parting->copies[edge_end(surface, edge)]};
        if (beyond == flat || (copies[0] == NONE && copies[1] == NONE))
            continue;
        ARRAY_PUSH(surface->arena, &parting->torn, edge);
        for (int end = 0; beyond && end < 2; end++)
            if (copies[end] != NONE)
                try_plane(parting, copies[end], beyond->plane, furthest_slide(flat));
    }
    for (size_t i = 0; i < 3 * flat->triangles.count; i++) {
        uint32_t *corner = &surface->space.triangles[flat->triangles.items[i / 3]].corners[i % 3];
        if (parting->copies[*corner] != NONE)
            *corner = parting->copies[*corner];
    }
}

static bool holds_all(const struct space *space, const struct flat *flat, const uint32_t corners[3])
{
    for (int i = 0; flat && i < 3; i++)
        if (!space->moved[corners[i]] || !point_names_plane(space->moved[corners[i]], flat->plane))
            return false;
    return flat;
}

/* It goes into the face of the flat beside it. */
static struct flat *flat_for_sliver(struct surface *surface, const struct flat *beside)
{
    struct flat *flat = arena_copy(surface->arena, beside, sizeof *beside);
    flat->triangles = (number_list){0};
    flat->plane = NONE;
    ARRAY_PUSH(surface->arena, &surface->flats, flat);
    return flat;
}

/* The first of the triangles beside it is in a flat. */
static void add_sliver(struct parting *parting, const uint32_t beside[2], const uint32_t corners[3])
{
    struct surface *surface = parting->surface;
    if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0])
        return;
    const struct facet *like =
        &surface
             ->facets[beside[holds_all(&surface->space, surface->facets[beside[1]].flat, corners)]];
    struct flat *flat = holds_all(&surface->space, like->flat, corners)
                            ? like->flat
                            : flat_for_sliver(surface, like->flat);
    const uint32_t triangle = surface->triangle_count++;
    surface->facets[triangle] =
        (struct facet){flat, {NONE, NONE, NONE}, {NONE, NONE, NONE}, like->source, like->rgba};
    ARRAY_PUSH(surface->arena, &flat->triangles, triangle);
    for (uint32_t i = 0; i < 3; i++) {
        surface->space.triangles[triangle].corners[i] = corners[i];
        parting->has_sliver[parting->originals[corners[i]]] = true;
        ARRAY_PUSH(surface->arena, &parting->loose, 3 * triangle + i);
    }
}

static void close_tear(struct parting *parting, uint32_t edge)
{
    struct surface *surface = parting->surface;
    const uint32_t twin = *edge_twin(surface, edge);
    if (twin == NONE)
        return;
    const uint32_t beside[2] = {edge / 3, twin / 3};
    const uint32_t starts[2] = {edge_start(surface, edge), edge_end(surface, twin)};
    const uint32_t ends[2] = {edge_end(surface, edge), edge_start(surface, twin)};
    for (int i = 0; i < 2; i++) {
        *edge_twin(surface, i ? twin : edge) = NONE;
        ARRAY_PUSH(surface->arena, &parting->loose, i ? twin : edge);
    }
    add_sliver(parting, beside, (uint32_t[]){ends[0], starts[0], starts[1]});
    add_sliver(parting, beside, (uint32_t[]){ends[0], starts[1], ends[1]});
    add_sliver(parting, beside, (uint32_t[]){starts[1], starts[0], parting->originals[starts[0]]});
    add_sliver(parting, beside, (uint32_t[]){ends[0], ends[1], parting->originals[ends[0]]});
}

/* A sliver may cut into the triangles around it, so they need exact work too. */
static void close_member(struct parting *parting)
{
    struct surface *surface = parting->surface;
    struct member *member = parting->member;
    parting->loose.count = 0;
    uint32_t first = surface->triangle_count;
    for (size_t i = 0; i < parting->torn.count; i++) {
        close_tear(parting, parting->torn.items[i]);
        if (surface->triangle_count - first >= LEAF_SLIVERS || i + 1 == parting->torn.count) {
            member_add_leaf(surface, surface->arena, member, first, surface->triangle_count);
            first = surface->triangle_count;
        }
    }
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
    parting->torn.count = 0;
    for (size_t first = 0, end; first < conflicts->count; first = end) {
        for (end = first; end < conflicts->count && all[end].flat == all[first].flat; end++)
            copy_vertex(parting, &all[end]);
        use_copies(parting, all[first].flat);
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

static void make_room(struct surface *surface, size_t vertices, size_t triangles)
{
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
    surface->waiting = list_of_none(arena, surface->vertex_count + vertices);
}

bool surface_part(struct surface *surface, const conflict_list *conflicts)
{
    size_t copies = 0;
    size_t edges = 0;
    for (uint32_t i = 0; i < surface->member_count; i++) {
        const struct conflict *all = conflicts[i].items;
        copies += conflicts[i].count;
        for (size_t k = 0; k < conflicts[i].count; k++)
            edges +=
                k == 0 || all[k].flat != all[k - 1].flat ? 3 * all[k].flat->triangles.count : 0;
    }
    if (copies == 0)
        return true;
    make_room(surface, copies, SLIVERS_OF_EDGE * edges);
    const size_t vertices = surface->vertex_count + copies;
    struct parting parting = {surface, .originals = sets_new(surface->arena, vertices),
                              .copies = list_of_none(surface->arena, vertices),
                              .has_sliver = ARENA_ARRAY(surface->arena, bool, vertices)};
    for (uint32_t i = 0; i < surface->member_count; i++) {
        parting.member = &surface->members[i];
        if (conflicts[i].count == 0)
            continue;
        if (stop_requested(surface->stop))
            return false;
        part_member(&parting, &conflicts[i]);
    }
    flats_collect(surface);
    return true;
}
