#include "src/solid/load.h"

#include <assert.h>

enum { LEAF_TRIANGLES = 64 };

struct loader {
    const struct surface *surface;
    struct worker *worker;
    struct member *member;
    uint32_t source;
    uint32_t normal_count;
    uint32_t leaf_start;
};

static uint32_t next_triangle(const struct loader *loader)
{
    return loader->member->first_triangle + loader->member->triangle_count;
}

static struct vec3 in_space(const struct surface *surface, struct vec3 origin, struct vec3 point)
{
    return on_space_grid(
        vec3_scale(vec3_add(vec3_subtract(origin, surface->centre), point), 1 / surface->scale));
}

static uint32_t add_vertex(struct loader *loader, struct vec3 at)
{
    const uint32_t vertex = loader->member->first_vertex + loader->member->vertex_count++;
    loader->surface->space.vertices[vertex] = at;
    return vertex;
}

static uint32_t add_normal(struct loader *loader, struct vec3 normal)
{
    const uint32_t number = loader->member->first_normal + loader->normal_count++;
    for (int i = 0; i < 3; i++)
        loader->surface->normals[number][i] = (float)normal.at[i];
    return number;
}

static struct facet *add_triangle(struct loader *loader, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t triangle = next_triangle(loader);
    loader->member->triangle_count++;
    loader->surface->space.triangles[triangle] = (struct space_triangle){{a, b, c}};
    struct facet *facet = &loader->surface->facets[triangle];
    *facet = (struct facet){.normals = {NONE, NONE, NONE}, .source = loader->source};
    return facet;
}

void member_add_leaf(const struct surface *surface, struct arena *arena, struct member *member,
                     uint32_t first, uint32_t end)
{
    if (first == end)
        return;
    struct leaf leaf = {bounds_empty(), first, end - first};
    for (uint32_t edge = 3 * first; edge < 3 * end; edge++)
        bounds_include(&leaf.bounds, surface->space.vertices[edge_start(surface, edge)]);
    member->bounds = bounds_union(&member->bounds, &leaf.bounds);
    ARRAY_PUSH(arena, &member->leaves, leaf);
}

static void end_leaf(struct loader *loader, uint32_t least)
{
    if (next_triangle(loader) - loader->leaf_start < least)
        return;
    member_add_leaf(loader->surface, &loader->worker->arena, loader->member, loader->leaf_start,
                    next_triangle(loader));
    loader->leaf_start = next_triangle(loader);
}

static void load_box(struct loader *loader, const struct placed_primitive *placed)
{
    struct facets facets;
    facets_of(placed, 0, &facets);
    const uint32_t first = loader->member->first_vertex;
    for (uint32_t i = 0; i < facets.point_count; i++)
        add_vertex(loader, in_space(loader->surface, placed->primitive.origin, facets.points[i]));
    for (uint32_t i = 0; i < facets.triangle_count; i++)
        add_triangle(loader, first + facets.triangles[i][0], first + facets.triangles[i][1],
                     first + facets.triangles[i][2]);
}

/* By halving, which unlike a fan keeps most triangles small. A corner has a vertex at each end. */
static void add_cylinder_end(struct loader *loader, uint32_t sides, uint32_t from, uint32_t to,
                             bool top)
{
    if (to - from < 2)
        return;
    const uint32_t middle = from + (to - from) / 2;
    const uint32_t first = loader->member->first_vertex + top;
    add_cylinder_end(loader, sides, from, middle, top);
    if (to - from < sides)
        add_triangle(loader, first + 2 * (top ? from : to % sides), first + 2 * middle,
                     first + 2 * (top ? to % sides : from));
    end_leaf(loader, LEAF_TRIANGLES);
    add_cylinder_end(loader, sides, middle, to, top);
}

static void add_cylinder_side(struct loader *loader, uint32_t corner, uint32_t next, bool is_round)
{
    const uint32_t first = loader->member->first_vertex;
    const uint32_t halves[2][3] = {{2 * corner, 2 * next, 2 * next + 1},
                                   {2 * corner, 2 * next + 1, 2 * corner + 1}};
    for (int half = 0; half < 2; half++) {
        const uint32_t *at = halves[half];
        struct facet *facet = add_triangle(loader, first + at[0], first + at[1], first + at[2]);
        for (int i = 0; is_round && i < 3; i++)
            facet->normals[i] = loader->member->first_normal + at[i] / 2;
    }
}

