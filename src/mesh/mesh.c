#include "src/mesh/mesh.h"

#include "src/base/memory.h"
#include "src/base/random.h"

#include <string.h>

static void *with_room(struct arena *arena, const void *items, size_t count, size_t capacity,
                       size_t item_bytes)
{
    void *roomy = arena_push(arena, memory_bytes(capacity, item_bytes));
    return count ? memcpy(roomy, items, count * item_bytes) : roomy;
}

void mesh_reserve(struct mesh *mesh, double points, double triangles)
{
    points += (double)mesh->points.count;
    triangles += (double)mesh->triangles.count;
    if (points + 3 * triangles >= UINT32_MAX)
        memory_fail();
    if (points > (double)mesh->points.capacity) {
        mesh->points.items = with_room(mesh->arena, mesh->points.items, mesh->points.count,
                                       (size_t)points, sizeof(struct vec3));
        mesh->points.capacity = (size_t)points;
    }
    if (triangles > (double)mesh->triangles.capacity) {
        mesh->triangles.items = with_room(mesh->arena, mesh->triangles.items, mesh->triangles.count,
                                          (size_t)triangles, sizeof(struct triangle));
        mesh->triangles.capacity = (size_t)triangles;
    }
}

uint32_t mesh_add_point(struct mesh *mesh, struct vec3 point)
{
    if (mesh->points.count >= UINT32_MAX / 4)
        memory_fail();
    ARRAY_PUSH(mesh->arena, &mesh->points, point);
    return (uint32_t)mesh->points.count - 1;
}

void mesh_add_triangle(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c)
{
    if (mesh->triangles.count >= UINT32_MAX / 4)
        memory_fail();
    ARRAY_PUSH(mesh->arena, &mesh->triangles, (struct triangle){{a, b, c}, 0});
}

void mesh_add_quad(struct mesh *mesh, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    mesh_add_triangle(mesh, a, b, c);
    mesh_add_triangle(mesh, a, c, d);
}

void mesh_add_primitive(struct mesh *mesh, const struct placed_primitive *placed)
{
    struct facets facets;
    for (uint32_t set = 0; set < facets_count(&placed->primitive); set++) {
        facets_of(placed, set, &facets);
        const uint32_t first = (uint32_t)mesh->points.count;
        mesh->two_sided = facets.two_sided;
        mesh->has_colours = facets.colours;
        for (uint32_t i = 0; i < facets.point_count; i++) {
            mesh_add_point(mesh, vec3_add(placed->primitive.origin, facets.points[i]));
            if (facets.has_normals)
                ARRAY_PUSH(mesh->arena, &mesh->normals, facets.normals[i]);
        }
        for (uint32_t i = 0; i < facets.triangle_count; i++) {
            const uint8_t *corners = facets.triangles[i];
            mesh_add_triangle(mesh, first + corners[0], first + corners[1], first + corners[2]);
            ARRAY_LAST(&mesh->triangles).rgba = facets.colours ? facets.colours[i] : 0;
        }
    }
}

void mesh_take_decals(struct mesh *mesh, const struct placed_primitive *primitives, size_t count)
{
    mesh->decals = ARENA_ARRAY(mesh->arena, struct decal, mesh->triangles.count);
    uint32_t number = 0;
    for (const struct placed_primitive *placed = primitives; placed < primitives + count;
         placed++) {
        for (uint32_t i = 0; i < primitive_triangle_count(&placed->primitive); i++, number++) {
            const struct decal decal = placed_decal(placed, i);
            const bool is_mirrored = linear_determinant(&placed->linear) < 0;
            mesh->decals[number] = is_mirrored ? decal_turned(decal) : decal;
            mesh->triangles.items[number].rgba = number;
        }
    }
}

