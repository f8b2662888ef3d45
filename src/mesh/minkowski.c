#include "src/mesh/minkowski.h"

#include "src/base/hash_map.h"
#include "src/mesh/hull.h"
#include "src/mesh/outline.h"
#include "src/model/tour.h"

/* Measures that differ by less than this share differ only by rounding. */
#define ROUNDING 1e-6

typedef ARRAY(struct vec3) point_list;

/* One solid, surface or line of a model. */
struct summand {
    ARRAY(point_list) lumps; /* convex: the whole of it, or else its faces */
    struct mesh body;        /* what those faces enclose; empty if there is nothing */
    point_list anchors;      /* a place in each connected piece */
};

typedef ARRAY(struct summand) summand_list;

struct summing {
    struct arena *arena;
    struct stop *stop;
    struct hull hull;
    struct mesh wrapped; /* the latest hull */
    point_list sums;
    mesh_list *pieces;
};

/* Merges flat neighbours into convex faces. */
struct merging {
    const struct mesh *mesh;
    struct hash_map triangles; /* by each of their edges */
    bool *is_taken;            /* by triangle */
    uint32_t *after;           /* by point of the face in the making */
    uint32_t *before;
    ARRAY(uint32_t) untried; /* the points at which its edges start */
};

static struct hash edge_key(uint64_t from, uint64_t to)
{
    return number_key(from << 32 | to);
}

static bool is_convex_at(const struct vec3 *points, uint32_t from, uint32_t at, uint32_t to,
                         struct vec3 normal)
{
    return cross_in_plane(vec3_unit(vec3_subtract(points[at], points[from])),
                          vec3_unit(vec3_subtract(points[to], points[at])), normal) >= -ROUNDING;
}

static void link_points(struct merging *merging, uint32_t from, uint32_t to)
{
    merging->after[from] = to;
    merging->before[to] = from;
    ARRAY_PUSH(merging->mesh->arena, &merging->untried, from);
}

/* Takes in the triangle beyond an edge, if the face stays flat and convex. */
static void try_edge(struct merging *merging, uint32_t from, struct vec3 normal)
{
    const struct vec3 *points = merging->mesh->points.items;
    const uint32_t to = merging->after[from];
    const struct triangle *beyond = hash_map_get(&merging->triangles, edge_key(to, from));
    if (!beyond || merging->is_taken[beyond - merging->mesh->triangles.items])
        return;
    const uint32_t tip = beyond->corners[0] ^ beyond->corners[1] ^ beyond->corners[2] ^ from ^ to;
    const struct vec3 own = vec3_unit(mesh_face_normal(merging->mesh, beyond));
    if (vec3_length(vec3_subtract(own, normal)) > 10 * ROUNDING || tip == merging->before[from] ||
        tip == merging->after[to] ||
        !is_convex_at(points, merging->before[from], from, tip, normal) ||
        !is_convex_at(points, tip, to, merging->after[to], normal))
        return;
    merging->is_taken[beyond - merging->mesh->triangles.items] = true;
    link_points(merging, from, tip);
    link_points(merging, tip, to);
}

static point_list face_around(struct merging *merging, const struct triangle *triangle)
{
    const struct mesh *mesh = merging->mesh;
    const struct vec3 normal = vec3_unit(mesh_face_normal(mesh, triangle));
    for (int i = 0; i < 3; i++)
        link_points(merging, triangle->corners[i], triangle->corners[(i + 1) % 3]);
    while (merging->untried.count > 0)
        try_edge(merging, ARRAY_POP(&merging->untried), normal);
    point_list face = {0};
    uint32_t point = triangle->corners[0];
    do {
        ARRAY_PUSH(mesh->arena, &face, mesh->points.items[point]);
        point = merging->after[point];
    } while (point != triangle->corners[0] && face.count < mesh->points.count);
    return face;
}

static void add_faces(struct summand *summand, const struct mesh *mesh)
{
    struct arena *arena = mesh->arena;
    struct merging merging = {mesh, .is_taken = ARENA_ARRAY(arena, bool, mesh->triangles.count),
                              .after = ARENA_ARRAY(arena, uint32_t, mesh->points.count),
                              .before = ARENA_ARRAY(arena, uint32_t, mesh->points.count)};
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++) {
        struct triangle *triangle = &mesh->triangles.items[i / 3];
        hash_map_put(arena, &merging.triangles,
                     edge_key(triangle->corners[i % 3], triangle->corners[(i + 1) % 3]), triangle);
    }
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        if (merging.is_taken[i])
            continue;
        merging.is_taken[i] = true;
        const point_list face = face_around(&merging, &mesh->triangles.items[i]);
        ARRAY_PUSH(arena, &summand->lumps, face);
    }
}

static double area_of(const struct mesh *mesh)
{
    double area = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++)
        area += vec3_length(mesh_face_normal(mesh, &mesh->triangles.items[i])) / 2;
    return area;
}

static bool is_about(double a, double b)
{
    return fabs(a - b) <= 4 * ROUNDING * fabs(b);
}

static struct summand convex_summand(struct arena *arena, const struct vec3 *points, size_t count)
{
    struct summand summand = {0};
    struct vec3 sum = vec3(0, 0, 0);
    for (size_t i = 0; i < count; i++)
        sum = vec3_add(sum, points[i]);
    ARRAY_PUSH(arena, &summand.anchors, vec3_divide(sum, (double)count));
    ARRAY_PUSH(arena, &summand.lumps,
               (point_list){arena_copy(arena, points, count * sizeof *points), count, count});
    return summand;
}