static void load_cylinder(struct loader *loader, const struct primitive *primitive)
{
    const uint32_t sides = primitive->sides;
    const struct linear edges = {
        {primitive_edge(primitive, 0), primitive_edge(primitive, 1), primitive_edge(primitive, 2)}};
    const struct linear cofactors = linear_cofactors(&edges);
    for (uint32_t corner = 0; corner < sides; corner++) {
        const struct vec3 around = ring_point(sides, corner);
        add_normal(loader, vec3_unit(linear_apply(&cofactors, around)));
        for (int top = 0; top < 2; top++)
            add_vertex(loader,
                       in_space(loader->surface, primitive->origin,
                                linear_apply(&edges, vec3_step(vec3(0.5, 0.5, top), around, 0.5))));
    }
    for (uint32_t corner = 0; corner < sides; corner++) {
        add_cylinder_side(loader, corner, (corner + 1) % sides, sides >= LEAST_ROUND_SIDES);
        end_leaf(loader, LEAF_TRIANGLES);
    }
    for (int top = 0; top < 2; top++) {
        end_leaf(loader, 1);
        add_cylinder_end(loader, sides, 0, sides, top);
    }
}

/* `table` has mask + 1 places, each NONE or a vertex. */
static uint32_t welded_vertex(struct loader *loader, uint32_t *table, size_t mask, size_t place,
                              struct vec3 at)
{
    for (; table[place] != NONE; place = (place + 1) & mask)
        if (vec3_equal(loader->surface->space.vertices[table[place]], at))
            return table[place];
    table[place] = add_vertex(loader, at);
    return table[place];
}

static void load_patch(struct loader *loader, const struct placed_primitive *placed,
                       uint32_t *table, size_t mask)
{
    struct facets facets;
    facets_of(placed, 0, &facets);
    uint32_t vertices[PATCH_MAX_POINTS];
    const uint32_t first_normal = loader->member->first_normal + loader->normal_count;
    size_t places[PATCH_MAX_POINTS];
    for (uint32_t i = 0; i < facets.point_count; i++) {
        facets.points[i] = in_space(loader->surface, placed->primitive.origin, facets.points[i]);
        places[i] = grid_point_hash(facets.points[i]) & mask;
        __builtin_prefetch(&table[places[i]]);
        if (facets.has_normals)
            add_normal(loader, facets.normals[i]);
    }
    for (uint32_t i = 0; i < facets.point_count; i++)
        vertices[i] = welded_vertex(loader, table, mask, places[i], facets.points[i]);
    for (uint32_t i = 0; i < facets.triangle_count; i++) {
        const uint8_t *points = facets.triangles[i];
        const uint32_t at[3] = {vertices[points[0]], vertices[points[1]], vertices[points[2]]};
        if (at[0] == at[1] || at[1] == at[2] || at[2] == at[0])
            continue;
        struct facet *facet = add_triangle(loader, at[0], at[1], at[2]);
        facet->rgba = facets.colours ? facets.colours[i] : 0;
        if (placed->primitive.patch->decals)
            facet->rgba =
                (uint32_t)(placed - loader->member->body->primitives) * PATCH_MAX_TRIANGLES + i;
        for (int corner = 0; facets.has_normals && corner < 3; corner++)
            facet->normals[corner] = first_normal + points[corner];
    }
}

static bool starts_source(const struct body *body, uint32_t index)
{
    return index == 0 || body->primitives[index].primitive.patch->starts_stretch;
}

static void load_mesh(struct loader *loader)
{
    const struct body *body = loader->member->body;
    const struct placed_primitive *patches = body->primitives;
    size_t points = 0;
    for (uint32_t i = 0; i < body->count; i++)
        points += patches[i].primitive.patch->point_count;
    const size_t size = table_size_for(points);
    uint32_t *table = list_of_none(&loader->worker->scratch, size);
    for (uint32_t i = 0; i < body->count; i++) {
        loader->source += i > 0 && starts_source(body, i);
        load_patch(loader, &patches[i], table, size - 1);
        end_leaf(loader, 1);
    }
}

static void turn_inside_out(const struct loader *loader)
{
    const struct surface *surface = loader->surface;
    struct member *member = loader->member;
    for (uint32_t i = member->first_triangle; i < next_triangle(loader); i++) {
        uint32_t *const lists[2] = {surface->space.triangles[i].corners,
                                    surface->facets[i].normals};
        for (int list = 0; list < 2; list++) {
            const uint32_t second = lists[list][1];
            lists[list][1] = lists[list][2];
            lists[list][2] = second;
        }
    }
    for (uint32_t i = 0; i < 3 * loader->normal_count; i++)
        surface->normals[member->first_normal + i / 3][i % 3] *= -1;
    member->was_inside_out = true;
}

