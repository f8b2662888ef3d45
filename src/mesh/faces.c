#include "src/mesh/faces.h"

#include "src/mesh/outline.h"

/* In radians: what bends by less is straight or flat. */
#define ROUNDING 1e-5

struct merging {
    const struct faces *faces;
    bool *is_taken;  /* by triangle */
    uint32_t *after; /* by point of the face in the making */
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
    ARRAY_PUSH(merging->faces->mesh.arena, &merging->untried, from);
}

/* Takes in the triangle beyond an edge, if the face stays flat and convex. */
static void try_edge(struct merging *merging, uint32_t from, struct vec3 normal)
{
    const struct mesh *mesh = &merging->faces->mesh;
    const uint32_t to = merging->after[from];
    const struct triangle *beyond = hash_map_get(&merging->faces->triangles, edge_key(to, from));
    if (!beyond || merging->is_taken[beyond - mesh->triangles.items])
        return;
    const uint32_t tip = beyond->corners[0] ^ beyond->corners[1] ^ beyond->corners[2] ^ from ^ to;
    const struct vec3 own = vec3_unit(mesh_face_normal(mesh, beyond));
    if (vec3_length(vec3_subtract(own, normal)) > ROUNDING || merging->after[tip] != UINT32_MAX ||
        !is_convex_at(mesh->points.items, merging->before[from], from, tip, normal) ||
        !is_convex_at(mesh->points.items, tip, to, merging->after[to], normal))
        return;
    merging->is_taken[beyond - mesh->triangles.items] = true;
    link_points(merging, from, tip);
    link_points(merging, tip, to);
}

static face_loop face_around(struct merging *merging, const struct triangle *triangle)
{
    const struct mesh *mesh = &merging->faces->mesh;
    const struct vec3 normal = vec3_unit(mesh_face_normal(mesh, triangle));
    for (int i = 0; i < 3; i++)
        link_points(merging, triangle->corners[i], triangle->corners[(i + 1) % 3]);
    while (merging->untried.count > 0)
        try_edge(merging, ARRAY_POP(&merging->untried), normal);
    face_loop loop = {0};
    for (uint32_t point = triangle->corners[0]; merging->after[point] != UINT32_MAX;) {
        ARRAY_PUSH(mesh->arena, &loop, point);
        point = merging->after[point];
        merging->after[ARRAY_LAST(&loop)] = UINT32_MAX;
    }
    return loop;
}

struct faces faces_of(const struct mesh *mesh)
{
    struct arena *arena = mesh->arena;
    struct faces faces = {.mesh = *mesh};
    struct merging merging = {&faces, ARENA_ARRAY(arena, bool, mesh->triangles.count),
                              ARENA_ARRAY(arena, uint32_t, mesh->points.count),
                              .before = ARENA_ARRAY(arena, uint32_t, mesh->points.count)};
    for (size_t i = 0; i < mesh->points.count; i++)
        merging.after[i] = UINT32_MAX;
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++) {
        struct triangle *triangle = &mesh->triangles.items[i / 3];
        hash_map_put(arena, &faces.triangles,
                     edge_key(triangle->corners[i % 3], triangle->corners[(i + 1) % 3]), triangle);
    }
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        if (merging.is_taken[i])
            continue;
        merging.is_taken[i] = true;
        const face_loop loop = face_around(&merging, &mesh->triangles.items[i]);
        ARRAY_PUSH(arena, &faces.loops, loop);
    }
    return faces;
}
