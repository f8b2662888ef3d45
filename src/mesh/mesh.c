#include "src/mesh/mesh.h"

#include "src/base/memory.h"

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

double mesh_volume(const struct mesh *mesh)
{
    double volume = 0;
    for (size_t i = 0; i < mesh->triangles.count; i++)
        volume += mesh_volume_under(mesh, &mesh->triangles.items[i], 0);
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