/* A closed mesh cannot cross itself if every face looks away from its middle, and a ray from there
 * passes through only one. */
static void judge_mesh(const struct loader *loader)
{
    struct member *member = loader->member;
    const struct vec3 middle = bounds_centre(&member->bounds);
    const struct vec3 ray = vec3(0.5377, 0.3188, 0.7806);
    const struct vec3 across = vec3(ray.y, -ray.x, 0);
    double volume = 0;
    bool looks_away = true;
    uint32_t passed = 0;
    for (uint32_t i = member->first_triangle; i < next_triangle(loader); i++) {
        struct vec3 at[3];
        triangle_points(loader->surface, i, at);
        const struct vec3 cross = triangle_cross(at);
        for (int corner = 0; corner < 3; corner++)
            at[corner] = vec3_subtract(at[corner], middle);
        const double height = vec3_dot(cross, at[0]);
        volume += height;
        looks_away = looks_away && height > 0 &&
                     height * height > 1e-4 * vec3_dot(cross, cross) * vec3_dot(at[0], at[0]);
        /* The ray can pass only between corners that are on both sides of a plane through it. */
        const int ahead = (vec3_dot(across, at[0]) > 0) + (vec3_dot(across, at[1]) > 0) +
                          (vec3_dot(across, at[2]) > 0);
        passed += ahead % 3 != 0 && vec3_dot(ray, vec3_cross(at[0], at[1])) >= 0 &&
                  vec3_dot(ray, vec3_cross(at[1], at[2])) >= 0 &&
                  vec3_dot(ray, vec3_cross(at[2], at[0])) >= 0;
    }
    member->is_simple = looks_away && passed == 1;
    if (volume < 0)
        turn_inside_out(loader);
}

static void link_edges(const struct loader *loader)
{
    const struct surface *surface = loader->surface;
    struct member *member = loader->member;
    uint32_t *waiting = surface->waiting;
    const uint32_t end = member->first_vertex + member->vertex_count;
    for (uint32_t vertex = member->first_vertex; vertex < end; vertex++)
        waiting[vertex] = NONE;
    for (uint32_t i = member->first_triangle; i < next_triangle(loader); i++)
        UNROLLED_FOR (uint32_t side = 0; side < 3; side++)
            link_edge(surface, waiting, 3 * i + side);
    for (uint32_t vertex = member->first_vertex; vertex < end; vertex++)
        for (uint32_t edge = waiting[vertex]; edge != NONE; edge = *edge_twin(surface, edge))
            member->open_edge = member->open_edges++ ? member->open_edge : edge;
}

static void load_member(void *context, size_t index, struct worker *worker)
{
    const struct surface *surface = context;
    struct member *member = &surface->members[index];
    const struct placed_primitive *placed = member->body->primitives;
    struct loader loader = {surface, worker, member, member->first_source,
                            .leaf_start = member->first_triangle};
    member->is_primitive = placed->primitive.shape != SHAPE_PATCH;
    member->is_simple = member->is_primitive;
    if (placed->primitive.shape == SHAPE_BOX) {
        load_box(&loader, placed);
    } else if (placed->primitive.shape == SHAPE_CYLINDER) {
        load_cylinder(&loader, &placed->primitive);
    } else {
        load_mesh(&loader);
        judge_mesh(&loader);
    }
    end_leaf(&loader, 1);
    link_edges(&loader);
    for (uint32_t i = member->triangle_count; i < member->body->triangles; i++)
        surface->facets[member->first_triangle + i] = (struct facet){.source = NONE};
    if (member->leaves.count > 0)
        member->tree =
            box_tree_build(&worker->arena, BOXES_OF(member->leaves.items, member->leaves.count));
    else
        member->bounds = (struct bounds){vec3(0, 0, 0), vec3(0, 0, 0)};
    arena_free(&worker->scratch);
}

/* The scale is a power of two, and the centre is round, so that round numbers stay so. */
static void choose_space(struct surface *surface)
{
    struct bounds bounds = bounds_empty();
    for (uint32_t i = 0; i < surface->member_count; i++)
        bounds = bounds_union(&bounds, &surface->members[i].body->bounds);
    const struct vec3 size = bounds_size(&bounds);
    surface->scale = ldexp(1, ilogb(0.625 * MAX(MAX(size.x, size.y), MAX(size.z, 1e-60))) + 1);
    const double step = surface->scale / 8;
    for (int axis = 0; axis < 3; axis++)
        surface->centre.at[axis] = round(bounds_centre(&bounds).at[axis] / step) * step;
}