/* Takes the mesh of one solid, and leaves an empty one. False if it was stopped. */
static bool add_summand(struct summing *summing, struct mesh *gathered, summand_list *summands)
{
    struct mesh mesh = *gathered;
    const struct mesh *hull = &summing->wrapped;
    *gathered = (struct mesh){.arena = summing->arena};
    mesh_weld(&mesh);
    if (mesh.triangles.count == 0)
        return true;
    if (!hull_make(&summing->hull, mesh.points.items, mesh.points.count, &summing->wrapped))
        return false;
    const bool is_closed = mesh_is_closed(&mesh);
    if (is_closed && hull->triangles.count > 0 && is_about(mesh_volume(&mesh), mesh_volume(hull)) &&
        is_about(area_of(&mesh), area_of(hull))) {
        ARRAY_PUSH(summing->arena, summands,
                   convex_summand(summing->arena, hull->points.items, hull->points.count));
        return true;
    }
    struct summand summand = {0};
    add_faces(&summand, &mesh);
    if (is_closed && hull->triangles.count > 0)
        summand.body = mesh;
    const uint32_t *pieces = mesh_pieces(&mesh);
    bool *has_anchor = ARENA_ARRAY(summing->arena, bool, mesh.points.count);
    for (size_t i = 0; i < mesh.triangles.count; i++) {
        const uint32_t piece = pieces[mesh.triangles.items[i].corners[0]];
        if (!has_anchor[piece])
            ARRAY_PUSH(summing->arena, &summand.anchors, mesh.points.items[piece]);
        has_anchor[piece] = true;
    }
    ARRAY_PUSH(summing->arena, summands, summand);
    return true;
}

static bool gather(struct summing *summing, const struct part *model, summand_list *summands)
{
    struct tour tour = {.arena = summing->arena};
    struct mesh mesh = {.arena = summing->arena};
    tour_start(&tour, model);
    for (struct placed_primitive placed; tour_next(&tour, &placed);) {
        const struct primitive *primitive = &placed.primitive;
        if (stop_requested(summing->stop) ||
            (primitive_starts_solid(primitive) && !add_summand(summing, &mesh, summands)))
            return false;
        mesh_add_primitive(&mesh, &placed);
        if (primitive->shape != SHAPE_LINE)
            continue;
        const struct vec3 ends[2] = {primitive->origin,
                                     vec3_add(primitive->origin, primitive_edge(primitive, 0))};
        ARRAY_PUSH(summing->arena, summands, convex_summand(summing->arena, ends, 2));
    }
    return add_summand(summing, &mesh, summands);
}

static void add_piece(struct summing *summing, const struct mesh *mesh, struct vec3 by)
{
    if (mesh->triangles.count == 0)
        return;
    struct mesh piece = {.arena = summing->arena};
    mesh_reserve(&piece, (double)mesh->points.count, (double)mesh->triangles.count);
    for (size_t i = 0; i < mesh->points.count; i++)
        mesh_add_point(&piece, vec3_add(mesh->points.items[i], by));
    for (size_t i = 0; i < mesh->triangles.count; i++)
        ARRAY_PUSH(summing->arena, &piece.triangles, mesh->triangles.items[i]);
    ARRAY_PUSH(summing->arena, summing->pieces, piece);
}

static bool add_convex_sum(struct summing *summing, const point_list *a, const point_list *b)
{
    point_list *sums = &summing->sums;
    sums->count = 0;
    for (size_t i = 0; i < a->count; i++)
        for (size_t k = 0; k < b->count; k++)
            ARRAY_PUSH(summing->arena, sums, vec3_add(a->items[i], b->items[k]));
    if (!hull_make(&summing->hull, sums->items, sums->count, &summing->wrapped))
        return false;
    add_piece(summing, &summing->wrapped, vec3(0, 0, 0));
    return !stop_requested(summing->stop);
}

/* Where two overlap, either their lumps meet, or a piece of the one is wholly inside the other. */
static bool add_sum(struct summing *summing, const struct summand *a, const struct summand *b)
{
    for (size_t i = 0; i < b->anchors.count; i++)
        add_piece(summing, &a->body, b->anchors.items[i]);
    for (size_t i = 0; i < a->anchors.count; i++)
        add_piece(summing, &b->body, a->anchors.items[i]);
    for (size_t i = 0; i < a->lumps.count; i++)
        for (size_t k = 0; k < b->lumps.count; k++)
            if (!add_convex_sum(summing, &a->lumps.items[i], &b->lumps.items[k]))
                return false;
    return true;
}

bool minkowski_pieces(struct arena *arena, struct stop *stop, const struct part *a,
                      const struct part *b, mesh_list *pieces)
{
    struct summing summing = {arena, stop, .hull = {arena, .stop = stop}, .wrapped.arena = arena,
                              .pieces = pieces};
    summand_list first = {0};
    summand_list second = {0};
    if (!gather(&summing, a, &first) || !gather(&summing, b, &second))
        return false;
    for (size_t i = 0; i < first.count; i++)
        for (size_t k = 0; k < second.count; k++)
            if (!add_sum(&summing, &first.items[i], &second.items[k]))
                return false;
    return true;
}
