#include "src/mesh/cladding.h"

#include <assert.h>

/* In radians. A sum too many does no harm, so every doubt is settled for taking it. */
#define DOUBT 1e-4

static struct vec3 direction_of(const struct mesh *mesh, uint32_t from, uint32_t to)
{
    return vec3_unit(vec3_subtract(mesh->points.items[to], mesh->points.items[from]));
}

struct cladding cladding_start(const struct faces *solid, const struct faces *tool,
                               struct vec3 centre)
{
    struct arena *arena = solid->mesh.arena;
    const size_t count = tool->mesh.triangles.count;
    struct cladding cladding = {solid,
                                tool,
                                centre,
                                ARENA_ARRAY(arena, struct vec3, count),
                                ARENA_ARRAY(arena, uint32_t, 3 * count),
                                ARENA_ARRAY(arena, point_list, solid->mesh.points.count)};
    for (size_t i = 0; i < count; i++) {
        const struct triangle *triangle = &tool->mesh.triangles.items[i];
        cladding.normals[i] = vec3_unit(mesh_face_normal(&tool->mesh, triangle));
        for (size_t k = 0; k < 3; k++) {
            const struct triangle *other =
                faces_triangle_at(tool, triangle->corners[(k + 1) % 3], triangle->corners[k]);
            assert(other);
            cladding.beyond[3 * i + k] = (uint32_t)(other - tool->mesh.triangles.items);
        }
    }
    for (size_t i = 0; i < 3 * solid->mesh.triangles.count; i++) {
        const uint32_t *corners = solid->mesh.triangles.items[i / 3].corners;
        ARRAY_PUSH(arena, &cladding.directions[corners[i % 3]],
                   direction_of(&solid->mesh, corners[i % 3], corners[(i + 1) % 3]));
    }
    return cladding;
}

static void add_sum(const struct cladding *cladding, uint32_t point, struct vec3 step,
                    point_list *points)
{
    const struct mesh *mesh = &cladding->solid->mesh;
    ARRAY_PUSH(mesh->arena, points, vec3_add(mesh->points.items[point], step));
}

static void add_on_face(const struct cladding *cladding, const face_loop *face, point_list *points)
{
    const struct mesh *solid = &cladding->solid->mesh;
    const struct mesh *tool = &cladding->tool->mesh;
    struct vec3 normal = vec3(0, 0, 0);
    for (size_t i = 2; i < face->count; i++) {
        const struct triangle fan = {{face->items[0], face->items[i - 1], face->items[i]}, 0};
        normal = vec3_add(normal, mesh_face_normal(solid, &fan));
    }
    double most = 0;
    for (size_t i = 0; i < tool->points.count; i++)
        most = fmax(most, vec3_dot(vec3_subtract(tool->points.items[i], cladding->centre), normal));
    for (size_t i = 0; i < tool->points.count; i++) {
        const struct vec3 reach = vec3_subtract(tool->points.items[i], cladding->centre);
        if (vec3_dot(reach, normal) < most - DOUBT * vec3_length(reach) * vec3_length(normal))
            continue;
        for (size_t k = 0; k < face->count; k++)
            add_sum(cladding, face->items[k], tool->points.items[i], points);
    }
    for (size_t k = 0; k < face->count; k++)
        add_sum(cladding, face->items[k], cladding->centre, points);
}

/* The direction at right angles to an edge in which the triangle on its left lies. */
static struct vec3 flank_of(const struct faces *solid, uint32_t from, uint32_t to)
{
    const struct triangle *triangle = faces_triangle_at(solid, from, to);
    if (!triangle)
        return vec3(0, 0, 0);
    return vec3_cross(vec3_unit(mesh_face_normal(&solid->mesh, triangle)),
                      direction_of(&solid->mesh, from, to));
}

static void add_on_edge(const struct cladding *cladding, uint32_t from, uint32_t to,
                        point_list *points)
{
    const struct mesh *tool = &cladding->tool->mesh;
    const struct vec3 along = direction_of(&cladding->solid->mesh, from, to);
    const struct vec3 flanks[2] = {flank_of(cladding->solid, from, to),
                                   flank_of(cladding->solid, to, from)};
    for (size_t i = 0; i < 3 * tool->triangles.count; i++) {
        /* An edge of the tool's silhouette, as it is seen along this one. */
        const struct vec3 near = cladding->normals[i / 3];
        const struct vec3 far = cladding->normals[cladding->beyond[i]];
        if (vec3_dot(near, along) <= 0 || vec3_dot(far, along) > 0)
            continue;
        const struct vec3 normal = vec3_unit(
            vec3_step(vec3_scale(far, vec3_dot(near, along)), near, -vec3_dot(far, along)));
        if (vec3_dot(normal, flanks[0]) > DOUBT || vec3_dot(normal, flanks[1]) > DOUBT)
            continue;
        for (size_t end = 0; end < 2; end++) {
            const struct vec3 step =
                tool->points.items[tool->triangles.items[i / 3].corners[(i + end) % 3]];
            add_sum(cladding, from, step, points);
            add_sum(cladding, to, step, points);
        }
    }
}

static void add_on_corner(struct cladding *cladding, uint32_t corner, point_list *points)
{
    const struct mesh *tool = &cladding->tool->mesh;
    point_list *directions = &cladding->directions[corner];
    for (size_t i = 0; directions->count > 0 && i < tool->triangles.count; i++) {
        bool is_foremost = true;
        for (size_t k = 0; is_foremost && k < directions->count; k++)
            is_foremost = vec3_dot(cladding->normals[i], directions->items[k]) <= DOUBT;
        for (int k = 0; is_foremost && k < 3; k++)
            add_sum(cladding, corner, tool->points.items[tool->triangles.items[i].corners[k]],
                    points);
    }
    directions->count = 0;
}

void cladding_add_face(struct cladding *cladding, const face_loop *face, point_list *points)
{
    add_on_face(cladding, face, points);
    for (size_t i = 0; i < face->count; i++) {
        const uint32_t from = face->items[i];
        const uint32_t to = face->items[(i + 1) % face->count];
        if (from < to)
            add_on_edge(cladding, from, to, points);
        add_on_corner(cladding, from, points);
    }
}