struct totals {
    uint64_t triangles;
    uint64_t vertices;
    uint64_t normals;
    ARRAY(struct source) sources;
};

static void place_member(struct surface *surface, uint32_t number, struct totals *totals)
{
    struct member *member = &surface->members[number];
    const struct body *body = member->body;
    const struct vec3 size = bounds_size(&body->bounds);
    member->bounds = bounds_empty();
    member->tolerance = MAX(body->tolerance / surface->scale, 4 * SPACE_STEP);
    surface->most_tolerance = MAX(surface->most_tolerance, member->tolerance);
    member->size = MAX(size.x, MAX(size.y, size.z)) / surface->scale;
    member->operand = surface->rule == BOOLEAN_UNION ? 0 : body->operand;
    member->first_triangle = (uint32_t)totals->triangles;
    member->first_vertex = (uint32_t)totals->vertices;
    member->first_normal = (uint32_t)totals->normals;
    member->first_source = (uint32_t)totals->sources.count;
    totals->triangles += body->triangles;
    for (uint32_t i = 0; i < body->count; i++) {
        const struct primitive *primitive = &body->primitives[i].primitive;
        if (starts_source(body, i))
            ARRAY_PUSH(surface->arena, &totals->sources, (struct source){primitive, number});
        if (primitive->shape == SHAPE_PATCH) {
            totals->vertices += primitive->patch->point_count;
            totals->normals += primitive->patch->normals ? primitive->patch->point_count : 0;
        } else {
            totals->vertices += primitive->shape == SHAPE_BOX ? 8 : 2U * primitive->sides;
            totals->normals += primitive->shape == SHAPE_BOX ? 0 : (unsigned)primitive->sides;
        }
    }
}

static void make_room(struct surface *surface)
{
    struct arena *arena = surface->arena;
    struct totals totals = {0};
    for (uint32_t i = 0; i < surface->member_count; i++)
        place_member(surface, i, &totals);
    if (totals.triangles + totals.vertices >= UINT32_MAX / 8)
        memory_fail();
    surface->triangle_count = (uint32_t)totals.triangles;
    surface->vertex_count = (uint32_t)totals.vertices;
    surface->sources = totals.sources.items;
    surface->source_count = (uint32_t)totals.sources.count;
    surface->space.vertices = LIST_ROOM(arena, struct vec3, surface->vertex_count);
    surface->space.moved = ARENA_ARRAY(arena, struct point *, surface->vertex_count);
    surface->space.triangles = LIST_ROOM(arena, struct space_triangle, surface->triangle_count);
    surface->facets = LIST_ROOM(arena, struct facet, surface->triangle_count);
    surface->waiting = LIST_ROOM(arena, uint32_t, surface->vertex_count);
    surface->contacts = ARENA_ARRAY(arena, atomic_uchar, surface->triangle_count);
    surface->normals = list_room(arena, (size_t)totals.normals, sizeof *surface->normals);
}

static void describe_opening(const struct surface *surface, const struct member *member,
                             struct solid_fault *fault)
{
    const struct source *source = &surface->sources[surface->facets[member->open_edge / 3].source];
    *fault = (struct solid_fault){SOLID_FAULT_OPEN, member->body->operand, source->primitive->maker,
                                  .open_edges = member->open_edges};
    const uint32_t ends[2] = {edge_start(surface, member->open_edge),
                              edge_end(surface, member->open_edge)};
    for (int i = 0; i < 2; i++)
        fault->edge[i] =
            vec3_step(surface->centre, surface->space.vertices[ends[i]], surface->scale);
}

bool surface_load(struct surface *surface, struct body *const *bodies, uint32_t count,
                  struct solid_fault *fault)
{
    assert(count > 0);
    surface->member_count = count;
    surface->members = ARENA_ARRAY(surface->arena, struct member, count);
    for (uint32_t i = 0; i < count; i++)
        surface->members[i].body = bodies[i];
    choose_space(surface);
    make_room(surface);
    if (!surface_for(surface, count, count / 64 + 1, load_member, surface))
        return false;
    surface->are_all_positive = true;
    for (uint32_t i = 0; i < count; i++) {
        surface->are_all_positive &= member_is_positive(&surface->members[i]);
        if (surface->members[i].open_edges) {
            describe_opening(surface, &surface->members[i], fault);
            return false;
        }
    }
    surface->tree = box_tree_build(surface->arena, BOXES_OF(surface->members, count));
    surface->slack = 4 * POINT_MOST_ERROR;
    return true;
}