void mesh_weld(struct mesh *mesh)
{
    struct vec3 *points = mesh->points.items;
    size_t size = 16;
    while (size < mesh->points.count + mesh->points.count / 2)
        size *= 2;
    uint32_t *table = ARENA_ARRAY(mesh->arena, uint32_t, size); /* a point's number, from 1 */
    uint32_t *merged = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    uint32_t kept = 0;
    for (size_t i = 0; i < mesh->points.count; i++) {
        size_t slot = vec3_hash(points[i]) & (size - 1);
        while (table[slot] && !vec3_equal(points[table[slot] - 1], points[i]))
            slot = (slot + 1) & (size - 1);
        if (!table[slot]) {
            points[kept++] = points[i];
            table[slot] = kept;
        }
        merged[i] = table[slot] - 1;
    }
    mesh->points.count = kept;
    mesh->normals.count = 0;
    kept = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        struct triangle triangle = mesh->triangles.items[i];
        uint32_t *c = triangle.corners;
        for (int corner = 0; corner < 3; corner++)
            c[corner] = merged[c[corner]];
        if (c[0] != c[1] && c[1] != c[2] && c[2] != c[0])
            mesh->triangles.items[kept++] = triangle;
    }
    mesh->triangles.count = kept;
}

static double volume_under(const struct mesh *mesh, const struct triangle *triangle, uint32_t apex)
{
    const struct vec3 reach =
        vec3_subtract(mesh->points.items[triangle->corners[0]], mesh->points.items[apex]);
    return vec3_dot(reach, mesh_face_normal(mesh, triangle)) / 6;
}

double mesh_volume(const struct mesh *mesh)
{
    double volume = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++)
        volume += volume_under(mesh, &mesh->triangles.items[i], 0);
    return volume;
}

void mesh_turn_inside_out(struct mesh *mesh)
{
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        uint32_t *corners = mesh->triangles.items[i].corners;
        const uint32_t second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
        if (mesh->decals) {
            struct decal *decal = &mesh->decals[mesh->triangles.items[i].rgba];
            *decal = decal_turned(*decal);
        }
    }
    for (size_t i = 0; i < mesh->normals.count; i++)
        mesh->normals.items[i] = vec3_scale(mesh->normals.items[i], -1);
}

static uint32_t piece_of(uint32_t *leaders, uint32_t point)
{
    for (; leaders[point] != point; point = leaders[point])
        leaders[point] = leaders[leaders[point]];
    return point;
}

const uint32_t *mesh_pieces(const struct mesh *mesh)
{
    uint32_t *leaders = ARENA_ARRAY(mesh->arena, uint32_t, mesh->points.count);
    for (uint32_t i = 0; i < mesh->points.count; i++)
        leaders[i] = i;
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const uint32_t *corners = mesh->triangles.items[i].corners;
        for (int corner = 1; corner < 3; corner++) {
            const uint32_t a = piece_of(leaders, corners[0]);
            const uint32_t b = piece_of(leaders, corners[corner]);
            leaders[MAX(a, b)] = MIN(a, b);
        }
    }
    /* A leader is never after its point, so it is final by the time it is looked at. */
    for (uint32_t i = 0; i < mesh->points.count; i++)
        leaders[i] = leaders[leaders[i]];
    return leaders;
}

bool mesh_is_closed(const struct mesh *mesh)
{
    /* In a closed surface each edge is run once each way, so their hashes cancel. */
    uint64_t unmatched = 0;
    for (size_t i = 0; i < 3 * mesh->triangles.count; i++) {
        const uint64_t from = mesh->triangles.items[i / 3].corners[i % 3];
        const uint64_t to = mesh->triangles.items[i / 3].corners[(i + 1) % 3];
        unmatched += random_mix(from << 32 | to) - random_mix(to << 32 | from);
    }
    return unmatched == 0;
}

bool mesh_is_solid(const struct mesh *mesh)
{
    if (!mesh_is_closed(mesh))
        return false;
    const uint32_t *pieces = mesh_pieces(mesh);
    double *volumes = ARENA_ARRAY(mesh->arena, double, mesh->points.count);
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const struct triangle *triangle = &mesh->triangles.items[i];
        const uint32_t piece = pieces[triangle->corners[0]];
        volumes[piece] += volume_under(mesh, triangle, piece);
    }
    for (size_t i = 0; i < mesh->points.count; i++)
        if (volumes[i] < 0)
            return false;
    return true;
}
